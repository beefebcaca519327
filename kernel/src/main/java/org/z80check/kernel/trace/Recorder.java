package org.z80check.kernel.trace;

import java.util.Arrays;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Pair;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.run.Runner;

/** Keeps the chosen steps of a run, and a fold for each stretch between them. */
final class Recorder implements Observer {
    /** State that changes at nearly every step, or that programs have no use for. */
    private static final ImmutableSet<Register> HIDDEN =
            Sets.immutable.of(Register.R, Register.WZ, Register.Q, Register.BIT3, Register.BIT5, Register.IFF2);

    private final Runner runner;
    private final LongSet kept;
    private final ImmutableList<Register> registers;
    private final long[] shown = new long[Register.SLOTS];
    private final MutableList<Trace.Entry> entries = Lists.mutable.empty();
    private final MutableList<Trace.Transfer> transfers = Lists.mutable.empty();
    private ImmutableList<Trace.Change> onEntry = Lists.immutable.empty();
    private @Nullable Behaviour behaviour;
    private @Nullable ListingLine line;
    private long index;
    private long folded;
    private long passes;

    Recorder(Runner runner, LongSet kept) {
        this.runner = runner;
        this.kept = kept;
        registers = runner.harness()
                .trial()
                .cpu()
                .registers()
                .reject(HIDDEN::contains)
                .newWith(Register.SP);
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour next) {
        if (index == 0) {
            Arrays.fill(shown, -1);
            onEntry = changes();
        }
        behaviour = next;
        line = null;
        if (runner.machine().isInRoutine() && kept.contains(index)) {
            endFold();
            ListingLine at =
                    runner.harness().listing().line(address, runner.machine().bankAt(address));
            line = form == null ? new ListingLine(at.address(), at.bank(), at.label(), Optional.empty(), "(stub)") : at;
        }
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        if (line != null) {
            switch (kind) {
                case LOAD, STORE -> {
                    int cell = runner.machine().cell(address);
                    transfer(kind == Access.Kind.STORE, cell >= MemoryMap.FAR ? cell : address, value);
                }
                case IN, OUT -> transfer(kind == Access.Kind.OUT, MemoryMap.PORTS_IN + (address & 0xFF), value);
                default -> {}
            }
        }
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        if (!runner.machine().isInRoutine() || behaviour == null) {
            return;
        }
        if (line == null) {
            folded++;
            passes += Passes.jumpsBack(behaviour.flow(), address, next) ? 1 : 0;
        } else {
            Trace.Branch way = taken ? Trace.Branch.TAKEN : Trace.Branch.NOT_TAKEN;
            ImmutableList<Trace.Change> changes = changes();
            entries.add(new Trace.Step(
                    index,
                    line,
                    behaviour.isConditional() ? way : Trace.Branch.UNCONDITIONAL,
                    changes,
                    pairs(behaviour.arm(taken), changes),
                    transfers.toImmutable(),
                    runner.machine().cycles(),
                    false));
            transfers.clear();
        }
        index++;
    }

    @Override
    public void interrupted(int resumeAt) {
        if (line != null && entries.getLast() instanceof Trace.Step last) {
            ImmutableList<Trace.Change> later = changes();
            ImmutableList<Trace.Change> both = last.changes()
                    .reject(own -> later.anySatisfy(other -> other.register() == own.register()))
                    .newWithAll(later);
            entries.set(
                    entries.size() - 1,
                    new Trace.Step(
                            last.index(),
                            last.line(),
                            last.branch(),
                            both,
                            last.pairs(),
                            last.transfers(),
                            last.cycles(),
                            true));
        }
    }

    Trace finish() {
        endFold();
        return new Trace(onEntry, entries.toImmutable(), index, runner.machine().cycles(), runner.ending());
    }

    private void transfer(boolean write, int address, int value) {
        transfers.add(new Trace.Transfer(write, runner.harness().listing().name(address), value));
    }

    private void endFold() {
        if (folded > 0) {
            entries.add(new Trace.Fold(
                    index - folded, folded, passes, changes(), runner.machine().cycles()));
            folded = 0;
            passes = 0;
        }
    }

    private ImmutableList<Trace.Change> changes() {
        ImmutableList<Trace.Change> changes = registers
                .select(register -> shown[register.slot()] != value(register))
                .collect(register -> new Trace.Change(register, value(register)));
        changes.each(change -> shown[change.register().slot()] = change.value());
        return changes;
    }

    private ImmutableList<Trace.Word> pairs(Behaviour.Arm arm, ImmutableList<Trace.Change> changes) {
        return Lists.immutable
                .of(Pair.values())
                .select(pair -> assigns(arm, pair.high()) && assigns(arm, pair.low()))
                .select(pair -> changes.anySatisfy(
                        change -> change.register() == pair.high() || change.register() == pair.low()))
                .collect(pair -> new Trace.Word(pair, value(pair.high()) << 8 | value(pair.low())));
    }

    private static boolean assigns(Behaviour.Arm arm, Register register) {
        return arm.block().assignments().anySatisfy(each -> each.target().sameAs(register.variable()));
    }

    private int value(Register register) {
        return (int) runner.slots()[register.slot()];
    }
}
