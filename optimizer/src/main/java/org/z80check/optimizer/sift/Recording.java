package org.z80check.optimizer.sift;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.IntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.fuzz.Dice;
import org.z80check.kernel.problem.Harness;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Operands;
import org.z80check.optimizer.code.Traffic;

/** One call of the original, from which examples are made. */
public final class Recording {
    static final int MOST_CELLS_ASKED = 64;
    /** So far around an address, its variable or table is taken to reach. */
    private static final int BELOW = 8;

    private static final int ABOVE = 0x120;

    private static final int ARGUMENTS = 0x20;

    private final Harness harness;
    private final long[] registers;
    private final IntIntMap known;
    private final ImmutableList<Excursion> excursions;
    private final int floor;

    private final Ending ending;

    /** How the call ended, and what matters of that. */
    static final class Ending {
        private final long[] registers;
        private final long cycles;
        private final int[] care;
        private final IntIntMap cellCare;
        private final IntSet writable;

        Ending(long[] registers, long cycles, int[] care, IntIntMap cellCare, IntSet writable) {
            this.registers = registers;
            this.cycles = cycles;
            this.care = care;
            this.cellCare = cellCare;
            this.writable = writable;
        }
    }

    Recording(
            Harness harness,
            long[] registers,
            IntIntMap known,
            ImmutableList<Excursion> excursions,
            int floor,
            Ending ending) {
        this.harness = harness;
        this.registers = registers;
        this.known = known;
        this.excursions = excursions;
        this.floor = floor;
        this.ending = ending;
    }

    /** Nothing, if the lines do not do what the interpreter did, as when they rely on an undocumented flag. */
    public Optional<Example> example(QuickMachine machine, Code original, Operands operands) {
        return learn(
                        machine,
                        original,
                        values(operands),
                        0,
                        new Situation.Script(excursions),
                        known,
                        cell -> Situation.BARRED,
                        cell -> cell)
                .filter(example -> Traffic.slots(example.cared)
                        .allMatch(slot ->
                                ((example.registers[slot] ^ ending.registers[slot]) & example.care[slot]) == 0));
    }

    /**
     * The same call in a program whose variables have moved apart and whose constants have other values, where the original says
     * what is right. No variant that relies on a page, or on what happens to be next to what, gets past a few of these.
     */
    public Optional<Example> moved(
            QuickMachine machine, Code original, Operands operands, Displacement displacement, Dice dice) {
        int[] before = values(operands);
        int[] values = displacement.of(before, floor, dice);
        MutableIntIntMap cells = IntIntMaps.mutable.withAll(known);
        int[] moved = IntStream.range(0, values.length)
                .filter(i -> displacement.isAddress(i) && values[i] != before[i])
                .toArray();
        // A cell goes with the nearest name at or below it.
        known.forEachKeyValue((cell, value) -> {
            int start = IntStream.range(0, before.length)
                    .filter(displacement::isAddress)
                    .map(i -> before[i])
                    .filter(at -> at <= cell && cell < at + ABOVE)
                    .max()
                    .orElse(-1);
            IntStream.of(moved)
                    .filter(i -> before[i] == start)
                    .forEach(i -> cells.put(cell + values[i] - start & 0xFFFF, value));
        });
        int sink = displacement.ofStack(sp(), dice);
        int stackSink = sink > 0 && moveStack(cells, sink) ? sink : 0;
        boolean varies = displacement.variesData() && dice.below(2) == 0;
        if (varies) {
            cells.keySet()
                    .toSortedList()
                    .select(cell -> Math.abs(cell - floor) > 2 * ABOVE && dice.below(2) == 0)
                    .each(cell -> cells.put(cell, dice.below(0x100)));
        } else if (Arrays.equals(values, before) && stackSink == 0) {
            return Optional.empty();
        }
        Situation.Script script =
                new Situation.Script(varies ? excursions.collect(each -> each.withOtherResults(dice)) : excursions);
        // The original may now read other cells, and a variant may read just those.
        IntUnaryOperator home = cell -> IntStream.of(moved)
                .filter(i -> cell >= values[i] - BELOW && cell < values[i] + ABOVE)
                .map(i -> cell + before[i] - values[i] & 0xFFFF)
                .findFirst()
                .orElse(cell >= floor - stackSink && cell < sp() + ARGUMENTS - stackSink ? cell + stackSink : cell);
        return learn(
                        machine,
                        original,
                        values,
                        stackSink,
                        script,
                        cells,
                        cell -> cells.getIfAbsentPut(
                                cell, known.getIfAbsent(home.applyAsInt(cell), unread(home.applyAsInt(cell)))),
                        home)
                .flatMap(unused ->
                        learn(machine, original, values, stackSink, script, cells, cell -> Situation.BARRED, home));
    }

    private Optional<Example> learn(
            QuickMachine machine,
            Code original,
            int[] names,
            int stackSink,
            Situation.Script script,
            IntIntMap cells,
            IntUnaryOperator elsewhere,
            IntUnaryOperator home) {
        machine.load(original);
        long[] start = registers.clone();
        start[Register.SP.slot()] -= stackSink;
        if (!machine.learn(
                new Situation(start, names, cells, elsewhere, script, 0, floor - stackSink),
                4 * ending.cycles + 1000)) {
            return Optional.empty();
        }
        MutableIntSet writable = cells.keySet().select(cell -> ending.writable.contains(home.applyAsInt(cell)));
        return Optional.of(new Example(
                machine, ending.care, cell -> ending.cellCare.getIfAbsent(home.applyAsInt(cell), 0xFF), writable));
    }

    /** Takes the return address and the arguments down by so many bytes, if no variable is in the way. */
    private boolean moveStack(MutableIntIntMap cells, int sink) {
        if (floor < sink || known.keySet().anySatisfy(cell -> cell >= floor - sink && cell < floor)) {
            return false;
        }
        IntList frame = known.keySet()
                .select(cell -> cell >= sp() && cell < sp() + ARGUMENTS)
                .toList();
        frame.each(cells::remove);
        frame.each(cell -> cells.put(cell - sink, known.get(cell)));
        return true;
    }

    private int sp() {
        return (int) registers[Register.SP.slot()];
    }

    private int[] values(Operands operands) {
        return operands.values(harness.entry(), harness.trial().memory()::value);
    }

    /** What the original has not read can hold anything, unless the program gives it. */
    private int unread(int cell) {
        MemoryMap memory = harness.trial().memory();
        return memory.has(cell, MemoryMap.GIVEN)
                ? memory.value(cell)
                : Garbage.value(1 + registers[Register.E.slot()] + ending.cycles, cell);
    }
}
