package org.z80check.analysis.hardware;

import static java.util.Objects.requireNonNull;

import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Wiring;

/** Drawn cases on a machine with devices, for a fixed amount of work. A case ends at a {@code halt}, which takes any time. */
final class WiredRuns {
    private static final int MOST_CASES = 200;
    private static final int MOST_INSTRUCTIONS = 30_000;

    /** It hears of each instruction that has run. */
    interface Listener {
        void ran(int site, Form form);
    }

    private final Testbed testbed;
    private final Trial trial;
    private int instructions;

    WiredRuns(Testbed testbed, Wiring wiring) {
        this.testbed = testbed;
        trial = testbed.wired(wiring);
    }

    /** Gives the number of each case, while there is work left and it is not {@code done}. */
    void forEachCase(BooleanSupplier done, IntConsumer body) {
        for (int i = 0; i < MOST_CASES && instructions < MOST_INSTRUCTIONS && !done.getAsBoolean(); i++) {
            body.accept(i);
        }
    }

    /** Tells whether the routine returned. */
    boolean run(IntUnaryOperator garbage, Listener listener) {
        Observer observer = new Observer() {
            private int site;
            private @Nullable Form running;

            @Override
            public void instruction(int address, @Nullable Form form, Behaviour behaviour) {
                if (form == null || Wiring.isHalt(form) || ++instructions > MOST_INSTRUCTIONS) {
                    throw new AbandonedCaseException();
                }
                site = testbed.position(address);
                running = form;
            }

            @Override
            public void executed(int address, boolean taken, int next) {
                listener.ran(site, requireNonNull(running));
            }
        };
        try {
            return testbed.run(trial, garbage, observer) == Ending.RETURNED;
        } catch (AbandonedCaseException e) {
            return false;
        }
    }
}
