package org.z80check.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.z80check.kernel.HandBuilt.X;
import static org.z80check.kernel.HandBuilt.Y;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

class RunnerTest {
    @Test
    void aCaseThatIsNotAdmittedIsNotRun() {
        Runner runner = new Rig(HandBuilt.problem("ret", X.lt(Y))).runner();
        assertThat(runner.run(HandBuilt.given(2, 2, 0))).isEmpty();
        assertThat(runner.run(HandBuilt.given(1, 2, 0))).isPresent();
    }

    @Test
    void pinsWinOverTheSeed() {
        Runner runner = new Rig(HandBuilt.problem("ld a,($D000)/ ret", new HandBuilt.ResultInA(Expr.of(99)))).runner();
        Case pinned = HandBuilt.given(0, 0, 0).withGarbage(0, Case.NO_PINS.newWithKeyValue(0xD000, 99));
        assertThat(runner.run(pinned).orElseThrow().broken().castToList()).isEmpty();
        assertThat(runner.run(HandBuilt.given(0, 0, 0)).orElseThrow().broken().castToList())
                .containsExactly(HandBuilt.ResultInA.ID);
    }

    @Test
    void aTallyHasTheExtremeCostsAndTheFirstFailure() {
        Runner runner =
                new Rig(HandBuilt.problem("again: inc a/ djnz again/ ret", new HandBuilt.ResultInA(X.add(2)))).runner();
        Tally tally = new Tally();
        LongStream.of(2, 5, 1).forEach(count -> tally.run(runner, HandBuilt.given(0, count, 0)));
        Costs costs = tally.costs().orElseThrow();
        assertThat(List.of(costs.best().cycles(), costs.worst().cycles()))
                .containsExactly(17L - 5 + 10, 5 * 17L - 5 + 10);
        assertThat(tally.failures().all().collect(Failures.Failure::witness).castToList())
                .containsExactly(HandBuilt.given(0, 5, 0));
    }

    @Test
    void aFindingIsWordedByItsRuleAndNamesItsLine() {
        Runner runner =
                new Rig(HandBuilt.problem("nop/ ld ($D000),a/ xor a/ ret", new HandBuilt.ResultInA(X))).runner();
        assertThat(Diagnosis.of(runner, HandBuilt.given(3, 0, 0))
                        .collect(each -> each.culprit().line().cite() + " " + each.summary())
                        .castToList())
                .containsExactlyInAnyOrder(
                        "hand.asm:4 A is wrong",
                        "hand.asm:3 it writes $D000, which the contract does not let it write");
    }

    @Test
    void aFailureOnFewerBoundariesReplacesOneOnMore() {
        Failures failures = new Failures();
        LongStream.of(0b011, 0b110, 0b111, 0b001)
                .forEach(boundaries -> failures.add(
                        new Failures.Failure(HandBuilt.ResultInA.ID, boundaries, HandBuilt.given(0, 0, 0))));
        assertThat(failures.all().collect(Failures.Failure::boundaries).castToList())
                .containsExactly(0b110L, 0b001L);
    }
}
