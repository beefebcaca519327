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
    void theLastValueCounts() {
        assertThat(Flags.value(Flags.split("--contract a --contract=b --cpu z80"), "--contract"))
                .contains("b");
        assertThat(Flags.value(Flags.split("--contract=b --contract a"), "--contract"))
                .contains("a");
        assertThat(Flags.value(Flags.split("--contract"), "--contract")).isEmpty();
    }
}
