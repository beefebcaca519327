package org.z80check.spec.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.z80check.emulator.ir.Expr;
import org.z80check.spec.Bench;

class SetupTest {
    private static final String COUNT = "setup init;;table count: u8;;input n: u8 in a;;clobbers f;;require n < count";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clobbers af | ld iy,(old);;ret;;init: ld (old),iy;;ret | clobbered-register
            clobbers f | ld sp,(old);;ret;;init: ld (old),sp;;ret | bad-return
            clobbers hl | ld hl,(old);;push hl;;pop af;;ret;;init: push af;;pop hl;;ld (old),hl;;ret | clobbered-register
            scratch v: u8 at $9000 bit 0;;clobbers a | ld a,(old);;ld ($9000),a;;ret;;init: ld a,($9000);;ld (old),a;;ret | clobbered-memory
            output y: u8 in l;;clobbers h;;expect y = 0 | dec sp;;dec sp;;pop hl;;ret;;init: ld hl,0;;push hl;;pop hl;;ret | wrong-result
            """)
    void theSetUpSeesOtherGarbageAndLeavesNothingOnTheStack(String contract, String source, String kinds) {
        assertThat(Bench.of("setup init;;" + contract, source + ";;old: ds 2").kinds())
                .isEqualTo(kinds);
    }

    @Test
    void aRequirementSeesWhatTheSetUpLeaves() {
        Bench bench =
                Bench.of(COUNT, "ret;;init: ld b,200;;xor a;;more: inc a;;djnz more;;ld (count),a;;ret;;count: db 1");
        assertThat(bench.binding().problem().usual().knowns().fixed().values()).contains(Expr.of(200));
        assertThat(bench.kinds(0, 199)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ld (count),a", "ld a,c;;ld (count),a", "cp 77;;ret nz;;ld hl,count;;inc (hl)", "ld (hl),9"})
    void aRequirementOnATableThatCouldVaryIsRefused(String setup) {
        assertThatThrownBy(() -> Bench.of(COUNT, "ret;;init: " + setup + ";;ret;;count: db 1"))
                .hasMessageContaining("the set-up routine fills");
    }

    @Test
    void aTableOnTheStackIsTheCallers() {
        Bench bench = Bench.of(
                "setup init;;table k: u8 at [sp+2];;output y: u8 in a;;clobbers f, hl;;expect y = 7",
                "ld hl,2;;add hl,sp;;ld a,(hl);;ret;;init: ret");
        assertThat(bench.kinds(7)).isEmpty();
    }

    @Test
    void aFindingShowsTheValueThatTheSetUpLeft() {
        Bench bench = Bench.of(
                "setup init;;table k: u8;;output y: u8 in a;;expect y = k",
                "ld a,1;;ret;;init: ld a,9;;ld (k),a;;ret;;k: db 1");
        assertThat(bench.findings(1).getOnly().summary()).isEqualTo("expected y (A) = 9, got 1");
    }

    @Test
    void aValueOutsideItsRangeIsUnusable() {
        Bench bench = Bench.of(
                "setup init;;table k: u8(0..5);;output y: u8 in a;;expect y = k",
                "ld a,5;;ret;;init: ld a,9;;ld (k),a;;ret");
        assertThatThrownBy(() -> bench.kinds(1)).hasMessageContaining("leaves 9 in k");
    }
}
