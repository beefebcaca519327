package org.z80check.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalLong;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Hazard;
import org.z80check.analysis.result.HazardKind;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.result.Verdict;

/** The cycles here are summed from the makers' tables. */
class SurveyTest {
    private static final String RAM = "|SECTION \"ram\", WRAM0[$C000]|wBig: ds 2000|wNext: ds 1";

    @Test
    void aRarePathIsListed() {
        SurveyEntry entry = Programs.survey(
                Programs.z80("rare: ld de,$1234| or a| sbc hl,de| ret nz| ld (secret),a| ret|secret: db 0"), "rare");
        assertThat(entry.changes()).contains("secret", "d", "e", "h", "l").doesNotContain("a", "b");
        assertThat(entry.reads()).containsExactly("a", "h", "l");
        assertThat(entry.cycles()).contains(new CycleRange(40, OptionalLong.of(57), true));
    }

    @Test
    void whatIsSavedIsNeitherReadNorChanged() {
        SurveyEntry entry = Programs.survey(
                Programs.z80("outer: push bc| call inner| pop bc| ret|inner: ld bc,5| ld a,c| ret"), "outer");
        assertThat(entry.reads()).isEmpty();
        assertThat(entry.changes()).containsExactly("a");
        assertThat(entry.calls()).containsExactly("inner");
        assertThat(entry.stack()).hasValue(4);
    }

    @Test
    void aLongLoopHasAnEndAndExactCycles() {
        SurveyEntry entry = Programs.survey(
                Programs.gameBoy(
                        "Clear: ld hl,wBig| ld bc,2000|.next: xor a| ld [hl+],a| dec bc| ld a,b| or c| jr nz,.next| ret"
                                + RAM),
                "Clear");
        assertThat(entry.gaps()).isEmpty();
        assertThat(entry.changes()).contains("wBig").doesNotContain("wNext");
        long cycles = 24 + 2000 * 40 - 4 + 16;
        assertThat(entry.cycles()).contains(new CycleRange(cycles, OptionalLong.of(cycles), true));
    }

    @ParameterizedTest
    @CsvSource({"2000, false", "2001, true"})
    void aLoopThatWaitsForTheScreenStillCounts(int count, boolean overruns) {
        SurveyEntry entry = Programs.survey(
                Programs.gameBoy("Fill: ld hl,wBig| ld bc," + count
                        + "|.next: ldh a,[$FF41]| and 2| jr nz,.next| ld [hl+],a| dec bc| ld a,b| or c| jr nz,.next| ret"
                        + RAM),
                "Fill");
        assertThat(entry.gaps()).isEmpty();
        assertThat(entry.changes().contains("wNext")).isEqualTo(overruns);
        assertThat(entry.cycles().orElseThrow().max()).isEmpty();
    }

    @Test
    void rowsAndColumnsAreCountedTogether() {
        SurveyEntry entry = Programs.survey(
                Programs.gameBoy(
                        "Grid: ld hl,wBig| ld d,50|.row: ld e,40|.cell: inc [hl]| inc hl| dec e| jr nz,.cell| dec d| jr nz,.row| ret"
                                + RAM),
                "Grid");
        assertThat(entry.gaps()).isEmpty();
        assertThat(entry.reads()).containsExactly("wBig");
        long cycles = 20 + 50 * (8 + 40 * 36 - 4 + 16) - 4 + 16;
        assertThat(entry.cycles()).contains(new CycleRange(cycles, OptionalLong.of(cycles), true));
    }

    @Test
    void pushesInALoopAreCounted() {
        SurveyEntry entry = Programs.survey(
                Programs.z80("deep: ld b,40|.down: push hl| djnz .down| ld b,40|.up: pop hl| djnz .up| ret"), "deep");
        assertThat(entry.stack()).hasValue(80);
    }

