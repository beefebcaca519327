package org.z80check.emulator.compile;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;

/**
 * What the interpreter has seen of a program: the edges taken and the program bytes overwritten. The compiler covers
 * just that. Anything else goes back to the interpreter, so the footprint is also the run's exact coverage.
 */
public final class Footprint implements Observer {
    /** A routine that jumps into the wild would otherwise fill the heap. */
    private static final int MOST_EDGES = 50_000;

    private final MutableLongSet edges = LongSets.mutable.empty();
    private final BitSet overwritten = new BitSet();
    private @Nullable Machine machine;
    private int bank;
    private long instructions;

    /** Interprets the case that the machine has begun, and takes note of it. */
    public Ending record(Trial trial, Machine running) {
        machine = running;
        Ending ending = new Interpreter(trial, running, this).run();
        running.overwritten().forEach(overwritten::set);
        return ending;
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour behaviour) {
        bank = requireNonNull(machine).bankAt(address);
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        edges.add(
                Edge.pack(requireNonNull(machine).isInRoutine() && !machine.isInHandler(), bank, address, taken, next));
        instructions++;
    }

    public ImmutableList<Edge> edges() {
        return Edge.unpack(edges);
    }

    /** Takes in another's observations, and says whether any was new. */
    boolean absorb(Footprint other) {
        boolean grew = edges.size() < MOST_EDGES && edges.addAll(other.edges);
        if (!other.overwritten.isEmpty()) {
            int known = overwritten.cardinality();
            overwritten.or(other.overwritten);
            grew |= overwritten.cardinality() > known;
        }
        return grew;
    }

    boolean isOverwritten(int address) {
        return overwritten.get(address);
    }

    long instructions() {
        return instructions;
    }
}
