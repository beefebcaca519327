package org.z80check.eclipse.ui;

import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.z80check.eclipse.run.RunJob;

/** Ends the runs when Eclipse closes, since their processes would outlive it. */
final class StopOnExit implements IWorkbenchListener {
    @Override
    public boolean preShutdown(IWorkbench workbench, boolean forced) {
        return true;
    }

    @Override
    public void postShutdown(IWorkbench workbench) {
        Job.getJobManager().cancel(RunJob.FAMILY);
        try {
            Job.getJobManager().join(RunJob.FAMILY, null);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
