package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code compare} may say of two routines, as worked out from the instruction set. */
class AgreementTest {
    private static final String BYTE = "input n: u8 in a;;output m: u8 in a;;clobbers f, b";
    private static final String WORD = "input n: u8(0..1) in a;;output m: u16 in hl;;clobbers f, de";

    private static final String TWO_STUBS =
            BYTE + ";;stub 8 clobbers a sets flag.c = 0;;stub 16 clobbers a sets flag.c = 0";

    @TempDir
    Path folder;

    static Stream<Arguments> pairs() {
        return Stream.of(
                pair(
                        "input t: u8 in a;;output p: u8 in b;;output q: u8 in c;;expect q = u8(t - p)",
                        "ld b,a;;ld c,0;;ret",
                        "ld c,a;;ld b,0;;ret",
                        "failed"),
                pair(
                        BYTE + ";;ensure m - n / 2 == 0 || m - n / 2 == 1",
                        "ld b,0;;rl b;;srl a;;add a,b;;ret",
                        "srl a;;ret",
                        "failed"),
                pair(BYTE + ";;expect m = n when n < 9", "ret", "cp 9;;ret c;;xor a;;ret", "proved"),
                pair(BYTE + ";;ensure m < 99 when n < 9", "ret", "cp 9;;ret c;;xor a;;ret", "proved"),
                pair(BYTE + ";;expect m = (m & 128) ? 255 : 0", "xor a;;ret", "ld a,255;;ret", "failed"),
                pair(
                        BYTE + ";;scratch s: u8 in c;;ensure after(s) < 2;;expect m = n",
                        "ld c,0;;ret",
                        "ld c,1;;ret",
                        "failed"),
                pair(BYTE, "ret", "cp 77;;ret nz;;halt", "failed"),
                pair(BYTE, "cp 77;;ret nz;;halt", "ret", "failed"),
                pair(BYTE, "cp 77;;ret nz;;halt", "cp 77;;ret nz;;halt", "unknown"),
                pair(BYTE, "inc c;;ret", "ret", "failed"),
                pair(BYTE + ";;limit cycles 10", "ret", "nop;;ret", "proved"),
                pair(BYTE + ";;input cell: u8 at [hl];;clobbers cell", "inc (hl);;ret", "dec (hl);;ret", "failed"),
                pair(
                        BYTE + ";;input cell: u8 at [hl];;clobbers cell;;scratch gone: u8 at [hl]",
                        "inc (hl);;ret",
                        "dec (hl);;ret",
                        "proved"),
                pair(
                        BYTE + ";;input cell: u8 at [hl];;clobbers cell;;expect m = n",
                        "inc (hl);;ret",
                        "dec (hl);;ret",
                        "proved"),
                pair(BYTE, "ld a,($C000);;ret", "nop;;ld a,($C000);;ret", "proved"),
                pair(BYTE, "ld a,($C000);;ret", "ld a,($C001);;ret", "failed"),
                pair(BYTE, "ld a,(speed);;ret;;speed: ds 1", "nop;;ld a,(speed);;ret;;speed: ds 1", "proved"),
                pair(BYTE, "ld a,(port);;ret;;port equ $FF44", "ld a,(port);;ret;;port equ $FF45", "failed"),
                pair(BYTE + ";;stub $A2", "call $A2;;ret", "ret", "failed"),
                pair(BYTE + ";;stub $A2 sets a = a + 1", "call $A2;;ret", "inc a;;ret", "proved"),
                pair(
                        TWO_STUBS,
                        "call 8;;ld b,a;;call 16;;ld a,b;;ret",
                        "call 16;;ld b,a;;call 8;;ld a,b;;ret",
                        "failed"),
                pair(TWO_STUBS, "call 8;;ld b,a;;call 16;;ld a,b;;ret", "call 16;;call 8;;ret", "proved"),
                pair(TWO_STUBS, "call 8;;ret", "or a;;call z,8;;call 8;;ret", "failed"),
                pair(WORD, "ld hl,BASE;;ret;;BASE equ 20000", "ld hl,BASE;;ret;;BASE equ 30000", "failed"),
                pair(BYTE + ";;allow ports 1..2", "out (1),a;;out (2),a;;ret", "out (2),a;;out (1),a;;ret", "failed"),
                pair(BYTE + ";;allow ports 1..2", "in a,(1);;ret", "in a,(2);;ret", "failed"),
                pair(BYTE + ";;allow ports 1..2", "out (1),a;;ret", "nop;;out (1),a;;ret", "passed"));
    }

