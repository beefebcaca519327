package org.z80check.lsp.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.workflow.job.ProgramFiles;
import org.z80check.workflow.project.Selector;

/** One version of an open file, whose path goes through no link. Its lines are counted from 0, as the protocol does. */
public record Buffer(String uri, Path path, int version, String text, ImmutableList<String> lines) {
    private static final int LARGEST = 1 << 26;
    private static final Pattern CODE = Pattern.compile("(?:\"[^\"]*+\"|'.'|[^;/]|/(?!/))*+");

    /** What a file is to z80check. */
    public enum Kind {
        ASSEMBLY,
        CONTRACT,
        PROJECT
    }

    /** Nothing, for a document that is no file, such as an old revision. */
    public static Optional<Buffer> of(String uri, int version, String raw) {
        String text = UserFiles.decode(raw.replace('\0', UserFiles.UNDECODED).getBytes(UTF_8), uri, "text");
        return pathOf(uri).map(path -> new Buffer(uri, path, version, text, Lists.immutable.fromStream(text.lines())));
    }

    public static Optional<Path> pathOf(String uri) {
        return spelling(uri).map(UserFiles::real);
    }

    /** The path as the editor knows it, which may go through links. */
    public static Optional<Path> spelling(String uri) {
        try {
            // Editors differ in what they escape, and Java takes only ASCII here.
            URI parsed = new URI(new URI(uri.replace("[", "%5B").replace("]", "%5D")).toASCIIString());
            return "file".equalsIgnoreCase(parsed.getScheme()) ? Optional.of(Path.of(parsed)) : Optional.empty();
        } catch (URISyntaxException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public Kind kind() {
        String name = path.toString();
        return name.endsWith(".contract") ? Kind.CONTRACT : Selector.isProjectFile(name) ? Kind.PROJECT : Kind.ASSEMBLY;
    }

    /** Whether the file has this text. */
    public boolean isSaved() {
        try {
            return Files.isRegularFile(path)
                    && UserFiles.text(path, LARGEST, "text").equals(text);
        } catch (InputException e) {
            return false;
        }
    }

    public boolean isNamed(String file) {
        return ProgramFiles.named(List.of(file)).contains(path);
    }

    /** It is "" outside the text. */
    public String line(int index) {
        return index >= 0 && index < lines.size() ? lines.get(index) : "";
    }

    /** A line without its comment. */
    public String code(int index) {
        Matcher code = CODE.matcher(line(index));
        return code.lookingAt() ? code.group().stripTrailing() : "";
    }

    /** From a location to the end of the code on its line, or of the comment if it has nothing else. */
    public Range range(Location at) {
        int line = Math.max(0, Math.min(at.line() - 1, lines.size()));
        String shown = code(line).isEmpty() ? line(line) : code(line);
        int indent = shown.length() - shown.stripLeading().length();
        int start = at.column() > 0 && at.column() <= shown.length() ? at.column() - 1 : indent;
        return new Range(new Position(line, start), new Position(line, shown.length()));
    }
}
