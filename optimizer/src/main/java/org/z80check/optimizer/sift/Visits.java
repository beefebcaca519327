package org.z80check.optimizer.sift;

import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.emulator.isa.Register;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Traffic;

/** Makes examples for a window of one for the whole routine: the state on entering it, and what the rest of that call goes on to use. */
public final class Visits implements QuickMachine.Listener {
    /** Following a run takes this many times as long as running it. */
    private static final int WORK_PER_STEP = 12;

    private static final int WORK_PER_VISIT = 150;

    private final Window window;
    private final Example call;
    private final MutableList<Step> steps = Lists.mutable.empty();
    private final MutableList<Visit> visits = Lists.mutable.empty();
    private final QuickMachine machine;
    private final int most;
    private final Dice dice;
    private int count;

    private record Step(int line, MutableIntList loads, MutableIntList stores, MutableList<Excursion> excursions) {}

    private record Visit(int step, Situation start) {}

    private Visits(QuickMachine machine, Window window, Example call, int most, Dice dice) {
        this.machine = machine;
        this.window = window;
        this.call = call;
        this.most = most;
        this.dice = dice;
    }

    /** Up to so many of the call's visits, chosen at random. */
    public static ImmutableList<Example> of(QuickMachine machine, Window window, Example call, int most, Dice dice) {
        Visits found = new Visits(machine, window, call, most, dice);
        machine.load(window.whole());
        machine.trace(call, found);
        machine.charge((long) WORK_PER_STEP * found.steps.size() + (long) WORK_PER_VISIT * found.visits.size());
        return found.examples(machine.cycles());
    }

    @Override
    public void before(int line) {
        if (starts(steps.size(), line)) {
            int place = ++count <= most ? visits.size() : dice.below(count);
            if (place < most) {
                Visit visit = new Visit(steps.size(), machine.now());
                if (place == visits.size()) {
                    visits.add(visit);
                } else {
                    visits.set(place, visit);
                }
            }
        }
        steps.add(new Step(
                line,
                IntLists.mutable.withInitialCapacity(0),
                IntLists.mutable.withInitialCapacity(0),
                Lists.mutable.empty()));
    }

    @Override
    public void access(int cell, boolean isStore) {
        (isStore ? steps.getLast().stores() : steps.getLast().loads()).add(cell);
    }

    @Override
    public void excursion(Excursion excursion) {
        steps.getLast().excursions().add(excursion);
    }

    /** Whether a step at a line enters the window, perhaps straight after leaving it. */
    private boolean starts(int step, int line) {
        if (!window.holds(line)
                || step == 0
                || !window.holds(steps.get(step - 1).line())) {
            return window.holds(line);
        }
        Label target = instruction(steps.get(step - 1)).target();
        return line == window.whole().nextInstruction(window.from())
                && target != null
                && window.fragment().indexOf(target) < 0;
    }

    private Instruction instruction(Step step) {
        return (Instruction) window.whole().get(step.line());
    }

    /** Goes backward, since what matters after a step decides what matters before it. */
    private ImmutableList<Example> examples(long callCycles) {
        int[] care = call.care.clone();
        MutableIntIntMap cellCare = IntIntMaps.mutable.empty();
        IntUnaryOperator careOf = cell -> cellCare.getIfAbsent(cell, call.careOf(cell, 0));
        MutableList<Example> examples = Lists.mutable.empty();
        machine.load(window.fragment());
        int step = steps.size();
        for (Visit visit : visits.sortThisByInt(each -> -each.step())) {
            int end = visit.step() + 1;
            while (end < steps.size()
                    && window.holds(steps.get(end).line())
                    && !starts(end, steps.get(end).line())) {
                end++;
            }
            while (step > end) {
                undo(steps.get(--step), care, cellCare, careOf);
            }
            MutableIntSet writable = IntSets.mutable.empty();
            steps.subList(visit.step(), end)
                    .each(each -> writable.addAll(each.loads().select(cell -> call.careOf(cell, -1) >= 0)));
            if (machine.run(visit.start(), callCycles)) {
                Example example = new Example(machine, care, careOf, writable);
                example.placeIn(callCycles, count);
                examples.add(example);
            }
        }
        return examples.toImmutable();
    }

    private void undo(Step step, int[] care, MutableIntIntMap cellCare, IntUnaryOperator careOf) {
        for (Excursion excursion : step.excursions()) {
            mark(care, excursion.changes, 0);
            mark(care, excursion.uses, -1);
            excursion.written.each(cell -> cellCare.put(cell, 0));
            excursion.reads.each(cell -> cellCare.put(cell, 0xFF));
        }
        if (!instruction(step).opaque()) {
            Traffic traffic = instruction(step).opcode().traffic();
            long wanted = 0;
            for (long rest = traffic.changes(); rest != 0; rest &= rest - 1) {
                wanted |= care[Long.numberOfTrailingZeros(rest)] == 0 ? 0 : Long.lowestOneBit(rest);
            }
            long uses = traffic.uses(wanted, step.stores().anySatisfy(cell -> careOf.applyAsInt(cell) != 0));
            mark(care, traffic.changes(), 0);
            mark(care, uses | Traffic.bit(Register.SP), -1);
            step.stores().each(cell -> cellCare.put(cell, 0));
            step.loads().each(cell -> cellCare.put(cell, 0xFF));
        }
    }

    private static void mark(int[] care, long registers, int bits) {
        for (long rest = registers; rest != 0; rest &= rest - 1) {
            care[Long.numberOfTrailingZeros(rest)] = bits;
        }
    }
}
