package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class BoundedWorkTest {
    private static final String SAME = "input x: u8 in a;;output y: u8 in a;;clobbers f;;expect y = x";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"check", "fuzz"})
    void aRunThatHasBarelyStartedIsNoPass(String command) throws IOException {
        StringWriter text = new StringWriter();
        Console console = new Console(new PrintWriter(text), new PrintWriter(text), false, false);
        console.stop().request();
        assertThat(Main.run(console, command, Sandbox.CORRECT, "--corpus", folder.toString()))
                .isEqualTo(3);
        assertThat(text.toString()).contains("UNKNOWN", "barely started");
    }

    @Test
    void aModelTooLargeToCompileIsInterpreted() throws IOException {
        Desk desk = new Desk(folder);
        Desk.Ended ended = desk.run(
                "check",
                desk.routine(SAME + ";;ensure sum(i in 0..60000: y ^ i) > 5", "ret"),
                "--engine",
                "random",
                "--cases",
                "20");
        assertThat(ended.outcome()).isEqualTo("passed");
    }
}