    static Stream<Arguments> pointers() {
        return Stream.of(
                pair(
                        "input list: u8[2] at [hl];;output p: u16 in de;;clobbers hl",
                        "inc hl;;ex de,hl;;ret",
                        "ex de,hl;;inc de;;ret",
                        "proved"),
                pair(
                        "input list: u8[2] at [hl];;output p: u16 in de;;clobbers f, hl",
                        "inc l;;ex de,hl;;ret",
                        "ex de,hl;;inc de;;ret",
                        "failed"),
                pair(WORD, "ld hl,text;;ret;;text: db 1,2", "nop;;ld hl,text;;ret;;text: db 1,2", "unknown"),
                pair(
                        WORD + ";;table text: u8[2]",
                        "ld hl,text;;ret;;text: db 1,2",
                        "nop;;ld hl,text;;ret;;text: db 1,2",
                        "proved"),
                pair(
                        WORD + ";;table text: u8[2]",
                        "ld hl,text;;ret;;text: db 1,2",
                        "nop;;ld hl,text;;ret;;text: db 1,3",
                        "unknown"),
                pair(
                        WORD + ";;table same: u8[2]",
                        "ld hl,text;;ret;;same: db 0,1,0;;text: db 1,2",
                        "nop;;ld hl,text;;ret;;same: db 0,1,0;;text: db 1,3",
                        "unknown"),
                pair(
                        WORD,
                        "org 0;;routine: ld hl,10;;add a,l;;ld l,a;;ret;;org 10;;text: db 1,2",
                        "org 0;;routine: ld hl,11;;ret;;org 11;;text: db 1,2",
                        "failed"),
                pair(
                        WORD,
                        "ld hl,two;;add a,l;;ld l,a;;ld l,(hl);;ld h,0;;ret;;two: db 0,1",
                        "ld l,a;;ld h,0;;ret",
                        "failed"));
    }

    private static Arguments pair(String contract, String one, String two, String verdict) {
        return Arguments.of(contract, one, two, verdict);
    }

    @ParameterizedTest
    @MethodSource({"pairs", "pointers"})
    void theVerdictCoversWhatACallerCanRelyOn(String contract, String one, String two, String verdict)
            throws IOException {
        Desk.Ended ended = compare(contract, one, two);
        assertThat(ended.json().getAsJsonArray("comparisons"))
                .as(ended.out() + ended.err())
                .extracting(each -> each.getAsJsonObject().get("verdict").getAsString())
                .containsExactly(verdict);
    }

    @Test
    void aDifferenceShowsInTheReportsForCi() throws IOException {
        Desk desk = new Desk(folder);
        List<String> routine = desk.routine(BYTE + ";;ensure m < 2", "xor a;;ret;;other: ld a,1;;ret");
        Path junit = folder.resolve("junit.xml");
        desk.run("compare", routine, routine.get(0) + ":other", "--cases", "200", "--junit", junit.toString());
        assertThat(junit).content().contains("<failure", "expected m (A) = 0, got 1");
    }

    @Test
    void aContractWithNoResultIsRefused() throws IOException {
        Desk.Ended ended = compare("input n: u8 in a;;clobbers af;;limit cycles 99", "inc a;;ret", "dec a;;ret");
        assertThat(ended.err()).contains("declares no result");
        assertThat(ended.exitCode()).isEqualTo(2);
    }

    @Test
    void variantsThatShareNoInputAreRefusedAndUnlikeOnesGetNoAnswer() throws IOException {
        Desk desk = new Desk(folder);
        desk.routine(BYTE, "ret");
        desk.write("other.contract", "contract other\nentry routine\noutput k: u8 in a");
        String first =
                "file = 'routine.asm'\ncontract = 'routine.contract'\n[[routine]]\nname = 'low'\nrequire = 'n < 9'\n[[routine]]\nname = 'high'\n";
        Desk.Ended apart = desk.run("compare", List.of(desk.write("z80check.toml", first + "require = 'n >= 9'")));
        assertThat(apart.err()).contains("shares no input with low");
        assertThat(apart.exitCode()).isEqualTo(2);
        assertThat(desk.run(
                                "compare",
                                List.of(desk.write("z80check.toml", first + "contract = 'other.contract'")),
                                "--cases",
                                "100")
                        .exitCode())
                .isEqualTo(3);
    }

    private Desk.Ended compare(String contract, String one, String two) throws IOException {
        Desk desk = new Desk(folder);
        String first = Files.move(Path.of(desk.routine(contract, one).get(0)), folder.resolve("first.asm"))
                .toString();
        List<String> words = new ArrayList<>(desk.routine(contract, two));
        words.add(0, first);
        return desk.run("compare", words, "--cases", "200");
    }
}
