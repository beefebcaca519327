package org.z80check.junit;

import org.opentest4j.AssertionFailedError;
import org.z80check.api.Call;
import org.z80check.api.Inputs;
import org.z80check.api.Report;
import org.z80check.api.Routine;
import org.z80check.api.internal.ConfiguredRoutine;
import org.z80check.api.internal.Errors;

/** Assertions for any test framework. */
public final class RoutineAssertions {
    private RoutineAssertions() {}

    /** Runs {@link Routine#check}, and fails with the whole report unless the routine is proved or passes. */
    public static Report assertKeepsContract(Routine routine) {
        Report report = routine.check();
        if (report.verdict() != Report.Verdict.PROVED && report.verdict() != Report.Verdict.PASSED) {
            throw new AssertionFailedError(report.toString());
        }
        return report;
    }

    /** Runs one case, and fails if it breaks the contract. */
    public static Call assertKeepsContract(Routine routine, Inputs inputs) {
        Errors.translating(() -> {
            ((ConfiguredRoutine) routine).loaded().requireCheckable();
            return routine;
        });
        Call call = routine.call(inputs);
        if (!call.faults().isEmpty()) {
            throw new AssertionFailedError(call.toString());
        }
        return call;
    }
}
