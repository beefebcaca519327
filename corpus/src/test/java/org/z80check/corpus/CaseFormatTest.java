package org.z80check.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.InputException;

class CaseFormatTest {
    private static StoredCase parse(String text) {
        return CaseReader.parse("case.json", text.getBytes(UTF_8));
    }

    @Test
    void readsAndWritesTheReleasedFormat() {
        StoredCase stored = parse(Samples.RELEASED);
        assertThat(stored.owner()).isEqualTo(new Owner("collision", "built-in", "0123abcd"));
        assertThat(stored.values().words())
                .isEqualTo("p1.x=8 dy=-3 flag.c=1 'layout=page-1 the tables' garbage=-9007199254740993");
        assertThat(stored.found().orElseThrow().fault()).isEqualTo("wrong-result on touching-edges");
        assertThat(CaseWriter.text(stored)).isEqualTo(Samples.RELEASED);
    }

    @Test
    void readsWhatWindowsSaves() {
        String windows = "\uFEFF" + Samples.RELEASED.replace("\n", "\r\n");
        assertThat(parse(windows)).isEqualTo(parse(Samples.RELEASED));
        assertThat(CaseReader.parse("case.json", windows.getBytes(StandardCharsets.UTF_16LE)))
                .isEqualTo(parse(Samples.RELEASED));
    }

    @Test
    void skipsKeysThatItDoesNotKnow() {
        assertThat(parse(Samples.RELEASED.replace("\"layout\"", "\"later\": [{\"x\": null}], \"layout\"")))
                .isEqualTo(parse(Samples.RELEASED));
    }

    @Test
    void refusesANewerFormatWhateverElseHasChanged() {
        assertThatThrownBy(() -> parse("{\"inputs\": [1.5], \"format\": 2}"))
                .hasMessageContainingAll("case.json", "format 2", "newer", "Upgrade");
    }

    @Test
    void refusesEveryFileThatIsCutShort() {
        for (int length = 0; length < Samples.RELEASED.strip().length(); length++) {
            String part = Samples.RELEASED.substring(0, length);
            assertThatThrownBy(() -> parse(part))
                    .as(part)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("damaged");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "p1.x": 8   | "p1.x": 8.5         | case.json:9: | `p1.x` should be a whole number
            "p1.x": 8   | "p1.x": 8, "p1.x": 9 | case.json:9: | `p1.x` appears twice
            "p1.x": 8   | <<<<<<< HEAD        | case.json:9: | not valid JSON
            "flag.c": 1 | "flag.c": 256       | case.json:15: | from 0 to 255
            "inputs"    | "input"             | case.json    | no `inputs`
            "format"    | "version"           | case.json    | format
            """)
    void namesThePlaceAndCauseOfDamage(String good, String bad, String place, String cause) {
        assertThatThrownBy(() -> parse(Samples.RELEASED.replace(good, bad)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(place, cause);
    }
}
