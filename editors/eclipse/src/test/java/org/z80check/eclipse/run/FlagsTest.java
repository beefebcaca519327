package org.z80check.eclipse.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FlagsTest {
    @Test
    void quotesJoinWordsAndBackslashesStay() {
        assertThat(Flags.split(
                        " --require \"x < 9\"  --contract='my rules\\a.contract' \"\" --place x=b' --place y=c'"))
                .containsExactly(
                        "--require",
                        "x < 9",
                        "--contract=my rules\\a.contract",
                        "",
                        "--place",
                        "x=b'",
                        "--place",
                        "y=c'");
    }

    @Test
    void aWholeProgramGetsOnlyTheFlagsThatSuitIt() {
        assertThat(
                        Flags.forWholeProgram(
                                Flags.split(
                                        "--contract a --cpu=sm83 --packed --define N=1 --entry Hit --html=a.html --require 'x < 9' --time 5s")))
                .containsExactly("--cpu=sm83", "--define", "N=1", "--time", "5s");
    }

    @Test
    void theLastValueCounts() {
        assertThat(Flags.value(Flags.split("--contract a --contract=b --cpu z80"), "--contract"))
                .contains("b");
        assertThat(Flags.value(Flags.split("--contract=b --contract a"), "--contract"))
                .contains("a");
        assertThat(Flags.value(Flags.split("--contract"), "--contract")).isEmpty();
    }
}
