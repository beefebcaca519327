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
import org.z80check.eclipse.report.Finding;
import org.z80check.eclipse.report.InputError;
import org.z80check.eclipse.report.Item;
import org.z80check.eclipse.report.Report;
import org.z80check.eclipse.report.Result;

/** Turns a run's findings and errors into problem markers. Each marker remembers the file whose run made it. */
public final class Markers {
    public static final String TYPE = Settings.PLUGIN + ".problem";
    private static final String ORIGIN = "origin";

    /** A persistent marker refuses an attribute of more than 65,535 bytes. */
    private static final int LONGEST_MESSAGE = 2000;

    private Markers() {}

    /** The files whose runs left markers on this one. */
    public static List<IFile> origins(IFile file) throws CoreException {
        return Arrays.stream(file.findMarkers(TYPE, false, IResource.DEPTH_ZERO))
                .flatMap(marker -> origin(marker).stream())
                .distinct()
                .toList();
    }

    static void update(Run run) throws CoreException {
        Report report = run.report();
        // A run that was cut short, or reached no answer, does not show that an earlier fault is mended.
        if (run.stopped() && report.findings().isEmpty()) {
            return;
        }
        boolean conclusive = !run.stopped()
                && report.results().stream().noneMatch(result -> result.severity() == Item.Severity.WARNING);
        ICoreRunnable change = monitor -> {
            if (conclusive) {
                clear(run);
            }
            for (InputError error : report.errors()) {
                if (!run.stopped()) {
                    mark(run.target(), error, run.target().file(), (error.problem() + "\n" + error.advice()).strip());
                }
            }
            for (Result result : report.results()) {
                IFile routine =
                        run.target().find(result.file()).orElse(run.target().file());
                for (Finding finding : result.findings()) {
                    mark(run.target(), finding, routine, finding.title() + " [" + result.contract() + "]");
                }
            }
        };
        ResourcesPlugin.getWorkspace().run(change, null, IWorkspace.AVOID_UPDATE, null);
    }

    /** Markers whose origin is gone, or is now run by a project file, would otherwise stay for ever. */
    private static void clear(Run run) throws CoreException {
        IFile file = run.target().file();
        for (IMarker marker : file.getWorkspace().getRoot().findMarkers(TYPE, false, IResource.DEPTH_INFINITE)) {
            Optional<IFile> origin = origin(marker);
            if (origin.isEmpty()
                    || Targets.of(origin.get()).stream()
                            .anyMatch(now -> now.file().equals(file))
                    || origin.get().equals(file)) {
                marker.delete();
            }
        }
    }

    /** What is in no file of the workspace is marked on {@code fallback}, with its place in the message. */
    private static void mark(Target target, Item item, IFile fallback, String text) throws CoreException {
        Optional<IFile> found = target.find(item.file());
        IFile file = found.orElse(fallback);
        int line = found.isPresent() ? item.line() : 0;
        String place = item.file() == null && item instanceof Finding finding
                ? finding.label()
                : item.file() + (item.line() > 0 ? ":" + item.line() : "");
        String whole = (found.isPresent() ? "" : place + ": ") + text.replace("\n", " \u2014 ");
        String message = whole.substring(0, Math.min(whole.length(), LONGEST_MESSAGE));
        String origin = target.file().getFullPath().toString();
        for (IMarker old : file.findMarkers(TYPE, false, IResource.DEPTH_ZERO)) {
            if (old.getAttribute(IMarker.MESSAGE, "").equals(message)
                    && old.getAttribute(IMarker.LINE_NUMBER, 0) == line
                    && old.getAttribute(ORIGIN, "").equals(origin)) {
                return;
            }
        }
        Map<String, Object> attributes = new HashMap<>(
                Map.of(IMarker.MESSAGE, message, IMarker.SEVERITY, IMarker.SEVERITY_ERROR, ORIGIN, origin));
        if (line > 0) {
            attributes.put(IMarker.LINE_NUMBER, line);
            Lines.find(file, line, item.column()).ifPresent(region -> {
                attributes.put(IMarker.CHAR_START, region.getOffset());
                attributes.put(IMarker.CHAR_END, region.getOffset() + region.getLength());
            });
        }
        file.createMarker(TYPE, attributes);
    }

    private static Optional<IFile> origin(IMarker marker) {
        IResource resource = ResourcesPlugin.getWorkspace().getRoot().findMember(marker.getAttribute(ORIGIN, ""));
        return resource instanceof IFile file ? Optional.of(file) : Optional.empty();
    }
}
