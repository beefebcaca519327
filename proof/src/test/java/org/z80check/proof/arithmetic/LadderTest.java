package org.z80check.proof.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.proof.terms.Valuation;

/** Each ladder, climbed with numbers, against Java's arithmetic. Every rung must keep its variables' ranges and its fact. */
class LadderTest {
    @Property(tries = 400, seed = "21")
    void bothOrdersGiveTheProduct(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 30) int bits, @ForAll boolean signed) {
        Random random = new Random(seed);
        Variable a = Variable.free("a", 0, (1L << bits) - 1);
        Variable b = Variable.free("b", signed ? -(1L << 29) : 0, random.nextInt(1 << 29) + 1);
        Map<Variable, Long> values = Map.of(a, any(a, random), b, any(b, random));
        long product = at(values, a) * at(values, b);
        assertThat(climb(names -> Ladder.lowBitFirst(a, b, names), values)).containsExactly(product);
        assertThat(climb(names -> Ladder.highBitFirst(a, b, names), values)).containsExactly(product);
    }

    @Property(tries = 400, seed = "22")
    void divisionGivesTheQuotientAndTheRemainder(@ForAll long seed, @ForAll @IntRange(min = 1, max = 32) int bits) {
        Random random = new Random(seed);
        Variable n = Variable.free("n", 0, (1L << bits) - 1);
        Variable d = Variable.free("d", 1, 1 + (random.nextInt(0xFFFF) >> random.nextInt(16)) + 1);
        Map<Variable, Long> values = Map.of(n, any(n, random), d, any(d, random));
        long quotient = at(values, n) / at(values, d);
        int fewest = Long.SIZE - Long.numberOfLeadingZeros(quotient);
        for (int rungs : new int[] {bits, fewest}) {
            assertThat(climb(names -> Ladder.division(n, d, rungs, names), values))
                    .containsExactly(quotient, at(values, n) % at(values, d));
        }
    }

    @Property(tries = 400, seed = "23")
    void aRootLeavesWhatItsSquareDoesNotReach(@ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int bits) {
        Variable n = Variable.free("n", 0, (1L << bits) - 1);
        long number = any(n, new Random(seed));
        long root = BigInteger.valueOf(number).sqrt().longValueExact();
        assertThat(climb(names -> Ladder.squareRoot(n, names), Map.of(n, number)))
                .containsExactly(root, number - root * root);
    }

    @Property(tries = 400, seed = "24")
    void columnsGiveASumModuloItsLastWeight(@ForAll long seed) {
        Random random = new Random(seed);
        Map<Variable, Long> values = new HashMap<>();
        Expr sum = Expr.of(random.nextInt(5000));
        long total = sum.min();
        for (int i = 0; i < 8; i++) {
            Variable digit = Variable.free("digit " + i, 0, 15);
            long weight = (long) Math.pow(10, i % 4) * (random.nextBoolean() ? 1 : -1);
            values.put(digit, any(digit, random));
            sum = sum.add(digit.mul(Expr.of(weight)));
            total += weight * at(values, digit);
        }
        Expr whole = sum;
        assertThat(climb(names -> Weights.ladder(whole, 10_000, names).orElseThrow(), values))
                .containsExactly(Math.floorMod(total, 10_000L));
    }

    @Property(tries = 400, seed = "25")
    void everyWayOfTakingFactorsApartKeepsTheirProduct(@ForAll long seed) {
        Random random = new Random(seed);
        Variable a =
                Variable.free("a", -random.nextInt(2) * (long) random.nextInt(1 << 20), 2 + random.nextInt(1 << 20));
        Variable b = Variable.free("b", -random.nextInt(2) * 0x8000L, 0x7FFF);
        Valuation values = new Valuation(Map.of(a, any(a, random), b, any(b, random)), 0);
        for (Limbs first : Limbs.ways(a, same -> same)) {
            for (Limbs second : Limbs.ways(b, same -> same)) {
                assertThat(values.of(first.times(second, Expr::mul))).isEqualTo(values.of(a) * values.of(b));
            }
        }
    }

    private static long at(Map<Variable, Long> values, Variable variable) {
        return new Valuation(values, 0).of(variable);
    }

    private static long any(Variable variable, Random random) {
        long distance = random.nextLong(variable.range().size()) >> random.nextInt(2) * random.nextInt(32);
        return random.nextBoolean() ? variable.min() + distance : variable.max() - distance;
    }

    private static List<Long> climb(Function<Supplier<String>, Ladder> maker, Map<Variable, Long> inputs) {
        Iterator<String> names =
                Stream.iterate(0, i -> i + 1).map(i -> "rung " + i).iterator();
        Ladder ladder = maker.apply(names::next);
        Map<Variable, Long> values = new HashMap<>(inputs);
        for (Ladder.Rung rung : ladder.rungs()) {
            for (Assignment step : rung.steps()) {
                long value = new Valuation(values, 0).of(step.value());
                assertThat(value).isBetween(step.target().min(), step.target().max());
                values.put(step.target(), value);
            }
            assertThat(new Valuation(values, 0).meets(rung.fact())).isTrue();
        }
        return ladder.results().stream().map(new Valuation(values, 0)::of).toList();
    }
}
