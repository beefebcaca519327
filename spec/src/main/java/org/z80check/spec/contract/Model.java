package org.z80check.spec.contract;

import java.util.Optional;
import java.util.function.ToLongFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Boundary;
import org.z80check.kernel.problem.Drawing;
import org.z80check.kernel.problem.Requirement;

/** The reference model. Only expectations may mention exit variables. */
public record Model(
        ImmutableList<Requirement> requirements,
        ImmutableList<Expectation> expectations,
        ImmutableList<Fault> faults,
        ImmutableList<Boundary> boundaries,
        ImmutableList<Drawing> drawings) {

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

    /** The expectations of one subject that do not hold of some values. */
    public ImmutableList<Expectation> unmet(String subject, ToLongFunction<Expr> values) {
        return expectations.select(each -> each.subject().equals(subject) && values.applyAsLong(each.holds()) == 0);
    }
}
