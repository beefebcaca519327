package org.z80check.emulator.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eclipse.collections.api.list.ImmutableList;

/** Straight-line code: accesses in order, then all assignments at once. */
public record Block(ImmutableList<Access> accesses, ImmutableList<Assignment> assignments) {
    /** What a block's accesses mean when it runs on expressions in place of numbers. */
    public interface Effects {
        Expr read(Access.Kind kind, Expr address);

        void write(Access.Kind kind, Expr address, Expr value);
    }

    /** Runs the block on expressions, and returns its assignments in terms of them. */
    public ImmutableList<Assignment> apply(Function<Variable, Expr> slots, Effects effects) {
        Substitution values = new Substitution(slots);
        for (Access access : accesses) {
            Expr address = values.apply(access.address());
            if (access.kind().reads()) {
                values.replace(access.value(), effects.read(access.kind(), address));
            } else {
                effects.write(access.kind(), address, values.apply(access.value()));
            }
        }
        return assignments.collect(each -> new Assignment(each.target(), values.apply(each.value())));
    }

    public boolean stores() {
        return accesses.anySatisfy(access -> access.kind() == Access.Kind.STORE);
    }

    /** Every expression that the block evaluates. */
    public List<Expr> roots() {
        List<Expr> roots = new ArrayList<>();
        for (Access access : accesses) {
            roots.add(access.address());
            if (!access.kind().reads()) {
                roots.add(access.value());
            }
        }
        for (Assignment assignment : assignments) {
            roots.add(assignment.value());
        }
        return roots;
    }
}
