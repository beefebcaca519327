package org.z80check.junit;

import org.jspecify.annotations.Nullable;
import org.z80check.api.Inputs;
import org.z80check.api.Routine;
import org.z80check.api.internal.ConfiguredRoutine;
import org.z80check.api.internal.Errors;
import org.z80check.api.internal.NamedInputs;
import org.z80check.fuzz.jazzer.Guide;
import org.z80check.fuzz.jazzer.JazzerFeedback;
import org.z80check.kernel.problem.Case;

/**
 * Cases for a Jazzer {@code @FuzzTest} that takes a {@code byte[]}. Keep one in a static field, since it numbers the
 * routine's branches as it meets them.
 */
public final class RoutineFuzzer {
    private final ConfiguredRoutine routine;
    private @Nullable Guide guide;

    private RoutineFuzzer(ConfiguredRoutine routine) {
        this.routine = routine;
    }

    /** One for this routine. */
    public static RoutineFuzzer of(Routine routine) {
        return new RoutineFuzzer((ConfiguredRoutine) routine);
    }

    /**
     * Makes a case that the contract admits from any bytes. It also tells Jazzer which of the routine's branches the
     * case takes, and how near it comes to each comparison and boundary.
     */
    public synchronized Inputs inputs(byte[] data) {
        return Errors.translating(() -> {
            if (guide == null) {
                guide = new Guide(routine.loaded().sampler());
            }
            Case given = guide.decode(data);
            guide.explore(given, new JazzerFeedback());
            return NamedInputs.of(routine.loaded().binding(), given);
        });
    }
}
