package org.z80check.eclipse.ui;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.jobs.Job;
import org.jspecify.annotations.Nullable;
import org.z80check.eclipse.run.RunJob;

/** The Stop command. */
public final class StopHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        Job.getJobManager().cancel(RunJob.FAMILY);
        return null;
    }
}
