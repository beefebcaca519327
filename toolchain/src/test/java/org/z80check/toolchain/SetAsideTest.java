package org.z80check.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.InputException;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.UnresolvedUse;

/** A line that cannot be assembled refuses only what needs it. A {@code |} in a source ends a line. */
class SetAsideTest {
    private final Workspace files;

    SetAsideTest(@TempDir Path folder) {
        files = new Workspace(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            sjasmplus # ` org $8000| nextreg 7,3|probe: ld a,5`                                  # 3E 05
            sjasmplus # ` org $8000| jr probe| nextreg 7,3|probe: jr nz,probe`                   # 20 FE
            sjasmplus # ` org $8000|one: nop|two: nextreg 7,3|probe: ld a,two-one`               # 3E 01
            sjasmplus # ` org $8000| nextreg 7,3|one: nop|two:|probe: ld a,two-one`              # 3E 01
            sjasmplus # ` org $8000| nextreg 7,3| org $9000|probe: ld hl,probe`                  # 21 00 90
            sjasmplus # ` org $8000| if OPEN|n equ 1| endif|probe: ld hl,probe`                  # 21 00 80
            sjasmplus # ` org $8000| db 1/0|probe: ld hl,probe`                                  # 21 01 80
            sjasmplus # ` org $8000|k equ 4| lua|sj.x()| endlua|probe: ld a,k`                   # 3E 04
            pasmo     # ` org $8000|x: nop|x: nop|probe: ld hl,probe`                            # 21 02 80
            rgbds     # `INCLUDE "absent.inc"|DEF K EQU 4|SECTION "a",ROM0[0]|probe: ld a,K`     # 3E 04
            rgbds     # `DEF K EQU 4|SECTION "a",ROM0[0]| other K|probe: ld a,K`                 # 3E 04
            rgbds     # `SECTION "a",ROM0[0]| db __TIME__|probe: ld a,probe`                     # 3E 08
            wla       # `.enum $c000|x instanceof absent|.ende|.define K 4|probe: ld a,K`        # 3E 04
            wla       # `.rombanks 1|.org 0|.dwrnd 2, 0, 9|probe: ld a,<probe`                    # 3E 04
            rgbds     # `DEF K EQU 4|MACRO m| db \\1| SHIFT| m K|ENDM|IF OPEN| m K|ENDC|SECTION "a",ROM0|probe: ld a,K` # 3E 04
            sjasmplus # ` org $8000|buffer: ds size| org $9000|probe: ld (buffer),a` # 32 00 80
            """)
    void keepsWhatTheLineDoesNotDecide(String dialect, String source, String bytes) {
        Program program = load(dialect, source);
        assertThat(program.setAside()).isNotEmpty();
        assertThat(lackOfProbe(program)).isEmpty();
        Image image = Bytes.link(program);
        int address = (int) image.symbols().find("probe").orElseThrow().value();
        Segment segment = image.segments().detect(each -> each.span().contains(address));
        byte[] all = segment.bytes().toArray();
        assertThat(HexFormat.ofDelimiter(" ").withUpperCase().formatHex(all, address - segment.address(), all.length))
                .isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            sjasmplus # ` org $8000| nop|probe: nextreg 7,3`                                       # 3
            sjasmplus # ` org $8000|one: nop| nextreg 7,3|probe: ld a,probe-one`                   # 3
            sjasmplus # ` org $8000| nextreg 7,3|probe: ld hl,probe`                               # 2
            sjasmplus # ` org $8000| nextreg 7,3|probe: ld a,low probe`                            # 2
            sjasmplus # ` org $8000| nextreg 7,3| ret|probe: call $8001`                           # 2
            sjasmplus # ` org 0| nextreg 7,3| ds 8-$,0| ds 9,0| org $100|probe: rst 8`             # 2
            sjasmplus # ` org $8000|one: nop| nextreg 7,3| nop|probe: ld a,(one+2)`                # 3
            sjasmplus # ` org $8000|table: db 1| dg ....| db 2| org $9000|probe: ld hl,table`      # 3
            sjasmplus # ` nextreg 7,3| align 256|table: db 1| nextreg 7,3|probe: ld a,$-table`     # 4
            sjasmplus # ` org nowhere| nop|probe: ld hl,probe`                                     # 1
            sjasmplus # `n = 1| if OPEN|n = 2| endif|probe: ld a,n`                                # 2
            sjasmplus # `n = 1| dup many|n = n+1| edup|probe: ld a,n`                              # 2
            sjasmplus # `n = 1| bump|probe: ld a,n`                                                # 2
            sjasmplus # ` if OPEN| define R b| endif|probe: ld a,R| ret`                           # 1
            sjasmplus # `1: nop| if OPEN|1: nop| endif|probe: jr 1b`                               # 2
            sjasmplus # ` include "absent.inc"| ifndef K|K equ 1| endif|probe: ld a,K`             # 1
            sjasmplus # ` org $8000|probe: nop| org $8000| ret`                                    # 4
            pasmo     # `x: nop|x: nop|probe: jp x`                                                # 2
            rgbds     # `DEF n = 1|DEF n = absent(2)|SECTION "a",ROM0|probe: ld a,n`               # 2
            rgbds     # `RSRESET|DEF a1 RB size|DEF a2 RB|SECTION "a",ROM0|probe: ld a,a2`         # 2
            rgbds     # `INCLUDE "absent.inc"|SECTION "a",ROM0| nop|probe: ld a,'A'`               # 1
            rgbds     # `SECTION "a",ROM0,ALIGN[8]| nop| other|probe: ld a,LOW(probe)`             # 3
            rgbds     # `SECTION "v",WRAM0|buffer: ds size|SECTION "a",ROM0|probe: ld hl,buffer`   # 2
            rgbds     # `SECTION "v",ROMX,BANK[which]|far: ret|SECTION "a",ROM0|probe: ld a,BANK(far)` # 1
            wla       # `.org 0|.section "a" free| other|.ends|probe: ld hl,probe`                 # 3
            wla       # `.define K 1| bump K|probe: ld a,K`                                        # 2
            wla       # `.define K 1|.macro m|.redefine K 2|.endm|.if OPEN| m|.endif|probe: ld a,K| ret` # 5
            wla       # `.macro m| ld a,\\@|.endm|.if OPEN| m|.endif|probe: m| ret` # 4
            wla       # `.include "absent.inc"|probe:|other| ret` # 3
            wla       # `.if OPEN|.incbin "a" fsize N|.endif|probe:|.ifdef N| nop|.endif| ret` # 1
            rgbds     # `DEF K EQU 1|MACRO i|REDEF K EQU 2|ENDM|MACRO m| i|ENDM|IF OPEN| m|ENDC|SECTION "a",ROM0|probe: ld a,K` # 8
            rgbds     # `DEF K EQU 1|MACRO m|REDEF \\1 EQU 2|ENDM|IF OPEN| m K|ENDC|SECTION "a",ROM0|probe: ld a,K` # 5
            rgbds     # `DEF K EQU 1|IF OPEN|MACRO m|REDEF K EQU 2|ENDM|ENDC| m|SECTION "a",ROM0|probe: ld a,K` # 7
            rgbds     # `DEF K EQU 1|DEF m EQUS "REDEF K EQU 2"|IF OPEN| m|ENDC|SECTION "a",ROM0|probe: ld a,K` # 3
            rgbds     # `MACRO m|DEF K EQU 2|ENDM|IF OPEN| m|ENDC|SECTION "a",ROM0|probe: ld a,DEF(K)| ret` # 4
            rgbds     # `MACRO m|CHARMAP "a",2|ENDM|IF OPEN| m|ENDC|SECTION "a",ROM0|probe: ld a,'a'| ret` # 4
            rgbds     # `MACRO m|SECTION "f",ROMX|ENDM|SECTION "b",ROM0|IF OPEN| m|ENDC|far:|SECTION "a",ROM0|probe: ld a,BANK(far)` # 5
            rgbds     # `NEWCHARMAP x|IF OPEN|SETCHARMAP main|CHARMAP "a",2|ENDC|SETCHARMAP main|SECTION "a",ROM0|probe: ld a,'a'| ret` # 2
            rgbds     # `SECTION "a",ROM0|probe:|IF OPEN| other|ENDC| ret` # 3
            sjasmplus # `probe:| ifused far| nop| endif| ret|far: ret| if OPEN| call far| endif` # 7
            sjasmplus # ` org $8000|buffer: ds size|flag: db 0| org $9000|probe: ld (buffer),hl` # 2
            sjasmplus # ` org $8000| nextreg 7,3|probe: db 1,2| org $9000| ld hl,$8004| ld a,(hl)` # 2
            """)
    void failsWhatTheLineDecides(String dialect, String source, int line) {
        UnresolvedUse.Lack lack = lackOfProbe(load(dialect, source)).orElseThrow();
        InputException cause =
                lack instanceof UnresolvedUse.Adrift adrift ? adrift.cause() : ((UnresolvedUse.SetAside) lack).cause();
        assertThat(cause.location().line()).isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            sdas      # ' .radix h| ld a,10'            # .radix
            sjasmplus # ' opt --reversepop| pop bc,de'  # --reversepop
            pasmo     # ' repeat 3| nop| endm'          # endm
            sjasmplus # ' if OPEN| module m| endif| nop' # OPEN
            """)
    void refusesTheFileIfOtherLinesMayBeReadOtherwise(String dialect, String source, String cause) {
        Workspace.assertRefused(() -> load(dialect, source), cause);
    }

    @Test
    void givesDataAtAStandInAddressToAnAccessByItsLabel() {
        assertThat(lackOfProbe(load("sjasmplus", " org $8000| nextreg 7,3| ld hl,(probe)|probe: dw 1")))
                .isEmpty();
    }

    @Test
    void letsNothingStandInForADistanceFromAStandInAddress() {
        assertThat(lackOfProbe(load("sjasmplus", " org $8000| nextreg 7,3|probe: ld bc,$9000-probe")))
                .containsInstanceOf(UnresolvedUse.SetAside.class);
    }

    @ParameterizedTest
    @CsvSource({"t, true", "probe, false"})
    void givesFloatingDataAfterSuchALineOnlyIfSomethingNamesIt(String named, boolean lacks) {
        assertThat(lackOfProbe(load("sjasmplus", " ld hl," + named + "| ret|t: db 1|u: dg ########|probe: db 4"))
                        .isPresent())
                .isEqualTo(lacks);
    }

    @ParameterizedTest
    @CsvSource({"free, 1", "force, 0"})
    void saysThatAnOverwritingSectionIsTakenToCoverNoOther(String kind, int premises) {
        Program program = load(
                "wla",
                ".memorymap|defaultslot 0|slotsize $4000|slot 0 0|.endme|.rombanksize $4000|.rombanks 1|.bank 0|.org 0"
                        + "|.section \"a\" " + kind + "| ret|.ends|.org 9|.section \"b\" overwrite| nop|.ends");
        assertThat(program.premises()).hasSize(premises).allMatch(premise -> premise.contains("OVERWRITE"));
    }

    @Test
    void countsEachLineOnce() {
        Program program = load("sjasmplus", " dup 3| nextreg 7,3| edup| ld a,1/0| ret");
        assertThat(program.setAside().collect(cause -> cause.location().line())).containsExactly(2, 4);
    }

    private Program load(String dialect, String source) {
        files.write("game.asm", source.replace('|', '\n') + "\n");
        return files.load(
                "game.asm",
                new ReadOptions(
                        Optional.empty(),
                        Optional.of(dialect),
                        Optional.empty(),
                        OptionalInt.empty(),
                        Companions.NONE));
    }

    /** What the first instruction after the label {@code probe} lacks. */
    private static Optional<UnresolvedUse.Lack> lackOfProbe(Program program) {
        Image image = Bytes.link(program);
        Symbol probe = image.symbols().find("probe").orElseThrow();
        return image.unresolved()
                .detectOptional(use ->
                        use.bytes().start() - probe.value() >= 0 && use.bytes().start() - probe.value() < 2)
                .map(UnresolvedUse::lack);
    }

    @Test
    void aMacroThatIsSetAsideSpoilsTheNamesThatItPastesTogether() {
        Program program = load(
                "rgbds",
                "DEF size_a = 1|DEF other = 2|MACRO grow|DEF size_\\1 += 1|ENDM|IF OPEN| grow a|ENDC|SECTION \"a\",ROM0[0]|probe: ld a,size_a");
        assertThat(lackOfProbe(program)).isNotEmpty();
    }
}
