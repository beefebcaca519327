package org.z80check.eclipse.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class LinesTest {
    private static final String TEXT = "one\r\n\tld a,(oops.x) \r\n\r\n";

    @Test
    void underlinesTheWordAtAColumnOrElseTheLine() {
        assertThat(underlined(2, 8)).contains("oops.x");
        assertThat(underlined(2, 7)).contains("(");
        assertThat(underlined(2, 0)).contains("ld a,(oops.x)");
        assertThat(underlined(2, 99)).contains("ld a,(oops.x)");
    }

    @Test
    void aBlankOrMissingLineHasNothingToUnderline() {
        assertThat(underlined(3, 1)).isEmpty();
        assertThat(underlined(9, 0)).isEmpty();
    }

    private static Optional<String> underlined(int line, int column) {
        return Lines.find("\uFEFF" + TEXT, line, column)
                .map(region -> TEXT.substring(region.getOffset(), region.getOffset() + region.getLength()));
    }
}
