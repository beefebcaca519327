package org.z80check.spec.language.syntax;

import java.util.List;
import java.util.Optional;
import org.z80check.base.Location;

/** A place as written. */
public record PlaceSyntax(
        Where where, Optional<Term> bank, Optional<Term.Interval> bits, String text, Location location) {
    /** The storage, before its numbers are worked out. */
    public sealed interface Where {}

    /** Registers, highest first, or one flag. */
    public record InRegisters(List<Token> names) implements Where {}

    public record InPort(Term number) implements Where {}

    /** A label with an optional offset, or without a label, an address. */
    public record At(Optional<Token> label, Optional<Term> offset, Location location) implements Where {}

    public record OnStack(Optional<Term> offset, Location location) implements Where {}

    public record Behind(Where holder, Optional<Term> offset) implements Where {}
}
