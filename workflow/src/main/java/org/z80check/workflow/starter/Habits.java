package org.z80check.workflow.starter;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Pair;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Observer;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.spec.binding.Binding;

/** What a routine is seen to read and write, over some runs with nothing but garbage. */
final class Habits implements Observer {
    private static final int RUNS = 64;
    private static final Set<String> MOVERS = Set.of("push", "ex", "exx");
    private static final Set<Register> UNSEEN =
            EnumSet.of(Register.Q, Register.R, Register.WZ, Register.BIT3, Register.BIT5);

    /** A byte at an offset from a pointer's value on entry, or at an address if there is no pointer. */
    record Cell(Optional<String> pointer, int offset) {}

    /** How a cell was used, and in how many runs. */
    record Use(boolean readFirst, boolean written, int runs) {
        Use plus(Use other) {
            return new Use(readFirst || other.readFirst, written || other.written, runs + other.runs);
        }
    }

    private final Runner runner;
    private final Set<Register> read = EnumSet.noneOf(Register.class);
    private final Set<Register> changed = EnumSet.noneOf(Register.class);
    private final Set<Register> assigned = EnumSet.noneOf(Register.class);
    private final Map<Cell, Use> cells = new HashMap<>();
    private final Map<Cell, Use> thisRun = new HashMap<>();
    private final MutableIntSet ports = IntSets.mutable.empty();
    private final MutableIntSet missingCode = IntSets.mutable.empty();
    private @Nullable Behaviour behaviour;
    private boolean moves;
    private boolean calls;
    private int pops;

    Habits(Binding binding) {
        runner = new Rig(binding.problem()).runner();
        for (int seed = 1; seed <= RUNS; seed++) {
            assigned.clear();
            thisRun.clear();
            runner.observe(runner.capture(seed), this, null);
            thisRun.forEach((cell, use) -> cells.merge(cell, use, Use::plus));
            if (runner.ending() == Ending.RETURNED) {
                ImmutableList<Register> all = binding.program().cpu().registers();
                all.select(register -> slot(register.variable()) != before(register), changed);
                long rise =
                        slot(Register.SP.variable()) - runner.harness().linked().sp();
                pops = Math.max(0, (short) (rise - 2));
            } else if (runner.ending() == Ending.NO_PROGRAM && calls) {
                missingCode.add((int) slot(Register.PC.variable()));
            }
        }
    }

    /** The registers that it uses before it has given them a value. */
    Set<Register> read() {
        return read;
    }

    Set<Register> changed() {
        return changed;
    }

    /** An access that was near a register's value in one run only was so by chance. */
    Map<Cell, Use> cells() {
        Map<Cell, Use> steady = new HashMap<>(cells);
        steady.values().removeIf(use -> use.runs() < 3);
        return steady;
    }

    IntList ports() {
        return ports.toSortedList();
    }

    /** The addresses that it calls, and that hold no program. */
    IntSet missingCode() {
        return missingCode;
    }

    int pops() {
        return pops;
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour next) {
        behaviour = next;
        moves = form == null || MOVERS.contains(form.mnemonic());
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        if (kind == Access.Kind.IN || kind == Access.Kind.OUT) {
            ports.add(address & 0xFF);
        } else if (kind == Access.Kind.LOAD || kind == Access.Kind.STORE) {
            boolean store = kind == Access.Kind.STORE;
            cellsAt(address)
                    .each(cell -> thisRun.merge(
                            cell,
                            new Use(!store, store, 1),
                            (first, later) -> new Use(first.readFirst(), first.written() || store, 1)));
        }
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        Behaviour ran = requireNonNull(behaviour);
        calls = ran.flow() != Behaviour.Flow.RETURN
                && ran.arm(taken).assigned(Register.PC).sameAs(ran.taken().assigned(Register.PC))
                && taken;
        Block block = ran.arm(taken).block();
        Block seen = new Block(
                block.accesses(), block.assignments().reject(each -> UNSEEN.contains(Register.of(each.target()))));
        if (!moves) {
            Stream.concat(Walk.variables(seen.roots()).stream(), Walk.variables(List.of(ran.condition())).stream())
                    .filter(Variable::hasSlot)
                    .map(Register::of)
                    .filter(register -> !assigned.contains(register))
                    .forEach(read::add);
        }
        block.assignments().each(each -> assigned.add(Register.of(each.target())));
    }

    private ImmutableList<Cell> cellsAt(int address) {
        int fromSp = address - runner.harness().linked().sp();
        if (fromSp >= -0x40 && fromSp < 0x20) {
            return fromSp < 2 ? Lists.immutable.empty() : Lists.immutable.of(new Cell(Optional.of("sp"), fromSp));
        }
        return Lists.immutable
                .of(Pair.values())
                .select(pair -> runner.problem().program().cpu().has(pair.high()))
                .collect(pair -> new Cell(
                        Optional.of(pair.label()), address - (int) (before(pair.high()) << 8 | before(pair.low()))))
                .select(cell -> cell.offset() >= 0 && cell.offset() <= 0xFF)
                .newWith(new Cell(Optional.empty(), address));
    }

    private long before(Register register) {
        return slot(runner.harness().slots().before(register));
    }

    private long slot(Variable variable) {
        return runner.slots()[variable.slot()];
    }
}
