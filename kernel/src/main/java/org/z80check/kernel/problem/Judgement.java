package org.z80check.kernel.problem;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;

/** Writes the block that follows the call: it reads the results back, and judges the rules on return. */
public final class Judgement extends BlockBuilder {
    private record Judged(Rule.OnReturn rule, MutableList<Expr> conditions) {}

    private final Slots slots;
    private final Substitution values = new Substitution();
    private final Map<Storage, Expr> onReturn = new HashMap<>();
    private final Map<RuleId, Judged> judged = new LinkedHashMap<>();

    public Judgement(Slots slots) {
        this.slots = slots;
    }

    /** Has {@link #of} put a value in a variable's place. */
    public void assume(Variable variable, Expr value) {
        values.replace(variable, value);
    }

    /** Leaves a value in a slot, whether or not a rule speaks of it. */
    public void observe(Variable slot, Expr value) {
        set(slot, value);
        assume(slot, value);
    }

    /** An expression over the inputs and what has been observed. */
    public Expr of(Expr expr) {
        return values.apply(expr);
    }

    public Expr onEntry(Register register) {
        return slots.before(register);
    }

    public Expr onReturn(Storage storage) {
        return onReturn.computeIfAbsent(
                storage,
                unused -> storage instanceof Storage.InRegister in
                        ? in.register().variable()
                        : read(Access.Kind.PEEK, Expr.of(((Storage.Cell) storage).address())));
    }

    /** Whether some bits differ on return. */
    public Expr differs(Storage storage, Expr before, int bits) {
        return onReturn(storage).and(bits).ne(before.and(bits));
    }

    /** A rule that plainly cannot be broken is left out. */
    public void add(Rule.OnReturn rule) {
        Expr broken = rule.broken(this);
        if (!broken.is(0)) {
            judged.computeIfAbsent(rule.id(), unused -> new Judged(rule, Lists.mutable.empty()))
                    .conditions()
                    .add(broken.isTrue());
        }
    }

    Slots slots() {
        return slots;
    }

    /** One for each id, with its condition in terms of this block. */
    ImmutableList<Breach> breaches() {
        return Lists.immutable
                .withAll(judged.values())
                .collect(each ->
                        new Breach(each.rule(), each.rule().id(), Optional.empty(), Expr.any(each.conditions())));
    }
}
