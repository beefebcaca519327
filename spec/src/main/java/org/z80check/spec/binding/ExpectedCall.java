package org.z80check.spec.binding;

import java.util.List;
import java.util.Locale;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.spec.contract.Environment;

/** Each call of a stub meets one of its {@code expect}s. The stub judges that as it runs, and leaves the answer in a slot. */
record ExpectedCall(Environment.CallCondition condition) implements Rule.OnReturn {
    /** The stub's part. {@code known} has the inputs that the program or its set-up gives. */
    void watch(BlockBuilder stub, Substitution known) {
        stub.set(
                condition.broken(),
                condition.broken().or(known.apply(condition.holds()).not()));
    }

    @Override
    public RuleId id() {
        return new RuleId(FindingKind.WRONG_CALL, condition.callee() + " " + condition.text());
    }

    @Override
    public Expr broken(Judgement state) {
        return condition.broken();
    }

    @Override
    public Account explain(Replayed run) {
        Variable flag = condition.broken();
        Culprit call = run.atRaising(flag);
        String start = "it calls " + condition.callee();
        if (condition.argument().isPresent()) {
            long wanted = run.whenRaised(flag, condition.argument().get().wanted());
            long got = run.whenRaised(flag, condition.argument().get().actual());
            if (wanted != got) {
                String name = shown(condition.text());
                return new Account(
                        start + " with " + name + " = " + got + ", not " + wanted,
                        call,
                        Discrepancies.NONE.with(name, wanted, got));
            }
            return new Account(
                    start + " where the value for " + shown(condition.text()) + " cannot be worked out", call);
        }
        ImmutableList<String> registers = Lists.immutable
                .withAll(Walk.variables(List.of(condition.holds())))
                .select(Register::isOne)
                .toImmutableSortedListBy(Variable::slot)
                .collect(register -> shown(register.name()) + " = " + run.whenRaised(flag, register));
        return new Account(
                start + (registers.isEmpty() ? "" : " with " + registers.makeString(", ")) + ", where `"
                        + condition.text() + "` does not hold",
                call);
    }

    private static String shown(String register) {
        return register.contains(".") ? register : register.toUpperCase(Locale.ROOT);
    }
}
