package org.z80check.spec.binding;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.spec.Bench;

class DiagnosisTest {
    private static final String TWO = "input x: u8 in b;;input y: u8 in c;;output z: u8 in a;;clobbers f;;expect z = ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x >= 10 && y >= 20 | ld a,b;;cp 10;;jr nc,two;;xor a;;ret;;two: ld a,c;;cp 20;;ld a,0;;rla;;ret | 10 | 0 | rla
            x >= 10 && y >= 20 | ld a,b;;cp 10;;jr nc,two;;xor a;;ret;;two: ld a,c;;cp 19;;ccf;;ld a,0;;rla;;ret | 10 | 19 | rla
            x >= 10 && y >= 20 | ld a,b;;cp 9;;jr nc,two;;xor a;;ret;;two: ld a,c;;cp 20;;ccf;;ld a,0;;rla;;ret | 9 | 20 | jr nc,two
            x >= 10 && y >= 20 | ld a,c;;cp 20;;ld a,0;;rla;;bit 7,b;;ret z;;xor a;;ret | 10 | 0 | rla
            max(x, y) | ld a,b;;cp c;;ret c;;ld a,c;;ret | 1 | 0 | ret c
            """)
    void aWrongResultIsBlamedOnALineThatTakesPartInIt(String model, String source, long x, long y, String line) {
        assertThat(Bench.of(TWO + model, source)
                        .findings(x, y)
                        .getOnly()
                        .culprit()
                        .line()
                        .text())
                .isEqualTo(line);
    }

    @Test
    void onlyTheWrongByteOfAWordIsTraced() {
        Bench bench =
                Bench.of("input x: u8 in a;;output z: u16 in hl;;clobbers f;;expect z = x + 1", "ld l,a;;ld h,0;;ret");
        assertThat(bench.findings(4).getOnly().culprit().line().text()).isEqualTo("ld l,a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ld (hl),a;;inc hl | 1
            ld (hl),a;;inc hl;;ld (hl),b;;inc hl | 1
            ld (hl),a;;inc h | 1
            out ($BE),a | 1
            ld (hl),a;;inc hl;;ld ($9000),a | 2
            ld (hl),a;;inc l;;ld (hl),a;;dec l;;inc h | 1
            """)
    void anUnrolledOverrunIsOneFault(String step, int faults) {
        assertThat(Bench.of("scratch buffer: u8[2] at [hl];;clobbers f, hl", (step + ";;").repeat(10) + "ret")
                        .findings())
                .hasSize(faults);
    }

    @Test
    void writesToTwoNamedVariablesAreTwoFaults() {
        assertThat(Bench.of("clobbers f", "ld (one),a;;ld (two),a;;ret;;one: db 0;;two: db 0")
                        .findings())
                .hasSize(2);
    }
}
