package org.z80check.proof.decide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.z80check.base.Stop;
import org.z80check.emulator.RandomExpressions;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Support;
import org.z80check.proof.terms.Valuation;

class DecidingTest {
    @Property(tries = 150, seed = "11")
    void theSolverComputesWhatBigIntegersDo(@ForAll long seed) {
        RandomExpressions random = new RandomExpressions(seed, 60);
        Expr given = Expr.all(random.inputs().stream()
                .map(input -> input.expr().eq(input.value()))
                .toList());
        Expr right = Expr.all(random.samples().stream()
                .map(sample -> sample.expr().eq(sample.value()))
                .toList());
        try (Z3 z3 = new Z3(Stop.onRequest())) {
            assertThat(z3.solve(given.and(right), Long.MAX_VALUE)).isInstanceOf(Answer.Example.class);
            assertThat(z3.solve(given.and(right.not()), Long.MAX_VALUE)).isEqualTo(Answer.NEVER);
        }
    }

    @Property(tries = 500, seed = "12")
    void bitsOutsideTheSupportChangeNothing(@ForAll long seed) {
        RandomExpressions random = new RandomExpressions(seed, 30);
        for (RandomExpressions.Sample sample : random.samples()) {
            Support support = new Support(List.of(sample.expr()));
            Map<Variable, Long> kept = new HashMap<>();
            for (RandomExpressions.Sample input : random.inputs()) {
                if (support.variables().contains(input.expr())) {
                    kept.put((Variable) input.expr(), input.value() & support.mask((Variable) input.expr()));
                }
            }
            assertThat(new Valuation(kept, 0).of(sample.expr())).isEqualTo(sample.value());
        }
    }

    @Test
    void enumerationFindsTheOneSolutionOnAnyNumberOfThreads() {
        Variable x = Variable.free("x", -1000, 1000);
        Variable y = Variable.free("y", 0, 1023);
        // 997 and 1021 are prime.
        Expr condition = x.mul(y).eq(-997 * 1021);
        for (int threads : new int[] {1, 3}) {
            try (Decider decider = new Decider(Budget.enumerationOnly(), threads, Stop.onRequest())) {
                Valuation found = ((Answer.Example) decider.solve(condition)).values();
                assertThat(List.of(found.of(x), found.of(y))).containsExactly(-997L, 1021L);
                assertThat(decider.solve(x.mul(y).eq(1031))).isEqualTo(Answer.NEVER);
            }
        }
    }

    @Test
    void extremesAreExactByEitherMethod() {
        for (long max : new long[] {0xFF, 0xFFFFFFFFL}) {
            Variable x = Variable.free("x", 0, max);
            Variable y = Variable.free("y", 0, max);
            try (Decider decider = new Decider(Budget.SHORT, 1, Stop.onRequest())) {
                Expr sum = x.add(y);
                Decider.Extremes found =
                        decider.extremes(x.within(7, 90).and(y.lt(x)), sum).orElseThrow();
                assertThat(List.of(found.least().of(sum), found.greatest().of(sum)))
                        .containsExactly(7L, 179L);
            }
        }
    }

    @Test
    void aSpentBudgetGivesNoAnswer() {
        Variable x = Variable.free("x", 2, 0x3FFFFFFF);
        Variable y = Variable.free("y", 2, 0x3FFFFFFF);
        try (Decider decider = new Decider(new Budget(10_000, 0, 0), 1, Stop.onRequest())) {
            assertThat(decider.solve(x.mul(y).eq(1_000_000_007L * 998_244_353L)))
                    .isInstanceOf(Answer.Unknown.class);
        }
    }

    @Test
    void theSolversExamplesDoNotDependOnGarbageCollection() {
        assertThat(examples(System::gc)).isEqualTo(examples(() -> {}));
    }

    private static List<Long> examples(Runnable betweenQuestions) {
        Variable x = Variable.free("x", 0, 0xFFFF);
        Variable y = Variable.free("y", 0, 0xFFFF);
        try (Z3 z3 = new Z3(Stop.onRequest())) {
            return LongStream.range(1, 12)
                    .mapToObj(i -> {
                        betweenQuestions.run();
                        Answer answer = z3.solve(
                                x.add(y.shl(1))
                                        .xor(x.shr(3))
                                        .and(0xFFF)
                                        .eq(i * 301)
                                        .and(Expr.of(i).lt(y)),
                                Long.MAX_VALUE);
                        return ((Answer.Example) answer).values().of(x.shl(16).or(y));
                    })
                    .toList();
        }
    }
}
