package org.z80check.eclipse.ui;

import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.z80check.eclipse.run.Settings;
import org.z80check.eclipse.run.Target;
import org.z80check.eclipse.run.Targets;

/** Asks which routine a contract is for, and keeps the answer in that routine's flags. */
final class RoutineChooser {
    private RoutineChooser() {}

    /** Empty if the user chooses none. */
    static List<Target> pair(Shell shell, IFile contract) throws CoreException {
        ElementListSelectionDialog dialog = new ElementListSelectionDialog(
                shell,
                LabelProvider.createTextProvider(
                        file -> ((IFile) file).getProjectRelativePath().toString()));
        dialog.setTitle("z80check");
        dialog.setMessage("Which routine should keep " + contract.getName() + "?");
        dialog.setEmptyListMessage("The project has no assembly source or image.");
        dialog.setHelpAvailable(false);
        dialog.setElements(Targets.routinesIn(contract.getProject()).toArray());
        if (dialog.open() != Window.OK || !(dialog.getFirstResult() instanceof IFile routine)) {
            return List.of();
        }
        IPath path = contract.getLocation().makeRelativeTo(routine.getLocation().removeLastSegments(1));
        Settings.setFlags(routine, Settings.flags(routine) + " --contract \"" + path + "\"");
        return Targets.of(routine);
    }
}
