package org.z80check.optimizer.sift;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;
import org.z80check.analysis.build.Hardware;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Territory;
import org.z80check.optimizer.code.Traffic;

/** Watches one call of the original, and takes down what a {@link QuickMachine} needs to run it again. */
final class Taping implements Observer {
    private static final int MOST_INSTRUCTIONS = 100_000;
    /** An SP that is further off is a data pointer. */
    private static final int DEEPEST = 0x200;

    private static final int ARGUMENTS = 0x40;
    private static final ImmutableList<Register> TESTED =
            Lists.immutable.of(Register.CARRY, Register.ZERO, Register.SIGN);
    private static final Map<Behaviour.Arm, Traffic> TRAFFIC = Collections.synchronizedMap(new IdentityHashMap<>());

    private final Territory territory;
    private final Conduct conduct;
    private final IntSet optionalCallees;
    private final Occasion occasion;
    private final Machine machine;
    private final long[] slots;
    private final MemoryMap memory;
    private final Hardware hardware;
    private final int shift;

    private final MutableIntIntMap initial = IntIntMaps.mutable.empty();
    private final MutableIntIntMap current = IntIntMaps.mutable.empty();
    private final MutableIntSet ownReads = IntSets.mutable.empty();
    private final MutableList<Excursion> excursions = Lists.mutable.empty();
    /** For each variable, the instruction that has last stored it, unless it has been read since. */
    private final MutableIntIntMap unread = IntIntMaps.mutable.empty();

    private final BitSet flagValues = new BitSet();
    private long[] onEntry = new long[0];
    private @Nullable Behaviour running;
    private @Nullable Away away;
    private int own = -1;
    private int floor;
    private int lastVariable = -1;
    private int instructions;
    private boolean spoilt;

    /** An excursion that is going on. It ends at {@code resume}, with SP no lower than it was. */
    private record Away(
            Excursion excursion, int resume, int sp, long cycles, ImmutableLongList before, MutableIntSet touched) {}

    private Taping(Territory territory, Conduct conduct, IntSet optionalCallees, Occasion occasion) {
        this.territory = territory;
        this.conduct = conduct;
        this.optionalCallees = optionalCallees;
        this.occasion = occasion;
        machine = occasion.machine();
        slots = machine.slots();
        memory = occasion.harness().trial().memory();
        hardware = new Hardware(territory.program().platform());
        shift = occasion.harness().entry() - territory.entry();
    }

    /** It adds what it sees to the {@code conduct}. If that has gained an opaque instruction, what it has taken down is of no use. */
    static Optional<Taping> of(Territory territory, Conduct conduct, IntSet optionalCallees, Occasion occasion) {
        Taping taping = new Taping(territory, conduct, optionalCallees, occasion);
        try {
            return Optional.of(taping).filter(unused -> occasion.run(taping) && !taping.spoilt);
        } catch (AbandonedCaseException e) {
            return Optional.empty();
        }
    }

    /** What sets this call apart: each value that an instruction has given a flag, on the way to the last instruction. */
    IntList marks() {
        return IntLists.mutable.withAll(flagValues.stream().map(each -> each * territory.size() + own));
    }

    int instructions() {
        return instructions;
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour behaviour) {
        if (!machine.isInRoutine()) {
            return;
        }
        if (instructions++ == 0) {
            begin();
        } else if (instructions > MOST_INSTRUCTIONS) {
            throw new AbandonedCaseException();
        }
        running = behaviour;
        int number = machine.bankAt(address) == memory.initialBank(address) ? territory.numberAt(address - shift) : -1;
        if (away != null) {
            if (number >= 0 && !(number == own && territory.opcode(own).control() == Opcode.Control.REPEAT)) {
                conduct.entered.set(number);
            }
        } else if (number < 0) {
            // It has run off its end, or returned to an address of its own choice.
            conduct.opaque.set(own);
            throw new AbandonedCaseException();
        } else {
            own = number;
            if (conduct.opaque.get(own)) {
                leave(
                        Excursion.keyOf(own),
                        sp(),
                        own + 1 < territory.size() ? territory.get(own).nextAddress() + shift : -1);
            }
        }
    }

    @Override
    public void interrupted(int resumeAt) {
        spoilt |= away == null && machine.isInRoutine();
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        boolean isMemory = kind == Access.Kind.LOAD || kind == Access.Kind.STORE;
        if (!machine.isInRoutine() || (!isMemory && kind != Access.Kind.IN && kind != Access.Kind.OUT)) {
            return;
        }
        if (kind == Access.Kind.STORE && (memory.has(address, MemoryMap.MAPPER) || hardware.switchesRam(address))) {
            mark(conduct.ordering);
        } else if (!isMemory || hardware.isRegister(address) || memory.noiseSource(address) > 0) {
            mark(conduct.hardware);
        } else if (away == null) {
            ownAccess(kind == Access.Kind.STORE, address, value);
        } else {
            awayAccess(away, kind == Access.Kind.STORE, address, value);
        }
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        if (!machine.isInRoutine()) {
            return;
        }
        floor = onEntry[Register.SP.slot()] - sp() < DEEPEST ? Math.min(floor, sp()) : floor;
        if (address - shift == territory.get(own).position()) {
            (taken ? conduct.taken : conduct.notTaken).set(own);
            long changes = territory.opcode(own).traffic().changes();
            for (int i = 0; i < TESTED.size(); i++) {
                if ((changes & Traffic.bit(TESTED.get(i))) != 0) {
                    flagValues.set(2 * (own * TESTED.size() + i)
                            + (int) slots[TESTED.get(i).slot()]);
                }
            }
        }
        if (away != null) {
            Behaviour behaviour = requireNonNull(running);
            Traffic traffic = TRAFFIC.computeIfAbsent(
                    behaviour.arm(taken), arm -> new Traffic(behaviour.condition(), arm.block()));
            Excursion excursion = away.excursion();
            excursion.uses |= traffic.uses() & ~excursion.changes & ~Traffic.bit(Register.SP);
            excursion.changes |= traffic.changes() & ~Traffic.bit(Register.SP);
            excursion.returns = next == occasion.harness().trial().returnAddress();
            if (excursion.returns
                    || (next == away.resume()
                            && (sp() >= away.sp()
                                    || address - shift == territory.get(own).position()))) {
                comeBack(away);
            }
        } else if (taken && territory.leadsOutside(own)) {
            boolean isCall = territory.opcode(own).control() == Opcode.Control.CALL;
            leave(
                    territory.get(own).targets().getFirst(),
                    sp() + (isCall ? 2 : 0),
                    isCall ? territory.get(own).nextAddress() + shift : -1);
        }
    }

