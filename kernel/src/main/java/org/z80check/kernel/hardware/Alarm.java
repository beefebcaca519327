package org.z80check.kernel.hardware;

import java.util.OptionalLong;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Machine;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.LastCase;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;

/** A rule that a device judges as the routine runs. It keeps a number about the first breach, to word the finding with. */
public final class Alarm implements Rule.OnReturn {
    /** Words for a breach. */
    interface Wording {
        String of(LastCase run, long detail);
    }

    private final RuleId id;
    private final Variable raised;
    private final Variable detail;
    private final Wording wording;

    Alarm(SlotPool slots, FindingKind kind, String subject, Wording wording) {
        id = new RuleId(kind, subject);
        raised = slots.flag(kind.label() + " " + subject);
        detail = slots.number("detail of " + raised, 40);
        this.wording = wording;
    }

    Variable flag() {
        return raised;
    }

    void raise(BlockBuilder code, Expr when, Expr about) {
        SlotPool.putIf(code, when.and(code.get(raised).not()), detail, about);
        code.set(raised, code.get(raised).or(when));
    }

    /** For a run with no contract: the number of a breach since it was last asked, after which it is ready for the next. */
    public OptionalLong take(Machine machine) {
        long[] slots = machine.slots();
        boolean breached = slots[raised.slot()] != 0;
        slots[raised.slot()] = 0;
        return breached ? OptionalLong.of(slots[detail.slot()]) : OptionalLong.empty();
    }

    public String words(LastCase run, long about) {
        return wording.of(run, about);
    }

    @Override
    public RuleId id() {
        return id;
    }

    @Override
    public Expr broken(Judgement state) {
        return raised;
    }

    @Override
    public Account explain(Replayed run) {
        return new Account(wording.of(run, run.onReturn(detail)), run.atRaising(raised));
    }
}
