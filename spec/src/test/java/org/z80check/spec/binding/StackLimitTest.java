package org.z80check.spec.binding;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.z80check.kernel.result.Finding;
import org.z80check.spec.Bench;

class StackLimitTest {
    private static final String CONTRACT =
            "input n: u16 in bc;;scratch save: u16;;scratch kept: u16;;clobbers af, de, hl, ix;;limit stack 8";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ld hl,-100;;add hl,sp;;ld sp,hl | 100
            ld ix,-9000;;add ix,sp;;ld sp,ix | 9000
            ld hl,0;;add hl,sp;;or a;;sbc hl,bc;;ld sp,hl | 500
            ld hl,0;;add hl,sp;;ld a,h;;sub 2;;ld d,a;;ld e,l;;ex de,hl;;ld sp,hl | 512
            ld hl,-300;;add hl,sp;;push hl;;pop ix;;ld sp,ix | 300
            ld hl,(save);;ld de,-700;;add hl,de;;ld (kept),hl;;ld sp,(kept) | 700
            ld sp,kept;;ld sp,(save);;ld hl,-200;;add hl,sp;;ld sp,hl | 200
            ld hl,-40;;add hl,sp;;ld (hl),a | 40
            """)
    void aFrameCountsWhateverItsSize(String frame, long bytes) {
        Finding finding = Bench.of(CONTRACT, "ld (save),sp;;" + frame + ";;ld sp,(save);;ret")
                .findings(500)
                .getOnly();
        assertThat(finding.summary()).isEqualTo("it takes " + bytes + " bytes of stack, and the limit is 8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ld sp,$4000;;pop hl",
                "ld h,b;;ld l,c;;ld sp,hl;;add hl,sp",
                "ld hl,0;;add hl,sp;;ld hl,kept+2;;ld sp,hl;;push de"
            })
    void aDataPointerIsNoFrame(String use) {
        assertThat(Bench.of(CONTRACT, "ld (save),sp;;" + use + ";;ld sp,(save);;ret")
                        .kinds(0x9000))
                .isEmpty();
    }
}
