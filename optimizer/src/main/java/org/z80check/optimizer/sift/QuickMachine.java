package org.z80check.optimizer.sift;

import java.util.Arrays;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Traffic;

/** Runs code as it stands in a list of lines, with no addresses, banks or rules. One thread may use it. */
public final class QuickMachine implements Bus {
    /** The ways out of some code, beside its jumps. */
    public static final Label END = Label.fresh();

    public static final Label RETURN = Label.fresh();
    /** The errors of a run that cannot be judged. */
    public static final int FAULT = 24;

    private static final int WRONG_WAY = 6;
    private static final int WRONG_FLAG = 2;
    private static final int SP = Register.SP.slot();
    private static final int PC = Register.PC.slot();
    private static final int OPERAND = Register.OPERAND0.slot();
    private static final int TICKS = Register.TICKS.slot();
    private static final int EPOCH_STEP = 0x100;
    /** How far below its floor an address is still taken for the stack's. */
    private static final int UNDER_STACK = 8;

    private static final long SPARE_CYCLES = 100;

    private final long[] slots = new long[Register.SLOTS];
    private final int[] cells = new int[0x10000];
    private final MutableIntList written = IntLists.mutable.empty();
    private Instruction[] instructions = new Instruction[0];
    private int[] targets = new int[0];
    private int[] lineNumbers = new int[0];
    private int count;
    private long changed;
    private Situation start = new Situation(
            slots,
            new int[0],
            IntIntMaps.immutable.empty(),
            cell -> 0,
            new Situation.Script(Lists.immutable.empty()),
            0,
            0);
    private Label exit = END;
    private @Nullable Listener listener;
    private boolean learning;
    private boolean faulted;
    private int epoch;
    private int cursor;
    private int offStack;
    private long cycles;
    private long work;
    private long runs;

    /** Hears of a run. */
    interface Listener {
        void before(int line);

        void access(int cell, boolean isStore);

        void excursion(Excursion excursion);
    }