    private void begin() {
        onEntry = Arrays.copyOf(slots, Register.SLOTS);
        floor = sp();
        if (occasion.isRoomy()) {
            machine.forEachWritten(cell -> initial.put(cell, machine.load(cell)));
        }
    }

    private void leave(int key, int sp, int resume) {
        away = new Away(
                new Excursion(key, optionalCallees.contains(key) && resume >= 0),
                resume,
                sp,
                machine.cycles(),
                LongLists.immutable.of(Arrays.copyOf(slots, Traffic.SLOTS)),
                IntSets.mutable.empty());
    }

    private void comeBack(Away from) {
        Excursion excursion = from.excursion();
        excursion.after = Arrays.copyOf(slots, Register.SLOTS);
        excursion.computed = Traffic.select(
                excursion.changes, slot -> slots[slot] != from.before().get(slot));
        excursion.spChange = sp() - from.sp();
        excursion.cycles = machine.cycles() - from.cycles();
        // Only what uses its caller's stack, or is itself the routine's instruction, minds where SP is.
        boolean mindsSp = excursion.key < 0
                || from.touched()
                        .anySatisfy(cell -> cell >= from.sp() && cell < onEntry[Register.SP.slot()] + ARGUMENTS);
        excursion.uses |= mindsSp ? Traffic.bit(Register.SP) : 0;
        excursions.add(excursion);
        lastVariable = -1;
        away = null;
    }

    private void mark(BitSet kind) {
        kind.set(own);
        if (away == null) {
            conduct.opaque.set(own);
        }
    }

    private void ownAccess(boolean isStore, int address, int value) {
        spoilt |= territory.span().contains(address - shift);
        boolean isVariable = Math.abs(address - sp()) > ARGUMENTS;
        if (isVariable && (occasion.isShared(address) || (isStore && isGuard(address)))) {
            conduct.ordering.set(own);
        }
        if (isVariable) {
            unread.put(address, isStore ? own : -1);
            lastVariable = address;
        }
        if (isStore ? memory.has(machine.cell(address), MemoryMap.ROM) : current.getIfAbsent(address, value) != value) {
            conduct.opaque.set(own);
        }
        if (!isStore && !current.containsKey(address)) {
            initial.put(address, value);
            ownReads.add(address);
        }
        current.put(address, value);
    }

    /** Whether a store undoes another that nothing here has read, around some other access. Only an interrupt could tell, so it is for one. */
    private boolean isGuard(int address) {
        int earlier = unread.getIfAbsent(address, -1);
        return !occasion.isRoomy() && earlier >= 0 && earlier != own && lastVariable != address;
    }

    private void awayAccess(Away during, boolean isStore, int address, int value) {
        Excursion excursion = during.excursion();
        boolean isCalleesStack = excursion.key >= 0 && address < during.sp() && address >= sp() - 2;
        if (isCalleesStack || memory.has(machine.cell(address), MemoryMap.ROM)) {
            return;
        }
        if (during.touched().add(address) && !isStore) {
            excursion.reads.add(address);
        }
        if (isStore) {
            excursion.written.add(address);
            excursion.values.add(value);
            current.put(address, value);
        } else if (!current.containsKey(address)) {
            initial.put(address, value);
            current.put(address, value);
        }
    }

    private int sp() {
        return (int) slots[Register.SP.slot()];
    }

    /** The occasion's machine must not have run anything since. */
    Recording recording() {
        int[] care = new int[Traffic.SLOTS];
        Traffic.slots(Traffic.TRACKED)
                .forEach(slot -> care[slot] = slot == Register.SP.slot() ? -1 : occasion.care(Register.values()[slot]));
        IntSet writable = ownReads.select(cell -> occasion.isRoomy() && memory.isPlainlyWritable(cell));
        MutableIntIntMap cellCare = IntIntMaps.mutable.empty();
        // Asking takes as long as judging the whole result, and a large result has few bytes to spare.
        if (current.size() < Recording.MOST_CELLS_ASKED) {
            current.keySet()
                    .select(cell -> !ownReads.contains(cell) || memory.isPlainlyWritable(cell))
                    .each(cell -> cellCare.put(cell, occasion.care(cell)));
        }
        boolean hasSpareStack = occasion.isRoomy()
                && floor >= 2
                && memory.isPlainlyWritable(floor - 2)
                && onEntry[Register.SP.slot()] - floor + 2
                        <= occasion.harness().linked().allowance();
        return new Recording(
                occasion.harness(),
                onEntry,
                initial,
                excursions.toImmutable(),
                hasSpareStack ? floor - 2 : floor,
                new Recording.Ending(Arrays.copyOf(slots, Register.SLOTS), machine.cycles(), care, cellCare, writable));
    }
}