    @Test
    void aBoundedJumpTableIsFollowed() {
        SurveyEntry entry = Programs.survey(
                Programs.z80(
                        "pick: and 2| ld e,a| ld d,0| ld hl,table| add hl,de| ld a,(hl)| inc hl| ld h,(hl)| ld l,a| jp (hl)"
                                + "|table: dw one,two|one: ld b,1| ret|two: ld c,2| ret"),
                "pick");
        assertThat(entry.gaps()).isEmpty();
        assertThat(entry.calls()).containsExactly("one", "two");
        assertThat(entry.changes()).contains("b", "c");
    }

    @Test
    void aTableWithNoBoundLeadsOnlyToItsOwnWords() {
        SurveyEntry entry = Programs.survey(
                Programs.z80(
                        "pick: add a,a| ld e,a| ld d,0| ld hl,table| add hl,de| ld a,(hl)| inc hl| ld h,(hl)| ld l,a| jp (hl)"
                                + "|table: dw one,two,three| org $8100|one: ret|stray: ret| org $8201|two: ret|three: ret"),
                "pick");
        assertThat(entry.calls()).containsExactly("one", "two", "three");
        assertThat(entry.gaps().collect(Caveat::reason))
                .anyMatch(reason -> reason.contains("past the end of the table"));
    }

    @Test
    void dataAfterACallIsSkipped() {
        SurveyEntry entry = Programs.survey(
                Programs.z80("user: call take| db $06| ld c,a| ret|take: pop hl| ld a,(hl)| inc hl| jp (hl)"), "user");
        assertThat(entry.gaps()).isEmpty();
        assertThat(entry.changes()).containsExactly("a", "c", "h", "l");
    }

    @Test
    void anUnknownJumpIsMarked() {
        SurveyEntry entry = Programs.survey(Programs.z80("go: ld hl,(hook)| jp (hl)|hook: dw 0"), "go");
        assertThat(entry.gaps().collect(Caveat::reason)).containsExactly("where it jumps to could not be followed");
        assertThat(entry.fits(1_000_000)).isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void recursionHasNoBoundOnItsStack() {
        SurveyEntry entry = Programs.survey(Programs.z80("down: dec b| ret z| inc c| call down| ret"), "down");
        assertThat(entry.changes()).contains("b", "c");
        assertThat(entry.stack()).isEmpty();
    }

    @Test
    void aHazardComesWithAnInput() {
        Hazard hazard = Programs.survey(Programs.z80("leaky: push bc| cp 77| ret z| pop bc| ret"), "leaky")
                .hazards()
                .getOnly();
        assertThat(hazard.kind()).isEqualTo(HazardKind.UNBALANCED_STACK);
        assertThat(hazard.line().text()).contains("ret z");
        assertThat(hazard.input().values()).contains(new NamedValue("a", 77));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '=',
            quoteCharacter = '"',
            value = {
                "; Destroys: A = true",
                "; Destroys: A, BC = false",
                "; Clobbers af = true",
                ";; @clobber A = true",
                ";; @clobber A, B = false",
                "; Modifies: nothing = true",
                "; Modifies:|;   a|;   b = false",
                "; Preserves BC = true",
                "; Preserves: DE, HL = false",
                "; Out: B holds the count|; Destroys: A = false",
                "; In: B is a count|; Destroys: A = true",
                "; Destroys: everything = false",
                "; @return A: the count; B clobbered = false",
                "; @return HL: the count; B clobbered = true",
                "; Changes a sprite's colour = false"
            })
    void aHeaderIsCheckedAsPeopleWriteIt(String header, boolean stale) {
        SurveyEntry entry = Programs.survey(Programs.z80(header + "|work:| xor a| inc b| ret"), "work");
        assertThat(entry.hazards().collect(Hazard::kind).contains(HazardKind.STALE_HEADER))
                .isEqualTo(stale);
    }

    @Test
    void theOfferedHeaderIsNotStale() {
        String code = "|work:| xor a| exx| inc b| ld ix,0| ret";
        ImmutableList<String> header =
                Programs.survey(Programs.z80(code), "work").header();
        assertThat(header).anyMatch(line -> line.contains("Destroys"));
        assertThat(Programs.survey(Programs.z80(header.makeString("|") + code), "work")
                        .hazards())
                .isEmpty();
    }
}
