package org.z80check.fuzz.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.z80check.kernel.HandBuilt.X;
import static org.z80check.kernel.HandBuilt.Y;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.junit.jupiter.api.Test;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Observer;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.HandBuilt;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Tally;

/** The formulas here are written by hand, and the machine runs the code beside them. */
class RandomLanesTest {

    private static final Variable C = Variable.free("c on entry", 0, 0xFF);
    private static final Expr RARE = X.eq(0x5A).and(Y.eq(0xC3)).and(C.eq(0x77));

    /** It leaves A wrong for one value of each of A, B and the garbage in C. */
    private static final String CODE =
            "xor $5A/ ld d,a/ ld a,b/ xor $C3/ or d/ ld d,a/ ld a,c/ xor $77/ or d/ ld a,0/ ret nz/ inc a/ ret";

    private static final Expr CYCLES = RARE.select(Expr.of(71), Expr.of(63));

    @Test
    void aFaultInOneCaseOfSixteenMillionIsFoundWithItsGarbageOnAnyNumberOfThreads() {
        Sampler sampler = sampler(Expr.ONE);
        List<Tally> tallies = Stream.of(1, 3)
                .map(threads -> run(sampler, formula(RARE, CYCLES), 120_000_001, threads))
                .toList();

        Case witness = tallies.get(0).failures().all().getOnly().witness();
        assertThat(witness.inputs().toArray()).containsExactly(0x5A, 0xC3);
        assertThat(sampler.newRunner()
                        .observe(witness, Observer.NONE, null)
                        .orElseThrow()
                        .broken()
                        .castToList())
                .containsExactly(HandBuilt.ResultInA.ID);
        assertThat(tallies).allSatisfy(tally -> {
            assertThat(tally.cases()).isEqualTo(120_000_001);
            assertThat(tally.failures().all().getOnly().witness()).isEqualTo(witness);
            assertThat(tally.costs()
                            .map(costs ->
                                    List.of(costs.best().cycles(), costs.worst().cycles())))
                    .contains(List.of(63L, 71L));
        });
    }

    @Test
    void onlyAdmittedCasesCount() {
        Tally tally = run(sampler(Y.lt(X)), formula(RARE, CYCLES), 120_000_000, 2);

        assertThat(tally.cases()).isEqualTo(120_000_000);
        assertThat(tally.failures().all().castToList()).isEmpty();
    }

    @Test
    void aFormulaThatTheMachineBeliesIsACrash() {
        Stream.of(formula(X.bit(0), CYCLES), formula(RARE, CYCLES.add(Y.bit(0))))
                .forEach(wrong -> assertThatThrownBy(() -> run(sampler(Expr.ONE), wrong, 100_000, 1))
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("disagree"));
    }

    @Test
    void aLongListOfValuesIsDrawnFromItsRangeAndSifted() {
        Sampler sampler = sampler(X.ne(Expr.of(0x5A)));

        Tally tally = run(sampler, formula(RARE, CYCLES), 120_000_000, 2);

        assertThat(sampler.space().domains().getFirst().candidates()).isEqualTo(256);
        assertThat(List.of(tally.cases(), tally.failures().isEmpty())).containsExactly(120_000_000L, true);
    }

    @Test
    void everyInputRunsOnce() {
        Sampler sampler = sampler(X.lt(Expr.of(200)).and(Y.and(3).eq(3)));
        ExhaustiveLanes all = ExhaustiveLanes.of(
                        sampler,
                        new Pace(1_000_000),
                        formula(RARE, CYCLES),
                        sampler.problem().usual(),
                        1)
                .orElseThrow();
        Tally tally = new Tally();

        new Batches(sampler::newRunner, 2, Stop.onRequest(), tally, () -> {}).run(all.batches(), all);

        assertThat(tally.cases()).isEqualTo(200 * 64);
    }

    private static Sampler sampler(Expr admits) {
        return new Sampler(
                new Rig(HandBuilt.problem(CODE, admits, new HandBuilt.ResultInA(Expr.ZERO))),
                Optional::empty,
                () -> false);
    }

    private static CaseFormula.Maker formula(Expr wrong, Expr cycles) {
        return (problem, harness) -> Optional.of(new CaseFormula(
                Map.of(HandBuilt.ResultInA.ID, wrong),
                Expr.ONE,
                cycles,
                Expr.ZERO,
                Map.of(),
                IntObjectMaps.immutable.of(Garbage.key(Register.C), C)));
    }

    private static Tally run(Sampler sampler, CaseFormula.Maker formula, long cases, int threads) {
        RandomLanes lanes =
                RandomLanes.of(sampler, Pace.of(sampler), formula, 1, cases).orElseThrow();
        Tally tally = new Tally();
        new Batches(sampler::newRunner, threads, Stop.onRequest(), tally, () -> {}).run(lanes.batches(), lanes);
        return tally;
    }
}
