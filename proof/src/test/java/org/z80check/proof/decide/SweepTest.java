package org.z80check.proof.decide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.z80check.base.Stop;
import org.z80check.emulator.RandomExpressions;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

class SweepTest {
    private static final Variable X = Variable.free("x", 0, 63);
    private static final Variable Y = Variable.free("y", 0, 63);

    @Test
    void shiftAndAddIsMergedWithTheProduct() {
        assertThat(sweep().reduce(shiftAndAdd().ne(X.mul(Y))).is(0)).isTrue();
    }

    @Test
    void partsThatDifferOnOneInputStayApart() {
        Expr faulty = shiftAndAdd().add(X.eq(41).and(Y.eq(23)));
        Expr reduced = sweep().reduce(faulty.ne(X.mul(Y)));
        assertThat(everyInput()
                        .filter(values -> values.meets(reduced))
                        .map(values -> List.of(values.of(X), values.of(Y))))
                .containsExactly(List.of(41L, 23L));
    }

    @Property(tries = 150, seed = "13")
    void aSweptExpressionKeepsItsValue(@ForAll long seed) {
        RandomExpressions random = new RandomExpressions(seed, 40);
        Valuation values = new Valuation(
                random.inputs().stream()
                        .collect(Collectors.toMap(input -> (Variable) input.expr(), RandomExpressions.Sample::value)),
                0);
        try (Decider decider = new Decider(new Budget(0, 30_000_000, 0), 1, Stop.onRequest())) {
            Sweep sweep = new Sweep(decider::solve, () -> true);
            random.samples()
                    .forEach(sample ->
                            assertThat(values.of(sweep.reduce(sample.expr()))).isEqualTo(sample.value()));
        }
    }

    private static Expr shiftAndAdd() {
        return IntStream.range(0, 6)
                .mapToObj(bit -> Y.bit(bit).select(X.shl(bit), Expr.ZERO))
                .reduce(Expr.ZERO, Expr::add);
    }

    /** Its judge tries every input. It cannot tell for the variables that a sweep makes up. */
    private static Sweep sweep() {
        return new Sweep(
                condition -> Set.of(X, Y).containsAll(Walk.variables(List.of(condition)))
                        ? everyInput()
                                .filter(values -> values.meets(condition))
                                .<Answer>map(Answer.Example::new)
                                .findFirst()
                                .orElse(Answer.NEVER)
                        : new Answer.Unknown("other variables"),
                () -> true);
    }

    private static Stream<Valuation> everyInput() {
        return LongStream.range(0, 64 * 64).mapToObj(both -> new Valuation(Map.of(X, both / 64, Y, both % 64), 0));
    }
}
