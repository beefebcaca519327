package org.z80check.emulator.machine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.isa.Register;

/**
 * The state of one case, on one thread. A memory cell holds its byte under the epoch of the case that wrote it, so a
 * new case turns all RAM back into garbage without touching it.
 */
public final class Machine {
    /** The origin of what a set-up routine does, and of the loads that fetch an instruction. */
    public static final int UNCHECKED = -1;

    /** The origin of an access that sets a case up or judges it. */
    public static final int HARNESS = -2;

    private static final int EPOCH_STEP = 0x100;
    private static final int PERMANENT = 0x7FFFFF00;
    private static final ImmutableIntIntMap NO_PINS = IntIntMaps.immutable.empty();

    private int[] cells = new int[0];
    private final MutableIntList overwritten = IntLists.mutable.empty();
    private final Watch watch = new Watch(this);
    private final int[] noiseReads = new int[Garbage.NOISE_SOURCES];
    private final long[] slots;
    private long[] scratch = new long[256];
    private MemoryMap memory;
    private ImmutableIntList banks = Banking.AS_ON_ENTRY;
    private ImmutableIntIntMap pins = NO_PINS;
    private @Nullable IntConsumer garbageListener;
    private @Nullable IntUnaryOperator lender;
    private BooleanSupplier ending = () -> false;
    private boolean dirty;
    private boolean inRoutine;
    private boolean inHandler;
    private int epoch;
    private long seed;

    private long cycles;
    private long setUpCycles;

    public Machine(MemoryMap memory, int slotCount) {
        this.memory = memory;
        slots = new long[slotCount];
        reload();
    }

    /** Changes to another layout's memory. */
    public void use(MemoryMap other) {
        if (!memory.equals(other)) {
            memory = other;
            reload();
        }
    }

    /** Starts a case. Slots keep their values. */
    public void begin(long caseSeed) {
        seed = caseSeed;
        noiseReads[0] = 0;
        inRoutine = false;
        epoch += EPOCH_STEP;
        if (dirty || epoch == PERMANENT) {
            tidy();
        }
    }

    /** Fixes some garbage for the case that has just begun, and reports each key that it reads. */
    public void pin(ImmutableIntIntMap values, @Nullable IntConsumer listener) {
        pins = values;
        garbageListener = listener;
        dirty = true;
    }

    /** From now on, takes the garbage for each key from elsewhere, so that two machines can share it. Null ends that. */
    public void borrowGarbage(@Nullable IntUnaryOperator source) {
        lender = source;
    }

    public int garbage(int key) {
        if (lender != null) {
            return lender.applyAsInt(key);
        }
        if (!dirty) {
            return Garbage.value(seed, key);
        }
        if (garbageListener != null) {
            garbageListener.accept(key);
        }
        return pins.getIfAbsent(key, Garbage.value(seed, key));
    }

    /** Has the interpreter throw {@link AbandonedCaseException} from a very long case, once the run is ending. */
    public void abandonLongCasesWhen(BooleanSupplier runIsEnding) {
        ending = runIsEnding;
    }

    public boolean isRunEnding() {
        return ending.getAsBoolean();
    }

    /** How many values it has read that are new at each read. */
    int noiseReads() {
        return Arrays.stream(noiseReads).sum();
    }

    public int noise(int source) {
        dirty |= source > 0;
        return garbage(Garbage.noise(source, noiseReads[source]++));
    }

    /** A look at memory that no monitor hears of. */
    public int load(int address) {
        int switched = memory.switchedByte(address, banks);
        if (switched >= 0) {
            return switched;
        }
        int at = cell(address);
        return cells[at] >= epoch ? cells[at] & 0xFF : garbage(Garbage.ofCell(at));
    }

    /** Makes a cell that this case has written garbage again. */
    public void forget(int cell) {
        cells[cell] = 0;
    }

    /** The cell that an address stands for now. */
    public int cell(int address) {
        return memory.cell(address, banks);
    }

    public int read(int address, int origin) {
        int source = memory.noiseSource(address);
        int value = source > 0 ? noise(source) : load(address);
        watch.raise(Event.LOAD, address, value, origin);
        return value;
    }

    public void store(int address, int value, int origin) {
        int at = cell(address);
        watch.raise(Event.STORE, address, value, origin);
        if (memory.has(address, MemoryMap.MAPPER)) {
            banks = memory.banking().after(banks, address, value);
            dirty = true;
        }
        if (!memory.has(at, MemoryMap.ROM)) {
            if (cells[at] >= PERMANENT) {
                overwritten.add(at);
                dirty = true;
            }
            cells[at] = epoch | value;
        }
    }

