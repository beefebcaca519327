package org.z80check.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aMarkedFileWithAnyLineEndsReadsLikeACleanOne(String charset) {
        byte[] saved = "\uFEFFcaf\u00E9\r\nb\rc\n\u001a".getBytes(Charset.forName(charset));
        assertThat(UserFiles.decode(saved, "f", "a source")).isEqualTo("caf\u00E9\nb\nc\n");
    }

    @Test
    void anOldCodePageCostsOnlyItsOwnCharacters() {
        assertThat(UserFiles.decode("; caf\u00E9\n ret".getBytes(ISO_8859_1), "f", "a source"))
                .isEqualTo("; caf\uFFFD\n ret");
    }

    @Test
    void utf16WithNoMarkIsRefusedAsBinary() {
        assertThatThrownBy(() -> UserFiles.decode(" ret".getBytes(UTF_16LE), "f", "a source"))
                .hasMessage("f: this is a binary file, not a source");
    }

    @Test
    void aFileIsWrittenWholeAndReadUpToItsLimit(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("new/file");
        AtomicFiles.write(file, "x".repeat(1025).getBytes(UTF_8));
        assertThat(folder.resolve("new").toFile().list()).containsExactly("file");
        assertThat(UserFiles.bytes(file, 1025, "a source")).hasSize(1025);
        assertThatThrownBy(() -> UserFiles.bytes(file, 1024, "a source"))
                .hasMessageContaining("the limit for a source is 1 KiB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"49152", "$C000", "0xc000", "0C000h", "C000h", "#C000", "&C000", "%1100000000000000"})
    void anAddressHasManyForms(String text) {
        assertThat(Numerals.address(text)).contains(0xC000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "65536", "-1", "$", "C000", "1 2"})
    void otherTextIsNoAddress(String text) {
        assertThat(Numerals.address(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"500ms,500", "1.5,1500", "10m,600000", "2 h,7200000"})
    void aTimeWithNoUnitIsSeconds(String text, long millis) {
        assertThat(Numerals.duration(text)).contains(Duration.ofMillis(millis));
    }

    @Test
    void usersTextCannotSteerATerminal() {
        assertThat(Printable.of("a\033[2J\tb\u202E")).isEqualTo("a<U+001B>[2J b<U+202E>");
        assertThat(Printable.masked("a\033\nb", "\n")).isEqualTo("a?\nb");
    }

    @Test
    void onlyNearNamesAreSuggested() {
        assertThat(Suggestions.didYouMean("colision", List.of("collision", "division")))
                .isEqualTo("Did you mean `collision`?");
        assertThat(Suggestions.didYouMean("mul", List.of("collision"))).isEmpty();
    }

    @Test
    void jsonKeepsItsOrderAndEscapesItsText() {
        assertThat(Json.document(json -> {
                    json.put("z", "\"\n");
                    json.numbers("a", LongLists.immutable.of(1, -2));
                }))
                .isEqualTo("{\n  \"z\": \"\\\"\\n\",\n  \"a\": [1, -2]\n}\n");
    }
}
