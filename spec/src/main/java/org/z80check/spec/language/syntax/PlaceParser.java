package org.z80check.spec.language.syntax;

import java.util.List;
import java.util.Optional;
import org.z80check.base.Location;

/** Parses places and addresses. */
record PlaceParser(Tokens tokens, TermParser terms) {

    boolean seesPlace() {
        return tokens.sees("in") || tokens.sees("at");
    }

    /** On the command line, {@code in} and {@code at} may be left out. */
    PlaceSyntax place() {
        int start = tokens.mark();
        boolean stated = seesPlace()
                && !(tokens.peek(1).is(".") && tokens.peek(1).joined())
                && tokens.peek(1).kind() != Token.Kind.END;
        boolean inside = stated ? tokens.next().is("in") : seesRegisterOrPort();
        PlaceSyntax.Where where = inside ? inside() : memory();
        Optional<Term> bank = where instanceof PlaceSyntax.At && tokens.accept("bank")
                ? Optional.of(terms.expression())
                : Optional.empty();
        Optional<Term.Interval> bits =
                tokens.accept("bit") || tokens.accept("bits") ? Optional.of(terms.bounds()) : Optional.empty();
        Extent extent = tokens.since(start);
        return new PlaceSyntax(
                where, bank, bits, (stated ? "" : inside ? "in " : "at ") + extent.text(), extent.location());
    }

    PlaceSyntax.At address() {
        Location location = tokens.peek().location();
        if (tokens.sees(Token.Kind.NUMBER) || tokens.sees("(") || tokens.sees("%")) {
            return new PlaceSyntax.At(Optional.empty(), Optional.of(terms.expression()), location);
        }
        return new PlaceSyntax.At(Optional.of(label("a label or an address")), offset(), location);
    }

    Token label(String what) {
        return tokens.word(what, ".@#?!");
    }

    Token register() {
        return tokens.word("a register or flag", ".");
    }

    private boolean seesRegisterOrPort() {
        Token after = tokens.peek(1);
        if (after.is(".")) {
            return RegisterNames.flag(
                            tokens.peek().text() + "." + tokens.peek(2).text())
                    .isPresent();
        }
        return tokens.sees("port")
                ? after.kind() == Token.Kind.NUMBER
                : tokens.sees(Token.Kind.NAME)
                        && RegisterNames.isRegister(tokens.peek().text());
    }

    private PlaceSyntax.Where inside() {
        if (tokens.accept("port")) {
            return new PlaceSyntax.InPort(terms.expression());
        }
        if (tokens.sees("[") || tokens.sees("(") || tokens.sees(Token.Kind.NUMBER)) {
            throw tokens.expected("a register or flag", "Memory takes `at`, as in `at [hl]` or `at $C000`.");
        }
        return new PlaceSyntax.InRegisters(tokens.separatedBy(":", this::register));
    }

    private PlaceSyntax.Where memory() {
        if (tokens.sees("(") && isBase(1)) {
            tokens.next();
            return closedBy(")", indexed());
        }
        if (tokens.accept("[")) {
            if (isBase(0)) {
                return closedBy("]", indexed());
            }
            if (tokens.accept("[")) {
                if (isBase(0) && !RegisterNames.isStackPointer(tokens.peek().text())) {
                    throw tokens.peek()
                            .error(
                                    "a pointer behind a pointer in a register is not supported",
                                    "The pointer may be on the stack, as in `at [[sp+2]]`, or at a label.");
                }
                PlaceSyntax.Where holder = closedBy("]", isBase(0) ? indexed() : address());
                return closedBy("]", new PlaceSyntax.Behind(holder, offset()));
            }
            return new PlaceSyntax.Behind(closedBy("]", address()), offset());
        }
        if (isBase(0) || (seesRegisterOrPort() && tokens.peek(1).is("."))) {
            throw tokens.expected(
                    "a label or an address",
                    "Write `in hl` for a register, or `at [hl]` for the memory that it points at."
                            + " Quote a label that has a register's name.");
        }
        return address();
    }

    private PlaceSyntax.Where indexed() {
        Token base = tokens.next();
        if (RegisterNames.isStackPointer(base.text())) {
            return new PlaceSyntax.OnStack(offset(), base.location());
        }
        if (!RegisterNames.isPointer(base.text())) {
            throw base.error("`" + base.text() + "` cannot hold a pointer", "Use bc, de, hl, ix, iy or sp.");
        }
        return new PlaceSyntax.Behind(new PlaceSyntax.InRegisters(List.of(base)), offset());
    }

    private boolean isBase(int ahead) {
        Token token = tokens.peek(ahead);
        return token.kind() == Token.Kind.NAME
                && RegisterNames.isRegister(token.text())
                && !tokens.peek(ahead + 1).is(".");
    }

    private PlaceSyntax.Where closedBy(String bracket, PlaceSyntax.Where where) {
        tokens.expect(bracket);
        return where;
    }

    private Optional<Term> offset() {
        return tokens.sees("+") || tokens.sees("-") ? Optional.of(terms.expression()) : Optional.empty();
    }
}
