package org.z80check.workflow.steps;

import java.util.function.Supplier;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.spec.result.Remarks;

/**
 * How the running of cases has gone so far.
 *
 * @param ranEngine without one, only stored cases and the solver's have run, and they say nothing of coverage
 * @param cutShort whether it was stopped before the stored and boundary cases had run, in every layout
 */
public record Course(boolean ranEngine, boolean cutShort, Remarks remarks) {
    public static final Course START = of(Remarks.NONE);
    public static final Course RAN = new Course(true, false, Remarks.NONE);

    public static Course of(Remarks remarks) {
        return new Course(false, false, remarks);
    }

    /** Takes another step, unless it has been cut short. A step is left if the time ends during a very long case. */
    public Course then(Supplier<Course> step) {
        try {
            return cutShort ? this : and(step.get());
        } catch (AbandonedCaseException e) {
            return new Course(ranEngine, true, remarks);
        }
    }

    Course and(Course later) {
        return new Course(ranEngine || later.ranEngine, cutShort || later.cutShort, remarks.and(later.remarks));
    }

    Course noting(String note) {
        return new Course(ranEngine, cutShort, remarks.noting(note));
    }
}
