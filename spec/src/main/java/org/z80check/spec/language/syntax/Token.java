package org.z80check.spec.language.syntax;

import org.z80check.base.Location;
import org.z80check.spec.contract.Located;

/** A word, number, string or symbol. {@code joined} says that no space parts it from the token before. */
public record Token(Kind kind, String text, boolean joined, Location location) implements Located {
    /** {@code END} is the end of a statement. */
    public enum Kind {
        NAME,
        NUMBER,
        STRING,
        SYMBOL,
        END
    }

    /** Whether it is this keyword or symbol. */
    public boolean is(String spelling) {
        return kind != Kind.STRING && text.equals(spelling);
    }

    String written() {
        return kind == Kind.STRING ? '"' + text + '"' : text;
    }
}
