package org.z80check.eclipse.ui;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.ide.ResourceUtil;
import org.eclipse.ui.statushandlers.StatusManager;
import org.jspecify.annotations.Nullable;
import org.z80check.eclipse.run.Mode;
import org.z80check.eclipse.run.RunJob;
import org.z80check.eclipse.run.Target;
import org.z80check.eclipse.run.Targets;
import org.z80check.eclipse.run.Topic;
import org.z80check.eclipse.view.ResultsView;

/** The commands that start a run. */
public final class RunHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
        String id = event.getCommand().getId();
        Mode mode = Mode.valueOf(id.substring(id.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT));
        IWorkbenchWindow window = HandlerUtil.getActiveWorkbenchWindowChecked(event);
        List<IFile> files = chosenFiles(event);
        if (!suit(mode.topic(), files)) {
            MessageDialog.openInformation(
                    window.getShell(),
                    "z80check",
                    wanted(mode.topic()) + " Files must be in a project of the workspace.");
        } else if (IDE.saveAllEditors(files.stream().map(IFile::getProject).toArray(IResource[]::new), false)) {
            try {
                start(mode, files, window);
            } catch (CoreException e) {
                StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW | StatusManager.LOG);
            }
        }
        return null;
    }

    private static boolean suit(Topic topic, List<IFile> files) {
        return !files.isEmpty()
                && (topic == Topic.CONTRACT || files.stream().noneMatch(Targets::isContract))
                && (topic != Topic.DIFF || files.size() <= 2);
    }

    private static String wanted(Topic topic) {
        return switch (topic) {
            case CONTRACT -> "Open or select a routine, a contract or z80check.toml.";
            case SURVEY -> "Open or select a source, an image or z80check.toml.";
            case DIFF -> "Select two sources, images or project files, or one to compare with a git revision.";
        };
    }

    private static void start(Mode mode, List<IFile> files, IWorkbenchWindow window) throws CoreException {
        Map<Target, List<IFile>> targets = new LinkedHashMap<>();
        switch (mode.topic()) {
            case CONTRACT -> {
                for (IFile file : files) {
                    List<Target> known = Targets.of(file);
                    for (Target target : known.isEmpty() ? RoutineChooser.pair(window.getShell(), file) : known) {
                        targets.computeIfAbsent(target, unused -> new ArrayList<>())
                                .add(file);
                    }
                }
            }
            case SURVEY -> files.forEach(file -> targets.put(Target.whole(file, Optional.empty()), List.of()));
            case DIFF -> DiffChooser.ask(window.getShell(), files).ifPresent(target -> targets.put(target, List.of()));
        }
        if (!targets.isEmpty()) {
            window.getActivePage().showView(ResultsView.ID, null, IWorkbenchPage.VIEW_VISIBLE);
            targets.forEach((target, chosen) -> RunJob.start(mode, target, chosen));
        }
    }

    /** What is selected in the active view, or else the file in the editor. */
    private static List<IFile> chosenFiles(ExecutionEvent event) {
        IWorkbenchPart part = HandlerUtil.getActivePart(event);
        Object[] selection = part instanceof IEditorPart
                ? new Object[0]
                : HandlerUtil.getCurrentStructuredSelection(event).toArray();
        List<IFile> selected = Arrays.stream(selection)
                .flatMap(item -> fileOf(Adapters.adapt(item, IResource.class)).stream())
                .distinct()
                .toList();
        IEditorInput input = HandlerUtil.getActiveEditorInput(event);
        return !selected.isEmpty() || input == null
                ? selected
                : Stream.ofNullable(ResourceUtil.getFile(input)).toList();
    }

    private static Optional<IFile> fileOf(@Nullable IResource resource) {
        return resource instanceof IContainer folder
                ? Targets.projectFile(folder)
                : Optional.ofNullable((IFile) resource);
    }
}
