package org.z80check.spec.contract;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;

/** The reference model. Only expectations may mention exit variables. */
public record Model(
        ImmutableList<Requirement> requirements,
        ImmutableList<Expectation> expectations,
        ImmutableList<Fault> faults,
        ImmutableList<Boundary> boundaries,
        ImmutableList<Drawing> drawings) {

    /** A condition that every case meets. */
    public record Requirement(Expr holds, String text, Location location) {}

    /**
     * An {@code expect} for one field, or an {@code ensure}. {@code holds} is true where it does not apply. Findings
     * are grouped by {@code subject}: the output's name, or the name or text of the {@code ensure}.
     */
    public record Expectation(
            String subject,
            Expr holds,
            Optional<Expected> expected,
            ImmutableList<Claim> claims,
            String text,
            Location location) {
        /** One that always applies. */
        public Expectation(String subject, Expr holds, Optional<Expected> expected, String text, Location location) {
            this(subject, holds, expected, Lists.immutable.of(new Claim(Expr.ONE, holds)), text, location);
        }
    }

    /** A caller can rely on the values on return that {@code about} mentions, {@code when} a condition holds. */
    public record Claim(Expr when, Expr about) {}

    /** The value that an {@code expect} wants, and the one that it got. Both are 0 or 1 for a {@code bool}. */
    public record Expected(Field field, Expr wanted, Expr actual) {}

    /** A way in which the model itself goes wrong, such as {@code divides by zero}. It makes the contract unusable. */
    public record Fault(Expr happens, String problem, Location location) {}

    /** A condition that generators aim at, and that labels findings. */
    public record Boundary(String name, Expr holds, Location location) {}

    /** A shape to picture a case with. {@code label} is the first variable that it mentions. */
    public record Drawing(Shape shape, ImmutableList<Expr> numbers, String label) {}

    public Expr admits() {
        return Expr.all(requirements.collect(Requirement::holds).castToList());
    }
}
