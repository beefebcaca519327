package org.z80check.toolchain.instruction;

import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.toolchain.syntax.Snippet;

/** A mnemonic in lower case and its operands. Its {@code key} leaves the values out, as in {@code ld a,(n)}. */
record Written(String mnemonic, ImmutableList<Argument> arguments, Snippet source, String key) {
    Written(String mnemonic, ImmutableList<Argument> arguments, Snippet source) {
        this(mnemonic, arguments, source, key(mnemonic, arguments.collect(Argument::shape)));
    }

    static String key(String mnemonic, ImmutableList<String> shapes) {
        return shapes.isEmpty() ? mnemonic : mnemonic + " " + shapes.makeString(",");
    }

    Written as(String other, Argument... others) {
        return new Written(other, Lists.immutable.of(others), source);
    }

    Written renamed(String other) {
        return new Written(other, arguments, source);
    }

    Written map(UnaryOperator<Argument> change) {
        return new Written(mnemonic, arguments.collect(change::apply), source);
    }

    /** An operand that the text implies. */
    Argument implied(String name) {
        return new Argument(name, source.withText("0"), source);
    }

    Argument argument(int index) {
        return arguments.get(index);
    }
}
