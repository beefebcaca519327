package org.z80check.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.result.RoutineChange;
import org.z80check.analysis.result.Status;
import org.z80check.emulator.program.Program;

/** The T-states are those of the Zilog manual, and the screen's modes those of Pan Docs. */
class NeedsTest {
    private static final String WAITS = ".again: ldh a,[$FF41]| and 2| jr nz,.again|";

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        di| out ($BE),a| nop| out ($BE),a| ei| ret             # port $BE taking accesses that are 15 T-states apart
        di| ld bc,$05BE| otir| ret                             # port $BE taking accesses that are 21 T-states apart
        ld a,i| push af| di| ld ($C000),a| pop af| ret po| ei| ret # no interrupt coming after this instruction, or an NMOS Z80 returns with interrupts disabled
        out ($BF),a| ld b,9|w: djnz w| out ($BF),a| ret        # no handler using port $BF between its accesses, since an interrupt can come after this instruction
        """)
    void aSurveySaysWhatAZ80RoutineNeeds(String source, String need) {
        assertThat(needs(Programs.z80("go: " + source))).containsExactly(need);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "out ($BE),a| out ($BF),a| ret",
                "di| out ($BF),a| ld b,9|w: djnz w| out ($BF),a| ei| ret",
                "ld a,i| jp pe,on| ld a,i|on: push af| di| ld ($C000),a| pop af| ret po| ei| ret"
            })
    void aGuardedRoutineNeedsNothing(String source) {
        assertThat(needs(Programs.z80("go: " + source))).isEmpty();
    }

    @Test
    void aWriteIsSafeOnlyRightAfterAWait() {
        assertThat(needs(Programs.gameBoy("go: ld [$9800],a| ret")))
                .singleElement()
                .asString()
                .contains("it writes $9800", "is drawing");
        assertThat(needs(Programs.gameBoy("go:|" + WAITS + " ld [hl],b| ret"))).isEmpty();
        assertThat(needs(Programs.gameBoy("go:|" + WAITS + " nop|".repeat(30) + " ld [hl],b| ret")))
                .hasSize(1);
    }

    @Test
    void aDiffSaysWhatOnlyTheNewVersionNeeds() {
        Program slow = Programs.z80("go: out ($BE),a| nop| nop| out ($BE),a| ret");
        Program fast = Programs.z80("go: out ($BE),a| nop| out ($BE),a| ret");
        assertThat(change(slow, fast).restsOn().castToList()).anyMatch(words -> words.contains("15 T-states apart"));
        assertThat(change(fast, slow).restsOn().castToList()).noneMatch(words -> words.contains("apart, at"));

        Program prompt = Programs.gameBoy("go:|" + WAITS + " ld [hl],b| ret");
        Program late = Programs.gameBoy("go:|" + WAITS + " nop|".repeat(30) + " ld [hl],b| ret");
        assertThat(change(prompt, late).restsOn().castToList())
                .anyMatch(words -> words.contains("the screen being off"));
        assertThat(change(late, prompt).restsOn().castToList())
                .noneMatch(words -> words.contains("the screen being off"));
    }

    @Test
    void anotherRowOfASpectrumsKeyboardIsNotEquivalent() {
        Program space = Programs.z80("go: ld a,$7F| in a,($FE)| ret");
        assertThat(change(space, Programs.z80("go: ld a,$BF| in a,($FE)| ret")).status())
                .isEqualTo(Status.UNKNOWN);
        assertThat(change(space, Programs.z80("go: ld a,$7F| nop| in a,($FE)| ret"))
                        .status())
                .isEqualTo(Status.EQUIVALENT);
    }

    @Test
    void aVariableInAnotherBankIsNotUnchangedForARoutineThatSelectsItsBankByNumber() {
        String source = "go: ld a,2| ldh [$FF70],a| ld a,[wX]| ret|SECTION \"b\",WRAMX[$D000],BANK[%d]|wX: ds 1";
        assertThat(change(Programs.gameBoy(source.formatted(2)), Programs.gameBoy(source.formatted(3)))
                        .status())
                .isEqualTo(Status.UNKNOWN);
    }

    private static List<String> needs(Program program) {
        return Programs.survey(program, "go").needs().collect(Caveat::reason).castToList();
    }

    private static RoutineChange change(Program before, Program after) {
        return Programs.change(Programs.diff(before, after, false), "go");
    }
}
