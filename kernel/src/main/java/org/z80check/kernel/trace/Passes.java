package org.z80check.kernel.trace;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;

/**
 * Cuts a run into passes, each ended by a jump back. It notes those worth showing: the first two and the last from
 * each loop's head, and any that runs an instruction for the first time.
 */
final class Passes implements Observer {
    private static final int FIRST_PASSES = 2;

    /** Recursion, and a loop made of PUSH and RET, never jump back. */
    private static final int LONGEST_PASS = 256;

    private final Machine machine;
    private final MutableIntSet seen = IntSets.mutable.empty();
    private final MutableIntIntMap counts = IntIntMaps.mutable.empty();
    private final MutableIntObjectMap<Stretch> latest = IntObjectMaps.mutable.empty();
    private final MutableList<Stretch> notable = Lists.mutable.empty();
    private Behaviour.Flow flow = Behaviour.Flow.PLAIN;
    private boolean novel;
    private int head;
    private int interrupts;
    private long start;
    private long steps;

    Passes(Machine machine) {
        this.machine = machine;
    }

    static boolean jumpsBack(Behaviour.Flow flow, int address, int next) {
        return flow == Behaviour.Flow.PLAIN && next <= address;
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour behaviour) {
        if (machine.isInRoutine()) {
            int position = machine.bankAt(address) << 16 | address;
            head = steps == start ? position : head;
            novel |= seen.add(position);
            flow = behaviour.flow();
            steps++;
        }
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        if (machine.isInRoutine() && (jumpsBack(flow, address, next) || steps - start == LONGEST_PASS)) {
            endPass();
        }
    }

    @Override
    public void interrupted(int resumeAt) {
        if (machine.isInRoutine() && interrupts++ < FIRST_PASSES) {
            notable.add(new Stretch(steps - 1, steps + 1));
        }
    }

    long steps() {
        return steps;
    }

    /** In no order, and perhaps with repeats. Call it once the run is over. */
    ImmutableList<Stretch> worthShowing() {
        if (steps > start) {
            endPass();
        }
        return notable.toImmutable().newWithAll(latest.values());
    }

    private void endPass() {
        Stretch pass = new Stretch(start, steps);
        if (counts.get(head) < FIRST_PASSES || novel) {
            counts.addToValue(head, 1);
            notable.add(pass);
        }
        latest.put(head, pass);
        novel = false;
        start = steps;
    }
}
