package org.z80check.eclipse.ui;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Shell;
import org.z80check.eclipse.run.OldBuild;
import org.z80check.eclipse.run.Target;

/** Asks what the old build of a diff is. */
final class DiffChooser {
    private static final String TITLE = "z80check diff";
    private static final int COMPARE = 0;
    private static final int SWAP = 1;

    private DiffChooser() {}

    /** For one file or two. Empty if the user cancels. */
    static Optional<Target> ask(Shell shell, List<IFile> files) {
        List<IFile> byAge = files.stream()
                .sorted(Comparator.comparingLong(IFile::getLocalTimeStamp))
                .toList();
        return byAge.size() == 1 ? revision(shell, byAge.get(0)) : order(shell, byAge.get(0), byAge.get(1));
    }

    private static Optional<Target> revision(Shell shell, IFile file) {
        InputDialog dialog = new InputDialog(
                shell,
                TITLE,
                "New: " + name(file) + "\nOld: the same file in this git revision:",
                "HEAD",
                text -> text.isBlank() ? "Name a branch, a tag or a commit." : null);
        return dialog.open() == Window.OK
                ? Optional.of(Target.whole(
                        file,
                        Optional.of(new OldBuild.Revision(dialog.getValue().strip()))))
                : Optional.empty();
    }

    private static Optional<Target> order(Shell shell, IFile older, IFile newer) {
        MessageDialog dialog = new MessageDialog(
                shell,
                TITLE,
                null,
                "Old: " + name(older) + "\nNew: " + name(newer),
                MessageDialog.QUESTION,
                COMPARE,
                "Compare",
                "Swap",
                "Cancel");
        return switch (dialog.open()) {
            case COMPARE -> Optional.of(Target.whole(newer, Optional.of(new OldBuild.Copy(older))));
            case SWAP -> order(shell, newer, older);
            default -> Optional.empty();
        };
    }

    private static String name(IFile file) {
        return LegacyActionTools.escapeMnemonics(
                file.getFullPath().makeRelative().toString());
    }
}
