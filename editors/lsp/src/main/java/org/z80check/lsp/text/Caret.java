package org.z80check.lsp.text;

import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** The name at a position, from {@code start} to {@code end} of its line. It is empty where there is none. */
public record Caret(Buffer buffer, int line, int start, int end, int column) {
    private static final Pattern NAME = Pattern.compile("(?:[\\p{L}\\p{N}_@$]|(?<!\\.)\\.(?!\\.))++");

    /** Nothing, in a comment. */
    public static Optional<Caret> at(Buffer buffer, Position position) {
        String text = buffer.line(position.getLine());
        int column = Math.max(0, Math.min(position.getCharacter(), text.length()));
        int codeEnd = buffer.code(position.getLine()).length();
        if (column > codeEnd && !text.substring(codeEnd, column).isBlank()) {
            return Optional.empty();
        }
        return NAME.matcher(text)
                .results()
                .filter(name -> name.start() <= column && column <= name.end())
                .map(name -> new Caret(buffer, position.getLine(), name.start(), name.end(), column))
                .findFirst()
                .or(() -> Optional.of(new Caret(buffer, position.getLine(), column, column, column)));
    }

    public String name() {
        return buffer.line(line).substring(start, end);
    }

    /** The line up to the name. */
    public String before() {
        return buffer.line(line).substring(0, start);
    }

    public Range range() {
        return new Range(new Position(line, start), new Position(line, end));
    }
}
