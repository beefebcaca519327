package org.z80check.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.InputException;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;

class TypedCaseTest {
    private static final Contract COLLISION = ContractLoader.load(ContractRequest.of("collision"));

    @Test
    void givesTypicalValuesToWhatIsLeftOut() {
        assertThat(TypedCase.parse(
                                COLLISION,
                                List.of(
                                        "p1.x=$10, p1.y = 0x11",
                                        "p2.x=12h",
                                        "p2.y=%101",
                                        "rd1.x=7",
                                        "flag.c=true",
                                        "[sp-2]=9"))
                        .words())
                .isEqualTo(
                        "p1.x=16 p1.y=17 p2.x=18 p2.y=5 id1=0 id2=0 widths[0]=8 widths[1]=8 heights[0]=8 heights[1]=8 rd1.x=7 flag.c=1 [sp-2]=9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p1.x=256                  | outside 0..255
            id1=2                     | outside 0..1
            flag.c=2                  | outside 0..1
            p1.x=99999999999999999999 | outside 0..255
            p1.x=ten                  | not a number
            p1.x                      | NAME=VALUE
            p1.x=1 p1.x=2             | given twice
            widht[0]=1                | Did you mean `widths[0]`?
            """)
    void refuses(String words, String cause) {
        assertThatThrownBy(() -> TypedCase.parse(COLLISION, List.of(words)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
