package org.z80check.toolchain;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.eclipse.collections.api.factory.primitive.ByteLists;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.TemporaryFolder;

class StringBytesTest {
    private static final List<String> CHARSETS = List.of("UTF-8", "ISO-8859-1", "IBM437", "Shift_JIS");

    private @Nullable Path folder;

    @BeforeProperty
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("strings");
    }

    @AfterProperty
    void removeFolder() {
        TemporaryFolder.delete(requireNonNull(folder));
    }

    /** The second byte of the last of these characters is a backslash in Shift-JIS. */
    @Property(tries = 400, seed = "3")
    void aStringGivesTheBytesThatTheFileHasOrIsRefused(
            @ForAll
                    @Chars({'a', 'Z', ' ', '~', ';', '\u00e9', '\u00a0', '\u00df', '\u2591', '\u30a2', '\u8868'})
                    @StringLength(min = 1, max = 4)
                    String text,
            @ForAll @IntRange(max = 3) int encoding) {
        Charset charset = Charset.forName(CHARSETS.get(encoding));
        Workspace files = new Workspace(requireNonNull(folder));
        files.write("game.asm", (" db \"" + text + "\"\n").getBytes(charset));
        byte[] inFile = text.getBytes(charset);
        if (ByteLists.immutable.of(inFile).allSatisfy(value -> value > 0)) {
            assertThat(Bytes.of(files.load("game.asm")))
                    .isEqualTo(HexFormat.ofDelimiter(" ").withUpperCase().formatHex(inFile));
        } else {
            assertThatThrownBy(() -> files.load("game.asm"))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("game.asm:1");
        }
    }
}
