package org.z80check.spec.binding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.kernel.result.Finding;
import org.z80check.spec.Bench;

class OwnershipTest {
    /** Each place, with code that turns the bits in A over. */
    private static final Map<String, String> FLIPS = Map.of(
            "in b", "xor b;;ld b,a",
            "at status", "ld e,a;;ld a,(status);;xor e;;ld (status),a",
            "at [ix+1]", "xor (ix+1);;ld (ix+1),a",
            "at [sp+2]", "push hl;;ld hl,4;;add hl,sp;;xor (hl);;ld (hl),a;;pop hl");

    static Stream<Arguments> everyRoleInEveryPlace() {
        return Stream.of(
                        "input v: u8 %s;;clobbers v",
                        "input v: u8 %s;;expect after(v) = v ^ 15", "output v: u8 %s", "scratch v: u8 %s")
                .flatMap(role -> new TreeSet<>(FLIPS.keySet()).stream().map(place -> Arguments.of(role, place)));
    }

    @ParameterizedTest
    @MethodSource("everyRoleInEveryPlace")
    void aBitFieldMayChangeAndTheBitsBesideItMayNot(String role, String place) {
        String contract = "clobbers af, e;;" + role.formatted(place + " bits 0..3");
        assertThat(Bench.of(contract, "ld a,$0F;;" + FLIPS.get(place) + ";;ret").kinds(3))
                .isEmpty();
        assertThat(Bench.of(contract, "ld a,$4F;;" + FLIPS.get(place) + ";;ret").kinds(3))
                .isEqualTo(place.startsWith("in") ? "clobbered-register" : "clobbered-memory");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ld a,(cfg);;and 15;;ret | ''
            ld a,(cfg);;xor $80;;ld (cfg),a;;and 15;;ret | ''
            ld a,(cfg);;xor 1;;ld (cfg),a;;ld a,5;;ret | clobbered-memory
            """)
    void aTableKeepsItsBitsInAByteThatItShares(String source, String kinds) {
        String contract =
                "table speed: u8 at cfg bits 0..3;;scratch busy: bool at cfg bit 7;;output m: u8 in a;;clobbers f;;expect m = speed";
        assertThat(Bench.of(contract, source + ";;cfg: db 5").kinds(5)).isEqualTo(kinds);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pop de;;pop hl;;push hl;;push de;;ret | ''
            pop de;;pop hl;;inc h;;push hl;;push de;;ret | clobbered-memory
            pop de;;pop hl;;pop bc;;push bc;;push hl;;push de;;ret | stray-write
            """)
    void theByteBesideAnArgumentMayBePutBack(String source, String kinds) {
        assertThat(Bench.of("input n: u8 at [sp+2];;clobbers f, bc, de, hl", source)
                        .kinds(7))
                .isEqualTo(kinds);
    }

    @Test
    void aFindingNamesTheBitAndTheWrite() {
        Finding finding = Bench.of(
                        "scratch v: u8 at status bits 0..3;;clobbers af", "ld a,(status);;xor $20;;ld (status),a;;ret")
                .findings()
                .getOnly();
        assertThat(finding.summary()).contains("bit 5");
        assertThat(finding.culprit().line().text()).isEqualTo("ld (status),a");
    }
}
