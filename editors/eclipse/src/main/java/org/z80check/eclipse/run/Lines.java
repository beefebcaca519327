package org.z80check.eclipse.run;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;

/** Finds characters in a saved file, so that an editor can underline them. */
final class Lines {
    private static final Pattern ALL = Pattern.compile("\\S(.*\\S)?");
    private static final Pattern WORD = Pattern.compile("^(?:[\\w$.]+|\\S)");

    private Lines() {}

    /** Empty if the file cannot be read. */
    static Optional<IRegion> find(IFile file, int line, int column) {
        try (InputStream in = file.getContents(true)) {
            return find(new String(in.readAllBytes(), file.getCharset()), line, column);
        } catch (IOException | CoreException e) {
            return Optional.empty();
        }
    }

    /** The word at that column, or else the line without the blanks at its ends. Empty if the line is blank or gone. */
    static Optional<IRegion> find(String contents, int line, int column) {
        // An editor does not count the byte order mark.
        String text = contents.replaceFirst("^\uFEFF", "");
        try {
            IRegion whole = new Document(text).getLineInformation(line - 1);
            int end = whole.getOffset() + whole.getLength();
            int word = column > 0 ? Math.min(end, whole.getOffset() + column - 1) : end;
            return Stream.of(
                            WORD.matcher(text).region(word, end),
                            ALL.matcher(text).region(whole.getOffset(), end))
                    .filter(Matcher::find)
                    .findFirst()
                    .map(match -> new Region(match.start(), match.end() - match.start()));
        } catch (BadLocationException e) {
            return Optional.empty();
        }
    }
}
