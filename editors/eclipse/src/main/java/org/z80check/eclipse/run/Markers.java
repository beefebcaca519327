package org.z80check.eclipse.run;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.z80check.eclipse.report.InputError;
import org.z80check.eclipse.report.Item;
import org.z80check.eclipse.report.Outcome;
import org.z80check.eclipse.report.Problem;
import org.z80check.eclipse.report.Report;

/** Turns a run's problems and errors into markers. Each marker remembers the file and the topic of the run that made it. */
public final class Markers {
    public static final String TYPE = Settings.PLUGIN + ".problem";
    private static final String ORIGIN = "origin";
    private static final String TOPIC = "topic";

    /** A persistent marker refuses an attribute of more than 65,535 bytes. */
    private static final int LONGEST_MESSAGE = 2000;

    private Markers() {}

    /** The files whose checks left markers on this one. */
    public static List<IFile> origins(IFile file) throws CoreException {
        return Arrays.stream(file.findMarkers(TYPE, false, IResource.DEPTH_ZERO))
                .filter(marker -> isOn(Topic.CONTRACT, marker))
                .flatMap(marker -> origin(marker).stream())
                .distinct()
                .toList();
    }

    static void update(Run run) throws CoreException {
        Report report = run.report();
        // A run that was cut short, or reached no answer, does not show that an earlier fault is mended.
        boolean conclusive = !run.stopped() && report.results().stream().allMatch(Outcome::conclusive);
        ICoreRunnable change = monitor -> {
            if (conclusive) {
                clear(run);
            }
            for (InputError error : report.errors()) {
                if (!run.stopped()) {
                    mark(run, error, run.target().file(), (error.problem() + "\n" + error.advice()).strip());
                }
            }
            for (Outcome result : report.results()) {
                IFile routine =
                        run.target().find(result.file()).orElse(run.target().file());
                for (Problem problem : result.problems()) {
                    mark(run, problem.item(), routine, problem.message());
                }
            }
        };
        ResourcesPlugin.getWorkspace().run(change, null, IWorkspace.AVOID_UPDATE, null);
    }

    /** Markers whose origin is gone, or is now run by a project file, would otherwise stay for ever. */
    private static void clear(Run run) throws CoreException {
        Topic topic = run.mode().topic();
        IFile file = run.target().file();
        List<IFile> own = List.of(file, origin(run));
        for (IMarker marker : file.getWorkspace().getRoot().findMarkers(TYPE, false, IResource.DEPTH_INFINITE)) {
            Optional<IFile> origin = origin(marker);
            if (origin.isEmpty()
                    || (isOn(topic, marker)
                            && (own.contains(origin.get())
                                    || (topic == Topic.CONTRACT
                                            && Targets.of(origin.get()).stream()
                                                    .anyMatch(now -> now.file().equals(file)))))) {
                marker.delete();
            }
        }
    }

    /** What is in no file of the workspace is marked on {@code fallback}, with its place in the message. */
    private static void mark(Run run, Item item, IFile fallback, String text) throws CoreException {
        Optional<IFile> found = run.target().find(item.file());
        IFile file = found.orElse(fallback);
        int line = found.isPresent() ? item.line() : 0;
        String whole = (found.isPresent() ? "" : item.cite() + ": ") + text.replace("\n", " \u2014 ");
        String message = whole.substring(0, Math.min(whole.length(), LONGEST_MESSAGE));
        Topic topic = run.mode().topic();
        String origin = origin(run).getFullPath().toString();
        for (IMarker old : file.findMarkers(TYPE, false, IResource.DEPTH_ZERO)) {
            if (old.getAttribute(IMarker.MESSAGE, "").equals(message)
                    && old.getAttribute(IMarker.LINE_NUMBER, 0) == line
                    && old.getAttribute(ORIGIN, "").equals(origin)
                    && isOn(topic, old)) {
                return;
            }
        }
        int severity = item.severity() == Item.Severity.ERROR ? IMarker.SEVERITY_ERROR : IMarker.SEVERITY_WARNING;
        Map<String, Object> attributes = new HashMap<>(
                Map.of(IMarker.MESSAGE, message, IMarker.SEVERITY, severity, ORIGIN, origin, TOPIC, topic.name()));
        if (line > 0) {
            attributes.put(IMarker.LINE_NUMBER, line);
            Lines.find(file, line, item.column()).ifPresent(region -> {
                attributes.put(IMarker.CHAR_START, region.getOffset());
                attributes.put(IMarker.CHAR_END, region.getOffset() + region.getLength());
            });
        }
        file.createMarker(TYPE, attributes);
    }

    private static boolean isOn(Topic topic, IMarker marker) {
        return marker.getAttribute(TOPIC, Topic.CONTRACT.name()).equals(topic.name());
    }

    /** A survey or a diff is of one program, whether that was picked or its project file was. */
    private static IFile origin(Run run) {
        return run.report().results().stream()
                .filter(result -> run.mode().topic() != Topic.CONTRACT)
                .flatMap(result -> run.target().find(result.file()).stream())
                .findFirst()
                .orElse(run.target().file());
    }

    private static Optional<IFile> origin(IMarker marker) {
        IResource resource = ResourcesPlugin.getWorkspace().getRoot().findMember(marker.getAttribute(ORIGIN, ""));
        return resource instanceof IFile file ? Optional.of(file) : Optional.empty();
    }
}
