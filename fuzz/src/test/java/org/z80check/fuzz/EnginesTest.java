package org.z80check.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.z80check.kernel.HandBuilt.X;
import static org.z80check.kernel.HandBuilt.Y;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.fuzz.shrink.Shrinker;
import org.z80check.kernel.HandBuilt;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

class EnginesTest {
    /** A mean that loses the carry, and so is wrong when the sum passes 255. */
    private static final String MEAN = "add a,b/ srl a/ ret";

    private static final Rule IS_MEAN = new HandBuilt.ResultInA(X.add(Y).shr(1));

    @Test
    void theExhaustiveEngineRunsEachAdmittedInputOnce() {
        Sampler sampler = sampler(HandBuilt.problem("ret", X.lt(Y)));
        ExhaustiveEngine all =
                new ExhaustiveEngine(sampler.space(), sampler.problem().usual(), Pace.of(sampler), 1);
        Tally tally = new Tally();
        assertThat(batches(sampler, 2, tally).run(all.batches(), all)).isTrue();
        assertThat(tally.cases()).isEqualTo(256 * 255 / 2);
    }

    @Test
    void randomCasesAreTheSameOnAnyNumberOfThreads() {
        Problem problem = HandBuilt.problem("again: inc a/ djnz again/ ret", IS_MEAN);
        Tally alone = random(sampler(problem), 1);
        Tally together = random(sampler(problem), 3);
        assertThat(together.cases()).isEqualTo(50_000);
        assertThat(together.costs()).isEqualTo(alone.costs());
        assertThat(together.failures().all().castToList())
                .isNotEmpty()
                .isEqualTo(alone.failures().all().castToList());
    }

    @Test
    void theSamplerDrawsInputsThatFewValuesMeet() {
        Sampler sampler =
                sampler(HandBuilt.problem("ret", X.mul(Expr.of(3)).add(Y).eq(1000)));
        Runner runner = sampler.newRunner();
        Dice dice = new Dice(1, 0);
        Set<Long> seen = new HashSet<>();
        for (int i = 0; i < 200; i++) {
            assertThat(sampler.draw(runner, dice, true)).isTrue();
            assertThat(3 * runner.slots()[X.slot()] + runner.slots()[Y.slot()]).isEqualTo(1000);
            seen.add(runner.slots()[X.slot()]);
        }
        assertThat(seen).hasSizeGreaterThan(3);
    }

    @Test
    void aProblemThatAdmitsNothingIsRefused() {
        assertThatThrownBy(() -> sampler(HandBuilt.problem("ret", X.lt(Y).and(Y.lt(X)))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("what the test admits");
    }

    @Test
    void shrinkingEndsAtTheLeastSumThatOverflows() {
        Finding finding = shrunk(HandBuilt.problem(MEAN, IS_MEAN));
        assertThat(finding.witness().inputs().sum()).isEqualTo(256);
        assertThat(finding.dependsOn().castToList()).isEmpty();
    }

    @Test
    void shrinkingKeepsOnlyTheGarbageThatMatters() {
        Finding finding = shrunk(HandBuilt.problem("adc a,0/ ret", new HandBuilt.ResultInA(X)));
        assertThat(finding.witness().inputs().toArray()).containsExactly(0, 0);
        assertThat(finding.dependsOn().castToList()).containsExactly(new NamedValue("flag.c", 1));
    }

    private static Finding shrunk(Problem problem) {
        Sampler sampler = sampler(problem);
        return new Shrinker(sampler.rig(), sampler.space())
                .findings(random(sampler, 1).failures(), Stop.onRequest())
                .getOnly();
    }

    private static Tally random(Sampler sampler, int threads) {
        RandomEngine engine = new RandomEngine(sampler, Pace.of(sampler), 5, 50_000);
        Tally tally = new Tally();
        batches(sampler, threads, tally).run(engine.batches(), engine);
        return tally;
    }

    private static Sampler sampler(Problem problem) {
        return new Sampler(new Rig(problem), Optional::empty, () -> false);
    }

    private static Batches batches(Sampler sampler, int threads, Tally tally) {
        return new Batches(sampler::newRunner, threads, Stop.onRequest(), tally, () -> {});
    }
}
