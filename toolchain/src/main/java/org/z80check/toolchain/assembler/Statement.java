package org.z80check.toolchain.assembler;

import java.util.Optional;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.syntax.Snippet;

/** A statement's parts, any of which may be empty. {@code body} is all but the label. */
record Statement(Snippet label, boolean colon, Snippet body, Snippet word, Optional<Directive> directive) {
    /** What follows the mnemonic, directive or macro name. */
    Snippet operands() {
        return body.from(word.text().length());
    }

    boolean is(Directive wanted) {
        return directive.isPresent() && directive.get() == wanted;
    }
}
