package org.z80check.optimizer.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.UserFiles;
import org.z80check.emulator.program.SourceFile;

class RenditionTest {
    @ParameterizedTest
    @CsvSource({
        "UTF-8,false,LF,true",
        "UTF-8,true,CRLF,false",
        "ISO-8859-1,false,CRLF,true",
        "UTF-16LE,true,CRLF,true",
        "UTF-16BE,true,LF,false",
        "UTF-8,false,CR,true"
    })
    void anEditKeepsEveryOtherByte(String encoding, boolean marked, String ending, boolean ended) {
        Function<String, byte[]> save = lines -> ((marked ? "\uFEFF" : "") + lines + (ended ? "|" : ""))
                .replace("|", ending.replace("CR", "\r").replace("LF", "\n"))
                .getBytes(Charset.forName(encoding));
        byte[] saved = save.apply("f: ld a,0 ; caf\u00e9| inc b ; th\u00e9 \t| ret||; d\u00e9j\u00e0");
        ImmutableList<String> lines = Lists.immutable.fromStream(
                UserFiles.decode(saved, "f.asm", "a source").lines());

        Rendition.Edit edit = new Rendition.Edit(
                new SourceFile("f.asm", lines), 0, 3, Lists.immutable.of("f: xor a", lines.get(1), " ret z", " ret"));

        assertThat(edit.applyTo(saved))
                .isEqualTo(save.apply("f: xor a| inc b ; th\u00e9 \t| ret z| ret||; d\u00e9j\u00e0"));
    }
}
