package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MixUpsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            routine.asm | z80check init
            routine.contract --contract routine.asm | the two are swapped
            routine.contract | this is a contract, not a routine
            routine.asm --contract routine.asm | If it is a routine
            routine.asm routine.contract | A contract goes after --contract
            z80check.toml | z80check.toml:2:1: `name` is empty
            """)
    void theMessageNamesTheRealMistake(String words, String message) throws IOException {
        Desk desk = new Desk(folder);
        desk.routine("output y: u8 in a;;expect y = 0", "ld a,0;;ret");
        desk.write("z80check.toml", "[[routine]]\nname = ''\nfile = 'routine.asm'");
        Desk.Ended ended = desk.run(
                "check",
                Stream.of(words.split(" "))
                        .map(word -> word.startsWith("--")
                                ? word
                                : folder.resolve(word).toString())
                        .toList());
        assertThat(ended.err()).contains(message).doesNotContain("collision.contract");
        assertThat(ended.exitCode()).isEqualTo(2);
    }
}
