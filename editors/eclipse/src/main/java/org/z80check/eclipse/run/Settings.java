package org.z80check.eclipse.run;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ProjectScope;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.osgi.service.prefs.BackingStoreException;

/** The user's choices. A file's flags are kept in its project's {@code .settings}, so a team can share them. */
public final class Settings {
    public static final String PLUGIN = "org.z80check.eclipse";
    public static final String CHECK_ON_SAVE = "checkOnSave";
    public static final String FUZZ_SECONDS = "fuzzSeconds";
    public static final int USUAL_FUZZ_SECONDS = 60;
    private static final String FLAGS = "flags:";

    private Settings() {}

    public static boolean checkOnSave() {
        return InstanceScope.INSTANCE.getNode(PLUGIN).getBoolean(CHECK_ON_SAVE, false);
    }

    static int fuzzSeconds() {
        return InstanceScope.INSTANCE.getNode(PLUGIN).getInt(FUZZ_SECONDS, USUAL_FUZZ_SECONDS);
    }

    public static String flags(IFile file) {
        return node(file.getProject()).get(FLAGS + file.getProjectRelativePath(), "");
    }

    public static void setFlags(IFile file, String flags) throws CoreException {
        IEclipsePreferences node = node(file.getProject());
        if (flags.isBlank()) {
            node.remove(FLAGS + file.getProjectRelativePath());
        } else {
            node.put(FLAGS + file.getProjectRelativePath(), flags.strip());
        }
        try {
            node.flush();
        } catch (BackingStoreException e) {
            throw new CoreException(Status.error("The flags for " + file.getName() + " could not be saved.", e));
        }
    }

    private static IEclipsePreferences node(IProject project) {
        return new ProjectScope(project).getNode(PLUGIN);
    }
}
