package org.z80check.kernel.rules;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Storage;

/** A register, a pair such as IX, or the flags are on return as they were on entry. */
public record PreservedRegister(ImmutableList<Part> parts) implements Rule.OnReturn {
    private static final Set<Register> INTERNAL = EnumSet.of(Register.R, Register.WZ, Register.Q);

    /** The bits that are {@code kept} of one byte or flag. Its other bits may be those of a {@code result}. */
    public record Part(Register register, int kept, boolean result) {}

    /** A rule for each {@link #subject}. No caller relies on the CPU's internal state. */
    public static ImmutableList<PreservedRegister> of(ImmutableList<Part> parts) {
        ImmutableList<Part> seen = parts.reject(part -> INTERNAL.contains(part.register()));
        return seen.collect(part -> subject(part.register()))
                .distinct()
                .collect(subject -> new PreservedRegister(
                        seen.select(part -> subject(part.register()).equals(subject))));
    }

    /** What a finding about a register is grouped under. */
    public static String subject(Register register) {
        return switch (register) {
            case IXH, IXL -> "ix";
            case IYH, IYL -> "iy";
            case IFF2 -> Register.IFF1.label();
            default -> register.isFlag() ? "f" : register.label();
        };
    }

    @Override
    public RuleId id() {
        return new RuleId(
                FindingKind.CLOBBERED_REGISTER, subject(parts.getFirst().register()));
    }

    @Override
    public Expr broken(Judgement state) {
        return Expr.any(parts.collect(part -> state.differs(
                        new Storage.InRegister(part.register()), state.onEntry(part.register()), part.kept()))
                .reject(differs -> differs.is(0))
                .castToList());
    }

    @Override
    public Account explain(Replayed run) {
        ToLongFunction<Register> before =
                register -> run.onReturn(run.harness().slots().before(register));
        ImmutableList<Part> changed =
                parts.select(part -> run.onReturn(part.register().variable()) != before.applyAsLong(part.register()));
        ImmutableList<Register> shown =
                (changed.allSatisfy(Part::result) ? changed : changed.reject(Part::result)).collect(Part::register);
        Discrepancies values = shown.injectInto(
                Discrepancies.NONE,
                (all, register) ->
                        all.with(register.label(), before.applyAsLong(register), run.onReturn(register.variable())));
        return new Account(
                values.changes() + ", and is not in `clobbers`",
                run.atLastWrite(shown.collect(Storage.InRegister::new)),
                values);
    }
}
