package org.z80check.proof.decide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.z80check.base.Stop;
import org.z80check.emulator.RandomExpressions;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/** Routines as expressions, each right or with a fault that one known input shows. No sample is there to find it first. */
class DecompositionTest {
    private static final Variable A = Variable.free("a", 0, 0xFFFF);
    private static final Variable B = Variable.free("b", 1, 0xFFFF);
    private static final Variable COUNT = Variable.free("count", 1, 40);
    private static final int ROUNDS = 16;

    /** What a round hands on. */
    private interface Tamper {
        Expr with(int round, Expr state);
    }

    private enum Routine {
        LOW_BIT_FIRST,
        HIGH_BIT_FIRST,
        DIVISION,
        ROOT,
        CHECKSUM,
        COPY,
        SEARCH;

        /** When its result is wrong. */
        Expr fails(Tamper tamper) {
            return switch (this) {
                case LOW_BIT_FIRST ->
                    rounds(
                                    tamper,
                                    Expr.ZERO,
                                    (i, sum) ->
                                            A.bit(i).select(sum.add(B.shl(i)).and(0xFFFFFFFFL), sum))
                            .ne(A.mul(B));
                case HIGH_BIT_FIRST ->
                    rounds(
                                    tamper,
                                    Expr.ZERO,
                                    (i, sum) -> A.bit(15 - i)
                                            .select(sum.shl(1).add(B), sum.shl(1))
                                            .and(0xFFFFFFFFL))
                            .shr(8)
                            .ne(A.mul(B).shr(8));
                case DIVISION ->
                    rounds(tamper, Expr.ZERO, (i, rest) -> {
                                Expr top = rest.shl(1).or(A.bit(15 - i));
                                return top.lt(B).select(top, top.sub(B)).and(0xFFFF);
                            })
                            .ne(A.rem(B));
                case ROOT -> {
                    Expr n = Variable.free("n", 0, 0xFFFFFFFFL);
                    Expr[] rest = {Expr.ZERO};
                    Expr root = rounds(tamper, Expr.ZERO, (i, own) -> {
                        Expr top = rest[0].shl(2).or(n.shr(30 - 2 * i).and(3));
                        Expr fits = own.shl(2).lt(top);
                        rest[0] = fits.select(top.sub(own.shl(2)).add(-1), top).and(0x3FFFF);
                        return own.shl(1).or(fits).and(0xFFFF);
                    });
                    yield n.lt(root.mul(root));
                }
                case CHECKSUM ->
                    rounds(
                                    tamper,
                                    Expr.ZERO,
                                    (i, sum) -> sum.add(cell("byte", i)).and(0xFFFF))
                            .ne(Expr.reduce(
                                    IntStream.range(0, ROUNDS)
                                            .<Expr>mapToObj(i -> cell("byte", ROUNDS - 1 - i))
                                            .toList(),
                                    Expr.ZERO,
                                    Expr::add));
                case COPY ->
                    Expr.any(IntStream.range(0, 40)
                            .mapToObj(i -> Expr.of(i)
                                    .lt(COUNT)
                                    .and(COUNT.add(-i)
                                            .within(1, 40)
                                            .select(tamper.with(i, cell("byte", i)), cell("old", i))
                                            .ne(cell("byte", i))))
                            .toList());
                case SEARCH ->
                    rounds(
                                    tamper,
                                    Expr.ZERO,
                                    (i, hit) -> hit.or(A.and(0xFF)
                                            .sub(cell("byte", i))
                                            .and(0xFF)
                                            .not()))
                            .ne(Expr.any(IntStream.range(0, ROUNDS)
                                    .mapToObj(i -> cell("byte", i).eq(A.and(0xFF)))
                                    .toList()));
            };
        }
    }

    @ParameterizedTest
    @EnumSource(Routine.class)
    void aRightRoutineIsProved(Routine routine) {
        assertThat(reduced(routine.fails((round, state) -> state), Budget.SHORT).is(0))
                .isTrue();
    }

    @Property(tries = 28, seed = "31")
    void aFaultOnOneValueOfOneRoundIsNeverRuledOut(@ForAll Routine routine, @ForAll long seed) {
        Valuation input = new Valuation(Map.of(COUNT, 40L), seed | 1);
        int spoiled = new Random(seed).nextInt(ROUNDS);
        Expr rare = A.eq(input.of(A)).and(cell("byte", 0).eq(input.of(cell("byte", 0))));
        Expr fails = routine.fails(
                (round, state) -> round == spoiled ? state.xor(rare.and(state.eq(input.of(state)))) : state);
        assertThat(input.meets(reduced(fails, new Budget(3_000_000, 500_000_000, 0))))
                .isEqualTo(input.meets(fails));
    }

    @Property(tries = 60, seed = "32")
    void whatHoldsOfARandomExpressionIsNotRuledOut(@ForAll long seed) {
        RandomExpressions random = new RandomExpressions(seed, 30);
        Valuation values = new Valuation(
                random.inputs().stream()
                        .collect(Collectors.toMap(input -> (Variable) input.expr(), RandomExpressions.Sample::value)),
                0);
        Expr right = Expr.all(random.samples().stream()
                .map(sample -> sample.expr().eq(sample.value()))
                .toList());
        assertThat(values.meets(reduced(right, new Budget(100_000, 20_000_000, 0))))
                .isTrue();
        Expr given = Expr.all(random.inputs().stream()
                .map(input -> input.expr().eq(input.value()))
                .toList());
        try (Z3 z3 = new Z3(Stop.onRequest())) {
            assertThat(z3.solveInIntegers(given.and(right), 1_000_000)).isNotEqualTo(Answer.NEVER);
        }
    }

    @Test
    void integersSeeThatStepsOfADifferenceAreOneOfASum() {
        Expr c = Variable.free("c", 0, 0xFFFF);
        Expr stepwise = B.le(A).and(c.le(A.sub(B).and(0xFFFF)));
        try (Z3 z3 = new Z3(Stop.onRequest())) {
            assertThat(z3.solveInIntegers(stepwise.ne(B.add(c).le(A)), 1_000_000))
                    .isEqualTo(Answer.NEVER);
        }
    }

    private static Expr rounds(Tamper tamper, Expr first, Tamper round) {
        Expr state = first;
        for (int i = 0; i < ROUNDS; i++) {
            state = tamper.with(i, round.with(i, state));
        }
        return state;
    }

    private static Variable cell(String name, int index) {
        return Variable.free(name + index, 0, 0xFF);
    }

    private static Expr reduced(Expr condition, Budget budget) {
        try (SharedSolver solver = new SharedSolver(Stop.onRequest())) {
            return new Decomposition(new Purse(budget, solver, 1, Stop.onRequest())).reduce(condition);
        }
    }

    @Test
    void integersKeepTheSignUnderEveryShift() {
        Variable signed = Variable.free("signed", -128, 127);
        try (Z3 z3 = new Z3(Stop.onRequest())) {
            for (int count = 0; count < Long.SIZE; count++) {
                assertThat(z3.solveInIntegers(
                                signed.eq(-100).and(signed.shr(count).eq(-100L >> count)), 1_000_000))
                        .as("by %d", count)
                        .isNotEqualTo(Answer.NEVER);
            }
        }
    }
}
