package org.z80check.emulator.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.z80check.emulator.RandomExpressions;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;

class LanesTest {

    private static final Lanes.Filler NONE = (variable, bit, column) -> Assertions.fail(variable.name());

    @Property(tries = 1500, seed = "11")
    void everyOperationHasItsValue(@ForAll long seed) {
        RandomExpressions random = new RandomExpressions(seed, 60);
        Map<Variable, Expr> definitions = new HashMap<>();
        Map<Variable, Long> offsets = new HashMap<>();
        for (RandomExpressions.Sample input : random.inputs()) {
            Variable offset = Variable.free("offset of " + input.expr(), 0, 0xFFFF);
            definitions.put((Variable) input.expr(), offset.add(input.expr().min()));
            offsets.put(offset, input.value() - input.expr().min());
        }
        Lanes lanes = new Lanes(
                new Circuit(
                        random.samples().stream()
                                .map(RandomExpressions.Sample::expr)
                                .toList(),
                        definitions),
                128);

        lanes.run((variable, bit, column) -> column[1] = (offsets.get(variable) >> bit & 1) << 5);

        random.samples()
                .forEach(each -> assertThat(lanes.value(each.expr(), 64 + 5))
                        .as("%s", each)
                        .isEqualTo(each.value()));
    }

    @ParameterizedTest
    @EnumSource(value = Operator.class, names = "SELECT", mode = EnumSource.Mode.EXCLUDE)
    void aSignedOperationIsRightForEveryPairOfSmallOperands(Operator operator) {
        boolean shifts = operator == Operator.SHL || operator == Operator.SHR;
        Odometer odometer = new Odometer(LongLists.immutable.of(64, 32), 1 << 11);
        Expr a = odometer.digit(0).add(-32);
        Expr b = odometer.digit(1).add(shifts ? 0 : -16);
        Expr result =
                switch (operator) {
                    case ADD -> a.add(b);
                    case SUB -> a.sub(b);
                    case MUL -> a.mul(b);
                    case DIV -> a.div(b);
                    case REM -> a.rem(b);
                    case AND -> a.and(b);
                    case OR -> a.or(b);
                    case XOR -> a.xor(b);
                    case SHL -> a.shl(b);
                    case SHR -> a.shr(b);
                    case EQ -> a.eq(b);
                    default -> a.lt(b);
                };
        Lanes lanes = new Lanes(new Circuit(List.of(result), Map.of()), odometer.lanes());

        lanes.run(odometer.filler(0, true, NONE));

        for (int lane = 0; lane < 64 * 32; lane++) {
            assertThat(lanes.value(result, lane))
                    .isEqualTo(operator.apply(lane % 64 - 32, lane / 64 - (shifts ? 0 : 16), 0));
        }
    }

    @Test
    void wideOperandsKeepAllTheirBits() {
        Variable x = Variable.free("x", 0, (1L << 31) - 1);
        Variable y = Variable.free("y", 0, (1L << 31) - 1);
        List<Expr> outputs = List.of(
                x.mul(y), Expr.ZERO.sub(x).mul(y).div(y.add(-7)), x.mul(y).rem(Expr.of(1_000_003)));
        Lanes lanes = new Lanes(new Circuit(outputs, Map.of()), 64);
        long a = 2_147_483_629;
        long b = 1_999_999_973;

        lanes.run((variable, bit, column) -> column[0] = (variable.equals(x) ? a : b) >> bit & 1);

        assertThat(outputs.stream().map(each -> lanes.value(each, 0)))
                .containsExactly(a * b, -a * b / (b - 7), a * b % 1_000_003);
    }

    @Property(tries = 60, seed = "3")
    void anOdometerCountsEachCombinationOnceInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        long[] counts = random.longs(random.nextInt(4), 1, random.nextBoolean() ? 6 : 40)
                .toArray();
        Odometer odometer = new Odometer(LongLists.immutable.of(counts), 64 << random.nextInt(4));
        Expr number = Expr.ZERO;
        for (int i = counts.length - 1; i >= 0; i--) {
            number = number.mul(Expr.of(counts[i])).add(odometer.digit(i));
        }
        Lanes lanes = new Lanes(new Circuit(List.of(number, odometer.isNew()), Map.of()), odometer.lanes());
        MutableLongList seen = LongLists.mutable.empty();

        for (long round = 0; round < odometer.rounds(); round++) {
            lanes.run(odometer.filler(round, round == 0, NONE));
            LaneSet fresh = lanes.where(odometer.isNew());
            for (int lane = fresh.next(0); lane >= 0; lane = fresh.next(lane + 1)) {
                seen.add(lanes.value(number, lane));
            }
        }

        assertThat(seen.toArray())
                .isEqualTo(LongStream.range(0, LongStream.of(counts).reduce(1, (a, b) -> a * b))
                        .toArray());
    }

    @Test
    void sumsAndExtremesAreOfTheChosenLanesAlone() {
        Odometer odometer = new Odometer(LongLists.immutable.of(256), 256);
        Expr x = odometer.digit(0);
        Expr odd = x.bit(0);
        Expr distance = x.add(-101).abs().add(-40);
        Lanes lanes = new Lanes(new Circuit(List.of(x, odd, distance), Map.of()), 256);
        lanes.run(odometer.filler(0, true, NONE));

        LaneSet chosen = lanes.where(odd).copy().keepFirst(100);

        assertThat(chosen.count()).isEqualTo(100);
        assertThat(lanes.sum(x, chosen)).isEqualTo(100 * 100);
        assertThat(List.of(lanes.extreme(distance, chosen, false), lanes.extreme(distance, chosen, true)))
                .containsExactly(101, 1);
    }
}
