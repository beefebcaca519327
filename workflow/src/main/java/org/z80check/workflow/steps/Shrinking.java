package org.z80check.workflow.steps;

import java.time.Duration;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Stop;
import org.z80check.fuzz.shrink.Shrinker;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Tally;
import org.z80check.spec.result.Remarks;
import org.z80check.workflow.job.Settings;

/** Turns failures into findings. It takes only a moment once the search's time is up. */
public final class Shrinking {
    private static final Duration GRACE = Duration.ofMillis(400);
    private static final Duration LONGEST = Duration.ofSeconds(6);

    private final Engines engines;
    private final Shrinker shrinker;
    private boolean hurried;

    public Shrinking(Engines engines) {
        this.engines = engines;
        shrinker = new Shrinker(engines.sampler().rig(), engines.sampler().space());
    }

    /** Has a failure reported as it stands. */
    public void keep(Failures.Failure failure) {
        shrinker.keep(failure);
    }

    /** No failure is shrunk twice, so asking early leaves less for the end. */
    public ImmutableList<Finding> findings(Tally tally) {
        Settings settings = engines.settings();
        Stop until = settings.time().isPresent()
                ? engines.stop().withGrace(GRACE)
                : settings.stop().withGrace(GRACE).orAfter(LONGEST);
        ImmutableList<Finding> findings = shrinker.findings(tally.failures(), until);
        hurried |= findings.notEmpty() && until.isDue();
        return findings;
    }

    public Remarks remarks() {
        return hurried
                ? Remarks.NONE.noting(
                        "Time ran out while the findings were being shrunk, so some may not be the smallest, and some stray accesses may not be listed.")
                : Remarks.NONE;
    }
}
