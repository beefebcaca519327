package org.z80check.workflow.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.z80check.kernel.HandBuilt.X;
import static org.z80check.kernel.HandBuilt.Y;

import org.junit.jupiter.api.Test;
import org.z80check.base.Stop;
import org.z80check.kernel.HandBuilt;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.Proof;
import org.z80check.workflow.job.Settings;

/** The steps of a check, on problems that no contract has made. */
class NoContractTest {
    private static final Rule IS_MEAN = new HandBuilt.ResultInA(X.add(Y).shr(1));

    private final Tally tally = new Tally();

    @Test
    void aRightRoutineIsFuzzedAndProved() {
        Engines engines = engines("add a,b/ rra/ ret");
        engines.randomCases(tally, 0, 10_000);
        Proof proof = new Proofs(engines).attempt(tally);
        assertThat(tally.cases()).isGreaterThanOrEqualTo(10_000);
        assertThat(tally.failures().isEmpty()).isTrue();
        assertThat(proof.complete()).isTrue();
        assertThat(proof.costs().orElseThrow().worst().cycles()).isEqualTo(4 + 4 + 10);
    }

    @Test
    void aFaultThatFuzzingFindsIsShrunk() {
        Engines engines = engines("add a,b/ srl a/ ret");
        engines.randomCases(tally, 0, 10_000);
        Finding finding = new Shrinking(engines).findings(tally).getOnly();
        assertThat(finding.witness().inputs().sum()).isEqualTo(256);
        assertThat(finding.account().values()).isEqualTo(Discrepancies.NONE.with("a", 128, 0));
    }

    @Test
    void aFaultThatFuzzingMissesIsFoundByProofAndShrunk() {
        Engines engines = engines("add a,b/ rra/ ld bc,$ABCD/ or a/ sbc hl,bc/ ret nz/ dec d/ ret nz/ inc a/ ret");
        engines.randomCases(tally, 0, 10_000);
        assertThat(tally.failures().isEmpty()).isTrue();
        new Proofs(engines).attempt(tally);
        Finding finding = new Shrinking(engines).findings(tally).getOnly();
        assertThat(finding.witness().inputs().toArray()).containsExactly(0, 0);
        assertThat(finding.dependsOn().collect(NamedValue::text).castToList())
                .containsExactlyInAnyOrder("d = 1", "h = 171", "l = 205");
    }

    private static Engines engines(String code) {
        return new Engines(
                HandBuilt.problem(code, IS_MEAN),
                Settings.defaults(),
                Stop.onRequest(),
                new Ticker("mean", progress -> {}));
    }
}
