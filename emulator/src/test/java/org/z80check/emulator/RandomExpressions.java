package org.z80check.emulator;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;

/** Random expressions, each with its value worked out apart from the IR, in {@link BigInteger}s. */
public final class RandomExpressions {
    private static final long[] CONSTANTS = {0, 1, -1, 2, 3, 7, 8, 15, 0x7F, 0x80, 0xF0, 0xFF, 0x100, 0xFFFF, -200};
    private static final long[][] RANGES = {{0, 1}, {0, 0xFF}, {0, 0xFF}, {0, 0xFFFF}, {-128, 127}, {3, 9}, {-9, -2}};

    /** An expression, and its value for the inputs. */
    public record Sample(Expr expr, long value) {}

    private final Random random;
    private final List<Sample> inputs = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();

    public RandomExpressions(long seed, int count) {
        random = new Random(seed);
        for (long[] range : RANGES) {
            long value = random.nextInt(3) == 0 ? range[random.nextInt(2)] : random.nextLong(range[0], range[1] + 1);
            inputs.add(new Sample(Variable.inSlot("v" + inputs.size(), inputs.size(), range[0], range[1]), value));
        }
        samples.addAll(inputs);
        while (samples.size() < count) {
            Sample sample = next();
            if (sample.expr().range().signedBits() <= 28) {
                samples.add(sample);
            }
        }
    }

    public List<Sample> inputs() {
        return inputs;
    }

    public List<Sample> samples() {
        return samples;
    }

    private Sample next() {
        Sample a = pick();
        Sample b = random.nextBoolean() ? pick() : constant(CONSTANTS[random.nextInt(CONSTANTS.length)]);
        Sample c = pick();
        Sample count = random.nextInt(4) == 0 ? inputs.get(5) : constant(random.nextBoolean() ? 8 : random.nextInt(9));
        BigInteger x = BigInteger.valueOf(a.value());
        BigInteger y = BigInteger.valueOf(b.value());
        return switch (random.nextInt(17)) {
            case 0 -> sample(a.expr().add(b.expr()), x.add(y));
            case 1 -> sample(a.expr().sub(b.expr()), x.subtract(y));
            case 2 -> sample(a.expr().mul(b.expr()), x.multiply(y));
            case 3 -> sample(a.expr().div(b.expr()), y.signum() == 0 ? y : x.divide(y));
            case 4 -> sample(a.expr().rem(b.expr()), y.signum() == 0 ? y : x.remainder(y));
            case 5, 6 -> sample(a.expr().and(b.expr()), x.and(y));
            case 7 -> sample(a.expr().or(b.expr()), x.or(y));
            case 8 -> sample(a.expr().xor(b.expr()), x.xor(y));
            case 9 -> sample(a.expr().shl(count.expr()), x.shiftLeft((int) count.value()));
            case 10 -> sample(a.expr().shr(count.expr()), x.shiftRight((int) count.value()));
            case 11 -> new Sample(a.expr().eq(b.expr()), x.equals(y) ? 1 : 0);
            case 12 -> new Sample(a.expr().lt(b.expr()), x.compareTo(y) < 0 ? 1 : 0);
            case 13 -> new Sample(a.expr().signed(8), x.byteValue());
            case 14 -> new Sample(a.expr().shr(8).shl(8).or(a.expr().and(0xFF)), a.value());
            case 15 ->
                new Sample(
                        a.expr().and(0xFF).shl(8).or(c.expr().and(0xFF)),
                        (a.value() & 0xFF) * 256 + (c.value() & 0xFF));
            default -> new Sample(a.expr().select(b.expr(), c.expr()), a.value() != 0 ? b.value() : c.value());
        };
    }

    private Sample pick() {
        int size = samples.size();
        return samples.get(random.nextBoolean() ? size - 1 - random.nextInt(3) : random.nextInt(size));
    }

    private static Sample constant(long value) {
        return new Sample(Expr.of(value), value);
    }

    private static Sample sample(Expr expr, BigInteger value) {
        return new Sample(expr, value.longValueExact());
    }
}
