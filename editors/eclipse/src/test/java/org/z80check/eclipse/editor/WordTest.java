package org.z80check.eclipse.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WordTest {
    @Test
    void coloursEachKind() {
        assertThat(words("input x: u8(0..$1F) at [hl+%10] typical '*' // in \"a\""))
                .containsExactly(
                        "KEYWORD input",
                        "BUILT_IN u8",
                        "NUMBER 0",
                        "NUMBER $1F",
                        "KEYWORD at",
                        "NUMBER %10",
                        "KEYWORD typical",
                        "NUMBER '*'",
                        "COMMENT // in \"a\"");
        assertThat(words("boundary \"a // b\" = all(i in 0..n: p1.x %10)\r\nallow self-modifying"))
                .containsExactly(
                        "KEYWORD boundary",
                        "STRING \"a // b\"",
                        "BUILT_IN all",
                        "KEYWORD in",
                        "NUMBER 0",
                        "NUMBER 10",
                        "KEYWORD allow self-modifying");
    }

    @Test
    void aKeywordThatIsANameStaysPlain() {
        assertThat(words("  table: u8,\nlet bits = p.set + max\nplace bit in b'"))
                .containsExactly("BUILT_IN u8", "KEYWORD let", "KEYWORD place", "KEYWORD in");
    }

    @Test
    void knowsEveryStatementInTheManual() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("z80check.root"), "docs/language.md"));
        List<String> statements = Stream.of(manual.split("\\R\\R"))
                .filter(block -> block.matches("(?s)\\| (Statement|Role) .*"))
                .flatMap(String::lines)
                .filter(row -> row.startsWith("| `"))
                .map(row -> row.substring(3, row.indexOf('`', 3)))
                .toList();
        assertThat(statements)
                .hasSizeGreaterThan(30)
                .allSatisfy(statement -> assertThat(words(statement))
                        .as(statement)
                        .first()
                        .asString()
                        .startsWith("KEYWORD " + statement.replaceFirst(" .*", "")));
    }

    private static List<String> words(String text) {
        return Word.in(text).stream()
                .map(word -> word.kind() + " " + text.substring(word.start(), word.end()))
                .toList();
    }
}
