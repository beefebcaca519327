package org.z80check.kernel.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.ForeignOpcodes;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trip;
import org.z80check.emulator.machine.Wiring;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Storage;

/** What a diagnosis needs to know of one run of the routine. It takes the same room however long the run is. */
final class History implements Observer {
    private static final int BRANCHES_KEPT = 64;

    /** An instruction that ran. {@code index} counts those before it. */
    record Step(long index, int address, int bank) {}

    /** An instruction, with the registers and memory that it read. */
    record Reading(Step step, ImmutableList<NamedValue> registers, MutableIntIntMap memory) {}

    /** A conditional instruction, and the one that computed its flag. */
    record Branch(Step step, boolean taken, @Nullable Reading test) {}

    /** A call of a stub, and the registers that it was made with. */
    record StubCall(Step call, LongList registers) {}

    record Foreign(Step step, String meaning) {}

    /** The registers that an instruction reads: all of them, those that go into its flags, and the flag that it tests. */
    private record Facts(
            ImmutableList<Register> used, ImmutableList<Register> flagSources, Optional<Register> flagTested) {}

    private final Machine machine;
    private final Deque<Branch> branches = new ArrayDeque<>();
    private final Map<Register, Reading> writers = new EnumMap<>(Register.class);
    private final MutableIntObjectMap<Step> stores = IntObjectMaps.mutable.empty();
    private final MutableIntIntMap overwritten = IntIntMaps.mutable.empty();
    private final List<Step> tripped = new ArrayList<>();
    private final MutableIntIntMap pendingReturns = IntIntMaps.mutable.empty();
    private final MutableIntList strayReturns = IntLists.mutable.empty();
    private final IdentityHashMap<Behaviour, Facts> facts;
    private final Map<Integer, Step> firstReads = new HashMap<>();
    private final Map<Variable, StubCall> raised = new HashMap<>();
    private @Nullable StubCall stubCall;
    private @Nullable Step interrupt;
    private @Nullable Step lastInterrupt;
    private boolean halted;
    private @Nullable Foreign foreign;
    private long count;
    private @Nullable Behaviour behaviour;
    private int nextInLine;
    private Reading current = new Reading(new Step(0, 0, 0), Lists.immutable.empty(), IntIntMaps.mutable.empty());

    private @Nullable Step lastBackward;
    private @Nullable Step deepest;
    private long depth;

    History(Machine machine) {
        this(machine, new IdentityHashMap<>());
    }

    private History(Machine machine, IdentityHashMap<Behaviour, Facts> facts) {
        this.machine = machine;
        this.facts = facts;
    }

    /** For another run on the same machine. */
    History another() {
        return new History(machine, facts);
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour next) {
        if (!machine.isInRoutine()) {
            current = new Reading(
                    new Step(0, address, machine.bankAt(address)), Lists.immutable.empty(), IntIntMaps.mutable.empty());
            return;
        }
        halted = form != null && Wiring.isHalt(form);
        behaviour = next;
        stubCall = form == null
                ? new StubCall(current.step(), LongLists.immutable.of(Arrays.copyOf(machine.slots(), Register.SLOTS)))
                : null;
        nextInLine = address + (form == null ? 1 : form.length());
        ImmutableList<NamedValue> registers = factsOf(next)
                .flagSources()
                .collect(register ->
                        new NamedValue(register.label().toUpperCase(Locale.ROOT), machine.slots()[register.slot()]));
        current =
                new Reading(new Step(count++, address, machine.bankAt(address)), registers, IntIntMaps.mutable.empty());
        if (form != null && foreign == null) {
            foreign = ForeignOpcodes.describe(form)
                    .map(meaning -> new Foreign(current.step(), meaning))
                    .orElse(null);
        }
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        if (!machine.isInRoutine()) {
            return;
        }
        switch (kind) {
            case LOAD -> {
                current.memory().put(address, value);

                int cell = machine.cell(address);
                if (!stores.containsKey(cell)) {
                    firstReads.putIfAbsent(cell >= MemoryMap.FAR ? Garbage.ofCell(cell) : address, current.step());
                }
            }
            case STORE, POKE -> {
                int cell = machine.cell(address);
                if (stores.put(cell, current.step()) == null) {
                    overwritten.put(cell, machine.load(cell));
                }
            }

            case OUT -> stores.put(MemoryMap.PORTS_OUT + (address & 0xFF), current.step());
            default -> {}
        }
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        if (!machine.isInRoutine() || behaviour == null) {
            return;
        }
        while (tripped.size() < machine.watch().trips().size()) {
            tripped.add(current.step());
        }
        if (behaviour.isConditional()) {
            Reading test = factsOf(behaviour).flagTested().map(writers::get).orElse(null);
            branches.addFirst(new Branch(current.step(), taken, test));
            if (branches.size() > BRANCHES_KEPT) {
                branches.removeLast();
            }
        }
        factsOf(behaviour)
                .used()
                .reject(writers::containsKey)
                .each(register -> firstReads.putIfAbsent(Garbage.key(register), current.step()));
        for (Assignment assignment : behaviour.arm(taken).block().assignments()) {
            Variable target = assignment.target();
            if (Register.isOne(target)) {
                writers.put(Register.of(target), current);
            } else if (machine.slots()[target.slot()] != 0) {
                raised.computeIfAbsent(
                        target,
                        unused -> stubCall != null
                                ? stubCall
                                : new StubCall(current.step(), LongLists.immutable.empty()));
            }
        }
        if (taken && behaviour.flow() == Behaviour.Flow.CALL) {
            pendingReturns.addToValue(nextInLine & 0xFFFF, 1);
        } else if (taken && behaviour.flow() == Behaviour.Flow.RETURN) {
            if (pendingReturns.get(next) > 0) {
                pendingReturns.addToValue(next, -1);
            } else if (strayReturns.size() < BRANCHES_KEPT) {
                strayReturns.add(address);
            }
        } else if (next <= address) {
            lastBackward = current.step();
        }
        if (machine.slots()[Register.STACK_DEPTH.slot()] > depth) {
            depth = machine.slots()[Register.STACK_DEPTH.slot()];
            deepest = current.step();
        }
    }