    /** A store by compiled code. The case must start again if it would change the {@code compiled} bytes, or switches banks that it was not compiled to. */
    public boolean storeUnlessCompiled(int address, int value, int origin, BitSet compiled) {
        int at = memory.canonical(address);
        if (compiled.get(at) && !memory.has(at, MemoryMap.ROM)) {
            return false;
        }
        store(address, value, origin);
        return banks.isEmpty() || memory.maySwitch();
    }

    /** A port is known by the low byte of its address. */
    public int in(int port, int origin) {
        int cell = MemoryMap.PORTS_IN + (port & 0xFF);
        int value = memory.has(cell, MemoryMap.INPUT) ? cells[cell] & 0xFF : noise(memory.noiseSource(cell));
        watch.raise(Event.IN, cell, value, origin);
        return value;
    }

    public void out(int port, int value, int origin) {
        int cell = MemoryMap.PORTS_OUT + (port & 0xFF);
        watch.raise(Event.OUT, cell, value, origin);
        cells[cell] = epoch | value;
    }

    /** For compiled code, which otherwise keeps the cycles to itself. */
    public void fetch(int address, long cyclesSoFar, int origin) {
        cycles = cyclesSoFar;
        watch.raise(Event.FETCH, address, 0, origin);
    }

    public void returnTo(int address, int origin) {
        watch.raise(Event.RETURN, address, 0, origin);
    }

    int region(int address) {
        return memory.region(address, banks, cells[cell(address)] >= epoch);
    }

    /** Whether the interpreter has got past any set-up routine, in this case. */
    public boolean isInRoutine() {
        return inRoutine;
    }

    /** Whether the interpreter is running an interrupt's handler. */
    public boolean isInHandler() {
        return inHandler;
    }

    void setInHandler(boolean now) {
        inHandler = now;
    }

    void enter(Trial.Call call) {
        inHandler = false;
        inRoutine = call.checked();
        cycles = 0;
        slots[Register.PC.slot()] = call.entry();
    }

    /** The bank in each window, or none if no bank has been switched. */
    public ImmutableIntList banks() {
        return banks;
    }

    public int bankAt(int address) {
        return memory.banking().bankAt(banks, address);
    }

    public Watch watch() {
        return watch;
    }

    /** The bytes of the program that this case has written. */
    public IntList overwritten() {
        return overwritten;
    }

    /** The T-states of the last call. */
    public long cycles() {
        return cycles;
    }

    public void setCycles(long used) {
        cycles = used;
    }

    /** The T-states of the last set-up call that compiled code saw return. */
    public long setUpCycles() {
        return setUpCycles;
    }

    /** Takes the last call for the set-up. */
    public void endSetUp() {
        setUpCycles = cycles;
    }

    public MemoryMap memory() {
        return memory;
    }

    public long[] slots() {
        return slots;
    }

    public long[] scratch(int length) {
        if (scratch.length < length) {
            scratch = new long[length];
        }
        return scratch;
    }

    /** For compiled code: a cell below {@link #epoch} needs {@link #load}. */
    public int[] cells() {
        return cells;
    }

    public int epoch() {
        return epoch;
    }

    public byte[] attributes() {
        return memory.attributes();
    }

    /** The next case must not see what this one has left. */
    void markDirty() {
        dirty = true;
    }

    private void tidy() {
        overwritten.forEach(at -> cells[at] = PERMANENT | memory.value(at));
        overwritten.clear();
        watch.clear();
        banks = Banking.AS_ON_ENTRY;
        Arrays.fill(noiseReads, 0);
        pins = NO_PINS;
        garbageListener = null;
        dirty = false;
        if (epoch == PERMANENT) {
            reload();
        }
    }

    private void reload() {
        if (cells.length == memory.size()) {
            Arrays.fill(cells, 0);
        } else {
            cells = new int[memory.size()];
        }
        memory.forEachGiven(at -> cells[at] = PERMANENT | memory.value(at));
        overwritten.clear();
        epoch = EPOCH_STEP;
    }

    /** The cells of plain memory that this case has written. */
    public void forEachWritten(IntConsumer action) {
        for (int cell = 0; cell < MemoryMap.PORTS_IN; cell++) {
            if ((cells[cell] & -EPOCH_STEP) == epoch) {
                action.accept(cell);
            }
        }
    }
}
