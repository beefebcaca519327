package org.z80check.spec.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.junit.jupiter.api.Test;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.spec.Bench;

class LongDiagnosisTest {
    private static final String COPY =
            "budget 20000000;;input x: u8 in c;;output z: u8 in a;;clobbers f, b, de;;expect z = x";

    /** Two rounds of 65,536 passes of 26 T-states. It leaves 0 in A. */
    private static final String WAIT = "ld b,2;;round: ld de,0;;pass: dec de;;ld a,d;;or e;;jr nz,pass;;djnz round;;";

    private static final Stop LONG_PAST = Stop.onRequest().orAfter(Duration.ofMinutes(-1));

    @Test
    void aLongCaseIsExplainedWhileThereIsTime() {
        assertThat(finding(Stop.onRequest(), COPY, WAIT + "ret").summary()).isEqualTo("expected z (A) = 7, got 0");
    }

    @Test
    void aLongCaseIsStillAFindingOnceTimeIsUp() {
        Finding finding = finding(LONG_PAST, COPY, WAIT + "ret");

        assertThat(finding.rule().kind()).isEqualTo(FindingKind.WRONG_RESULT);
        assertThat(finding.summary()).isEqualTo("time ran out before this long case could be explained (z)");
        assertThat(finding.inputs().castToList()).containsExactly(new NamedValue("x", 7));
    }

    @Test
    void aShortCaseIsExplainedHoweverLate() {
        assertThat(finding(LONG_PAST, COPY, "xor a;;ret").summary()).isEqualTo("expected z (A) = 7, got 0");
    }

    @Test
    void aLongSetUpThatGoesAstrayIsNeverLaidOnTheRoutine() {
        assertThatThrownBy(() -> finding(LONG_PAST, COPY + ";;setup prepare", "ld a,c;;ret;;prepare: " + WAIT + "halt"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("the set-up routine does not return");
    }

    @Test
    void anEndlessRoutineIsNeverLaidOnALongSetUp() {
        Finding finding =
                finding(Stop.onRequest(), COPY + ";;setup prepare", "spin: jr spin;;prepare: " + WAIT + "ret");

        assertThat(finding.rule().kind()).isEqualTo(FindingKind.TIMEOUT);
        assertThat(finding.culprit().line().text()).isEqualTo("jr spin");
    }

    @Test
    void anEndlessSetUpIsRefused() {
        assertThatThrownBy(() -> finding(Stop.onRequest(), COPY + ";;setup prepare", "ret;;prepare: jr prepare"))
                .hasMessageContaining("the set-up routine does not return");
    }

    private static Finding finding(Stop stop, String contract, String source) {
        Runner runner = new Rig(Bench.of(contract, source).binding().problem()).runner();
        Tally tally = new Tally();
        tally.run(runner, new Case(Layout.USUAL.key(), LongLists.immutable.of(7), 0, Case.NO_PINS));
        return Diagnosis.within(stop, runner, tally.failures().all().getOnly(), Lists.immutable.empty());
    }
}
