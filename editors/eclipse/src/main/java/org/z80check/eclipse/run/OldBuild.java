package org.z80check.eclipse.run;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.IPath;

/** What a diff compares its target with. */
public sealed interface OldBuild {
    String name();

    /** The arguments that name it. They come before the new build's flags. */
    List<String> words(IFile newer);

    record Revision(String name) implements OldBuild {
        @Override
        public List<String> words(IFile newer) {
            return List.of("--since=" + name);
        }
    }

    record Copy(IFile file) implements OldBuild {
        @Override
        public String name() {
            return file.getFullPath().makeRelative().toString();
        }

        @Override
        public List<String> words(IFile newer) {
            List<String> words = new ArrayList<>();
            // Each build has symbols of its own.
            Flags.value(Flags.split(Settings.flags(file)), "--symbols")
                    .map(IPath::fromOSString)
                    .map(path -> path.isAbsolute()
                            ? path
                            : file.getLocation().removeLastSegments(1).append(path))
                    .ifPresent(path -> words.add("--symbols=" + from(newer, path)));
            words.add(from(newer, file.getLocation()));
            return words;
        }

        private static String from(IFile newer, IPath path) {
            String text = path.makeRelativeTo(newer.getLocation().removeLastSegments(1))
                    .toOSString();
            return text.startsWith("-") ? "./" + text : text;
        }
    }
}
