package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Banking;

/** The machine on one path, or on several that have joined. PC is always a number. */
final class State {
    /** A call that has not returned: the rank of its instruction, and SP just after it. */
    record Frame(int rank, long sp) {}

    Guard guard = Guard.ALWAYS;
    /** The last guard that was found possible. */
    Guard feasible = Guard.ALWAYS;

    int pc;
    int noiseReads;
    int backwardJumps;

    /** Whether it has just jumped back to the head of a loop. A fork has not. */
    boolean hasGoneRound;

    /** Whether the interludes before the instruction at PC are behind it. */
    boolean pastInterludes;

    /** How often it has branched on anything but the screen since it was last found possible. Only {@link Waits} keeps this. */
    int tests;

    ImmutableList<Frame> frames = Lists.immutable.empty();
    /** The bank in each window, or none if no bank has been switched. */
    ImmutableIntList banks = Banking.AS_ON_ENTRY;
    /** Expressions that this path has fixed, for its next instruction. */
    ImmutableMap<Expr, Long> assumed = Maps.immutable.empty();

    private final @Nullable Expr[] registers;
    private final MutableIntObjectMap<Expr> slots;
    private final Cells written;
    Elapsed elapsed = Elapsed.NONE;
    ImmutableList<PointerStore> stores = Lists.immutable.empty();

    /** How it came to PC, or null before its first instruction. */
    OpenRun.@Nullable Way way;

    State() {
        this(new Expr[Register.SLOTS], IntObjectMaps.mutable.empty(), new Cells());
    }

    private State(@Nullable Expr[] registers, MutableIntObjectMap<Expr> slots, Cells written) {
        this.registers = registers;
        this.slots = slots;
        this.written = written;
    }

    State fork(Expr condition) {
        State copy = new State(registers.clone(), IntObjectMaps.mutable.withAll(slots), written.copy());
        copy.guard = guard.and(condition);
        copy.feasible = feasible;
        copy.pc = pc;
        copy.noiseReads = noiseReads;
        copy.backwardJumps = backwardJumps;
        copy.pastInterludes = pastInterludes;
        copy.tests = tests;
        copy.frames = frames;
        copy.banks = banks;
        copy.assumed = assumed;
        copy.elapsed = elapsed;
        copy.stores = stores;
        copy.way = way;
        return copy;
    }

    /**
     * Takes in a path that is at the same point, with a choice for each of some cells. One that is {@code lasting} is by the whole guard,
     * so it stays right whichever paths join later.
     */
    void join(State other, IntList cells, boolean lasting, SymbolicBus.World world) {
        Guard.Joined joined = guard.or(other.guard);
        Expr first = joined.first();
        Expr mine = lasting ? guard.holds() : first;
        guard = joined.guard();
        for (int i = 0; i < registers.length; i++) {
            Expr own = registers[i];
            Expr theirs = other.registers[i];
            registers[i] = own == null ? theirs : theirs == null ? own : first.select(own, theirs);
        }
        other.slots.forEachKeyValue((slot, theirs) ->
                slots.put(slot, first.select(slots.getIfAbsent(slot, () -> theirs), theirs)));
        cells.each(cell -> written.put(cell, mine.select(cell(cell, world), other.cell(cell, world))));
        elapsed = elapsed.or(first, other.elapsed);
        stores = PointerStore.join(first, stores, other.stores);
        backwardJumps = Math.max(backwardJumps, other.backwardJumps);
        pastInterludes &= other.pastInterludes;
        tests = Math.max(tests, other.tests);
        assumed = Maps.immutable.empty();
    }

    Expr cell(int cell, SymbolicBus.World world) {
        Expr value = written.get(cell);
        return value == null ? world.unwritten(cell, stores) : value;
    }

    Cells cells() {
        return written;
    }

    @Nullable
    Expr slot(int index) {
        return index < registers.length ? registers[index] : slots.get(index);
    }

    Expr get(Register register) {
        return requireNonNull(registers[register.slot()]);
    }

    void set(Variable slot, Expr value) {
        if (slot.slot() < registers.length) {
            registers[slot.slot()] = value;
        } else {
            slots.put(slot.slot(), value);
        }
    }

    @Nullable
    Expr written(int cell) {
        return written.get(cell);
    }

    IntSet written() {
        return written.differences(new Cells()).toSet();
    }

    void write(int cell, Expr value) {
        written.put(cell, value);
    }

    Expr cycles() {
        return elapsed.total();
    }
}
