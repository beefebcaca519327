package org.z80check.eclipse.ui;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.IFileBuffer;
import org.eclipse.core.filebuffers.IFileBufferListener;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IPath;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;
import org.z80check.eclipse.run.History;
import org.z80check.eclipse.run.Markers;
import org.z80check.eclipse.run.Mode;
import org.z80check.eclipse.run.RunJob;
import org.z80check.eclipse.run.Settings;
import org.z80check.eclipse.run.Target;
import org.z80check.eclipse.run.Targets;
import org.z80check.eclipse.run.Topic;

/** Checks what an editor saves. It does not watch the disk, where a project's own build would set it off again. */
public final class CheckOnSave implements IStartup, IFileBufferListener {
    @Override
    public void earlyStartup() {
        FileBuffers.getTextFileBufferManager().addFileBufferListener(this);
        PlatformUI.getWorkbench().addWorkbenchListener(new StopOnExit());
    }

    @Override
    public void dirtyStateChanged(IFileBuffer buffer, boolean dirty) {
        if (dirty || !Settings.checkOnSave() || buffer.getLocation() == null) {
            return;
        }
        if (ResourcesPlugin.getWorkspace().getRoot().findMember(buffer.getLocation()) instanceof IFile file) {
            try {
                affectedBy(file).forEach(target -> RunJob.start(Mode.CHECK, target, List.of()));
            } catch (CoreException e) {
                ILog.of(getClass()).log(e.getStatus());
            }
        }
    }

    private static Set<Target> affectedBy(IFile file) throws CoreException {
        Set<Target> targets = new LinkedHashSet<>(Targets.isInput(file) ? Targets.declared(file) : List.of());
        List<IFile> checkedBefore = new ArrayList<>(Markers.origins(file));
        History.INSTANCE.runs().stream()
                .filter(run -> run.mode().topic() == Topic.CONTRACT && run.reads(file))
                .forEach(run -> checkedBefore.add(run.target().file()));
        for (IFile each : checkedBefore) {
            targets.addAll(Targets.of(each));
        }
        return targets;
    }

    @Override
    public void bufferCreated(IFileBuffer buffer) {}

    @Override
    public void bufferDisposed(IFileBuffer buffer) {}

    @Override
    public void bufferContentAboutToBeReplaced(IFileBuffer buffer) {}

    @Override
    public void bufferContentReplaced(IFileBuffer buffer) {}

    @Override
    public void stateChanging(IFileBuffer buffer) {}

    @Override
    public void stateValidationChanged(IFileBuffer buffer, boolean validated) {}

    @Override
    public void underlyingFileMoved(IFileBuffer buffer, IPath path) {}

    @Override
    public void underlyingFileDeleted(IFileBuffer buffer) {}

    @Override
    public void stateChangeFailed(IFileBuffer buffer) {}
}
