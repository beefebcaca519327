package org.z80check.eclipse.run;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.z80check.eclipse.report.InputError;
import org.z80check.eclipse.report.Report;

/** One run in the background. A newer run of the same {@link Subject} replaces it. */
public final class RunJob extends Job {
    /** What every run {@link #belongsTo}. */
    public static final Object FAMILY = Settings.PLUGIN;

    private final Mode mode;
    private final Target target;
    private final List<IFile> chosen;
    private volatile boolean replaced;

    private RunJob(Mode mode, Target target, List<IFile> chosen) {
        super("z80check " + mode.word() + " " + target.file().getName());
        this.mode = mode;
        this.target = target;
        this.chosen = List.copyOf(chosen);
        setRule(new Subject(mode.topic(), target.file()));
    }

    public static void start(Mode mode, Target target, List<IFile> chosen) {
        RunJob newer = new RunJob(mode, target, chosen);
        for (Job job : getJobManager().find(FAMILY)) {
            if (job instanceof RunJob older && older.getRule().equals(newer.getRule())) {
                older.replaced = true;
                older.cancel();
            }
        }
        newer.schedule();
    }

    @Override
    public boolean belongsTo(Object family) {
        return FAMILY.equals(family);
    }

    @Override
    protected IStatus run(IProgressMonitor monitor) {
        if (target.file().getLocation() == null) {
            return Status.error("z80check reads only files on this computer, and " + target.file() + " is not one.");
        }
        monitor.beginTask(getName(), IProgressMonitor.UNKNOWN);
        try (Log log = new Log(getName() + " " + String.join(" ", target.flags()))) {
            Optional<Report> report = Tool.run(mode, target, monitor, line -> {
                log.add(line);
                monitor.subTask(line);
            });
            boolean stopped = monitor.isCanceled();
            // A stopped check keeps the rows that explain its markers. An earlier survey or diff would pass for this
            // one.
            boolean shown = report.isPresent() || !stopped || mode.topic() != Topic.CONTRACT;
            if (!replaced && target.file().exists() && shown) {
                Run run = new Run(mode, target, chosen, report.orElseGet(() -> failure(log)), stopped);
                Markers.update(run);
                History.INSTANCE.add(run);
            }
            refreshFolder();
            return stopped ? Status.CANCEL_STATUS : Status.OK_STATUS;
        } catch (IOException e) {
            return Status.error("z80check could not be run: " + e.getMessage(), e);
        } catch (CoreException e) {
            return e.getStatus();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Status.CANCEL_STATUS;
        }
    }

    private Report failure(Log log) {
        String advice = log.start() + "\nThe Console view has all that it printed.";
        return Report.of(new InputError(target.file().getName(), 0, 0, "z80check gave no verdict", advice.strip()));
    }

    /** A run stores counterexamples, and may build the project. Refreshing needs a lock that this job may not take. */
    private void refreshFolder() {
        ICoreRunnable refresh = monitor -> target.file().getParent().refreshLocal(IResource.DEPTH_INFINITE, monitor);
        Job.createSystem("z80check refresh", refresh).schedule();
    }
}