    /** Takes the code for the runs that follow. */
    public void load(Code code) {
        if (instructions.length < code.size()) {
            instructions = new Instruction[2 * code.size()];
            targets = new int[instructions.length];
            lineNumbers = new int[instructions.length];
        }
        count = 0;
        changed = 0;
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i) instanceof Instruction instruction) {
                boolean isReplayed = instruction.opaque()
                        || (instruction.target() != null && instruction.target().isOutside());
                changed |= isReplayed
                        ? Traffic.TRACKED
                        : instruction.opcode().traffic().changes();
                lineNumbers[count] = i;
                instructions[count++] = instruction;
            }
        }
        for (int i = 0; i < count; i++) {
            int line = instructions[i].target() == null ? -1 : code.indexOf(instructions[i].target());
            targets[i] = line < 0 ? -1 : -1 - Arrays.binarySearch(lineNumbers, 0, count, line);
        }
        work += 4 + code.size();
    }

    /** Runs an example, and tells about how many bits come out wrong. */
    public int errors(Example example) {
        if (!run(example.start, 2 * example.cycles + SPARE_CYCLES)) {
            return FAULT;
        }
        int errors = exit.equals(example.exit)
                        && (!exit.equals(RETURN) || slots[PC] == example.registers[PC])
                        && cursor() == example.cursor
                ? 0
                : WRONG_WAY;
        for (long rest = (example.cared & changed) | example.altered; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            errors += Long.bitCount((slots[slot] ^ example.registers[slot]) & example.care[slot])
                    * ((Traffic.FLAGS >> slot & 1) == 0 ? 1 : WRONG_FLAG);
        }
        int strays = offStack;
        for (int i = 0; i < example.cells.length; i++) {
            int cell = example.cells[i];
            strays -= cells[cell] >= epoch && !isStack(cell) ? 1 : 0;
            errors += Integer.bitCount((peek(cell) ^ example.values[i]) & example.cellCare[i]);
        }
        work += example.cells.length;
        return errors + WRONG_WAY * strays;
    }

    /** The registers that the last run of an example left wrong. */
    public long wrongRegisters(Example example) {
        long wrong = 0;
        for (long rest = example.cared; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            wrong |= ((slots[slot] ^ example.registers[slot]) & example.care[slot]) == 0 ? 0 : 1L << slot;
        }
        return wrong;
    }

    public boolean hasWrongMemory(Example example) {
        for (int i = 0; i < example.cells.length; i++) {
            if (((peek(example.cells[i]) ^ example.values[i]) & example.cellCare[i]) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Of some registers and of the memory that the last run wrote. */
    public long digest(long registers) {
        long digest = faulted ? 1 : 0;
        for (long rest = registers; rest != 0; rest &= rest - 1) {
            digest = digest * 0x10001 + Garbage.mix(digest) + slots[Long.numberOfTrailingZeros(rest)];
        }
        for (int i = 0; i < written.size(); i++) {
            digest += Garbage.mix(written.get(i) << Byte.SIZE | peek(written.get(i)));
        }
        return digest;
    }

    /** Of the last run. */
    public long cycles() {
        return cycles;
    }

    /** All that it has done, in about an instruction's time. Searches count this and not the clock, so that they repeat. */
    public long work() {
        return work;
    }

    public long runs() {
        return runs;
    }

    public void charge(long more) {
        work += more;
    }

    /** Runs the original, whose excursions show what others must give them. */
    boolean learn(Situation from, long mostCycles) {
        learning = true;
        boolean ended = run(from, mostCycles) && exit.equals(RETURN) && cursor() == from.script.digests.length;
        learning = false;
        return ended;
    }

    void trace(Example example, Listener hears) {
        listener = hears;
        errors(example);
        listener = null;
    }

    /** It tells whether the code came to an end with no fault. */
    boolean run(Situation from, long mostCycles) {
        begin(from);
        int index = 0;
        while (index >= 0 && index < count && !faulted) {
            if (listener != null) {
                listener.before(lineNumbers[index]);
            }
            index = step(index);
            faulted |= cycles > mostCycles;
            work++;
        }
        return !faulted;
    }

    private void begin(Situation from) {
        start = from;
        System.arraycopy(from.registers, 0, slots, 0, Traffic.SLOTS);
        if (epoch > Integer.MAX_VALUE / 2) {
            Arrays.fill(cells, 0);
            epoch = 0;
        }
        epoch += EPOCH_STEP;
        written.clear();
        offStack = 0;
        cursor = from.cursor;
        cycles = 0;
        faulted = false;
        exit = END;
        work += 3;
        runs++;
    }

    /** It gives the next instruction's index, or -1 on leaving. */
    private int step(int index) {
        Instruction instruction = instructions[index];
        if (instruction.opaque()) {
            return replay(Excursion.keyOf(instruction.origin())) ? leave(RETURN) : index + 1;
        }
        Opcode opcode = instruction.opcode();
        int value = instruction.first().value(start.names);
        slots[OPERAND] = value & 0xFF;
        slots[OPERAND + 1] =
                (opcode.values().size() > 1 ? instruction.second().value(start.names) : value >> Byte.SIZE) & 0xFF;
        opcode.compiled().run(this, slots);
        cycles += slots[TICKS];
        return slots[PC] == opcode.size() ? index + 1 : transfer(index, instruction);
    }

    private int transfer(int index, Instruction instruction) {
        Label target = instruction.target();
        if (target == null) {
            return instruction.is(Opcode.Control.REPEAT) ? index : leave(RETURN);
        } else if (!target.isOutside()) {
            return targets[index] >= 0 ? targets[index] : leave(target);
        }
        boolean isCall = instruction.is(Opcode.Control.CALL);
        slots[SP] += isCall ? 2 : 0;
        if (replay(target.address())) {
            return leave(RETURN);
        }
        if (isCall) {
            return index + 1;
        }
        // A jump in place of a call: the callee's return is the routine's.
        slots[PC] = read(Access.Kind.LOAD, (int) slots[SP])
                | read(Access.Kind.LOAD, (int) (slots[SP] + 1) & 0xFFFF) << Byte.SIZE;
        slots[SP] = slots[SP] + 2 & 0xFFFF;
        return leave(RETURN);
    }

    private int leave(Label by) {
        exit = by;
        return -1;
    }

    /** It tells whether that has ended the routine. */
    private boolean replay(int key) {
        ImmutableList<Excursion> excursions = start.script.excursions;
        while (cursor < excursions.size() && excursions.get(cursor).optional && excursions.get(cursor).key != key) {
            cursor++;
        }
        if (cursor == excursions.size() || excursions.get(cursor).key != key) {
            faulted = true;
            return true;
        }
        Excursion excursion = excursions.get(cursor);
        long digest = 0;
        for (long rest = excursion.uses; rest != 0; rest &= rest - 1) {
            digest = Garbage.mix(digest + slots[Long.numberOfTrailingZeros(rest)] + 1);
        }
        for (int i = 0; i < excursion.reads.size(); i++) {
            digest = Garbage.mix(digest + peek(excursion.reads.get(i)) + 1);
        }
        if (learning) {
            start.script.digests[cursor] = digest;
        }
        faulted |= digest != start.script.digests[cursor++];
        for (long rest = excursion.changes; rest != 0; rest &= rest - 1) {
            slots[Long.numberOfTrailingZeros(rest)] = excursion.after[Long.numberOfTrailingZeros(rest)];
        }
        slots[SP] = slots[SP] + excursion.spChange & 0xFFFF;
        slots[PC] = excursion.after[PC];
        for (int i = 0; i < excursion.written.size(); i++) {
            store(excursion.written.get(i), excursion.values.get(i));
        }
        if (listener != null) {
            listener.excursion(excursion);
        }
        cycles += excursion.cycles;
        work += 4 + excursion.reads.size() + excursion.written.size();
        return excursion.returns;
    }

    @Override
    public int read(Access.Kind kind, int address) {
        int value = peek(address);
        // An interrupt overwrites what lies below SP.
        faulted |= value == Situation.BARRED
                || (address < slots[SP] && address >= start.floor - UNDER_STACK && address < start.sp());
        if (listener != null) {
            listener.access(address, false);
        }
        return value & 0xFF;
    }

    @Override
    public void write(Access.Kind kind, int address, int value) {
        store(address, value);
        if (listener != null) {
            listener.access(address, true);
        }
    }

    private void store(int cell, int value) {
        if (cells[cell] < epoch) {
            written.add(cell);
            offStack += isStack(cell) ? 0 : 1;
        }
        cells[cell] = epoch | value;
    }

    private boolean isStack(int cell) {
        return cell >= start.floor && cell < start.sp();
    }

    int peek(int cell) {
        return cells[cell] >= epoch ? cells[cell] & 0xFF : start.read(cell);
    }

    /** Where the run has got to. */
    Situation now() {
        MutableIntIntMap known = IntIntMaps.mutable.empty();
        written.each(cell -> known.put(cell, peek(cell)));
        return new Situation(registers(), start.names, known, start::read, start.script, cursor, start.floor);
    }

    Situation start() {
        return start;
    }

    Label exit() {
        return exit;
    }

    int cursor() {
        return start.script.nextNeeded(cursor);
    }

    long[] registers() {
        return slots.clone();
    }

    IntList written() {
        return written;
    }
}
