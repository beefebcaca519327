package org.z80check.spec.diagnosis;

import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;

/** Watches a variation on a run that is known, and ends it if it goes on for much longer. */
final class Experiment implements Observer {
    static final class TooLong extends RuntimeException {}

    private final long mostSteps;
    private final Observer inner;
    private final long flipped;
    private boolean checked;
    private long count;

    /** The branch at step {@code flipped}, if there is one, goes the other way. */
    Experiment(History known, Observer inner, long flipped) {
        mostSteps = 2 * known.last().index() + 1000;
        this.inner = inner;
        this.flipped = flipped;
    }

    @Override
    public void enter(Trial.Call call) {
        checked = call.checked();
        inner.enter(call);
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour behaviour) {
        inner.instruction(address, form, behaviour);
    }

    @Override
    public boolean branch(boolean holds) {
        return holds != (checked && count == flipped);
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        inner.access(kind, address, value);
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        inner.executed(address, taken, next);
        if (checked && ++count > mostSteps) {
            throw new TooLong();
        }
    }
}
