package org.z80check.spec.language.syntax;

import java.util.List;
import org.z80check.base.Location;

/** The tokens that something was written with. There is at least one. */
public record Extent(List<Token> tokens) {
    public Location location() {
        return tokens.get(0).location();
    }

    /** As written, on one line and without comments. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (Token token : tokens) {
            text.append(token.joined() || text.isEmpty() ? "" : " ").append(token.written());
        }
        return text.toString();
    }
}