    @Override
    public void interrupted(int resumeAt) {
        if (machine.isInRoutine()) {
            pendingReturns.addToValue(resumeAt, 1);
            lastInterrupt = current.step();
            interrupt = interrupt == null && !halted ? current.step() : interrupt;
        }
    }

    /** The step after which an interrupt came that the routine had not halted for. */
    Optional<Step> interrupt() {
        return Optional.ofNullable(interrupt);
    }

    /** The first step that ran an opcode which a later CPU has another use for, and that use. */
    Optional<Foreign> foreign() {
        return Optional.ofNullable(foreign);
    }

    Step last() {
        return current.step();
    }

    /** The first instruction, or call of a stub, that left a slot other than 0. If there is none, an interrupt did. */
    StubCall raising(Variable flag) {
        return Objects.requireNonNullElseGet(
                raised.get(flag),
                () -> new StubCall(
                        Objects.requireNonNull(interrupt == null ? lastInterrupt : interrupt),
                        LongLists.immutable.empty()));
    }

    Step lastLoop() {
        return lastBackward == null ? last() : lastBackward;
    }

    Step deepest() {
        return deepest == null ? last() : deepest;
    }

    /** By {@link Garbage} key, the first step to read each register or cell before anything had written it. */
    Map<Integer, Step> firstReads() {
        return firstReads;
    }

    /** Latest first. */
    ImmutableList<Branch> branches() {
        return Lists.immutable.withAll(branches);
    }

    Optional<Step> lastWrite(Storage storage) {
        return storage instanceof Storage.InRegister in
                ? Optional.ofNullable(writers.get(in.register())).map(Reading::step)
                : Optional.ofNullable(stores.get(((Storage.Cell) storage).address()));
    }

    /** What a cell held on entry, if the routine has written it. */
    OptionalInt overwritten(Storage.Cell cell) {
        return overwritten.containsKey(cell.address())
                ? OptionalInt.of(overwritten.get(cell.address()))
                : OptionalInt.empty();
    }

    Step stepOf(Trip trip) {
        int index = machine.watch().trips().indexOf(trip);
        return index < tripped.size() ? tripped.get(index) : last();
    }

    /** The returns, other than the last instruction, that went where no call had come from. */
    IntList strayReturns() {
        MutableIntList earlier = IntLists.mutable.withAll(strayReturns);
        if (earlier.notEmpty() && earlier.getLast() == last().address()) {
            earlier.removeAtIndex(earlier.size() - 1);
        }
        return earlier;
    }

    private Facts factsOf(Behaviour instruction) {
        return facts.computeIfAbsent(instruction, each -> new Facts(used(each), flagSources(each), flagTested(each)));
    }

    private static Optional<Register> flagTested(Behaviour behaviour) {
        return registersIn(List.of(behaviour.condition())).detectOptional(Register::isFlag);
    }

    /** Q is left out, since it takes in every flag whatever the instruction does. */
    private static ImmutableList<Register> used(Behaviour behaviour) {
        Block whole = behaviour.taken().block();
        ImmutableList<Assignment> kept =
                whole.assignments().reject(each -> each.target().sameAs(Register.Q.variable()));
        List<Expr> roots = new Block(whole.accesses(), kept).roots();
        roots.add(behaviour.condition());
        return registersIn(roots);
    }

    /** The byte registers that go into an instruction's flags, apart from those that only give an address. */
    private static ImmutableList<Register> flagSources(Behaviour behaviour) {
        Block effect = behaviour.taken().block();
        ImmutableList<Assignment> flags = effect.assignments()
                .select(each -> Set.of(Register.ZERO.variable(), Register.CARRY.variable())
                        .contains(each.target()));
        return registersIn(flags.collect(Assignment::value))
                .select(register -> register.compareTo(Register.IYL) <= 0 && !register.isFlag())
                .toImmutableSortedList();
    }

    private static ImmutableList<Register> registersIn(Iterable<Expr> roots) {
        return Lists.immutable
                .withAll(Walk.variables(roots))
                .select(Register::isOne)
                .collect(Register::of);
    }
}
