package org.z80check.proof.arithmetic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;

/** A number as a sum of parts, each scaled, in one of the ways that routines take a factor apart. */
record Limbs(List<Limb> parts) {
    /** {@code scale} is linear. */
    record Limb(Expr value, UnaryOperator<Expr> scale) {}

    /** The number itself comes first. */
    static List<Limbs> ways(Expr number, UnaryOperator<Expr> narrowed) {
        List<Limbs> signs =
                new ArrayList<>(List.of(new Limbs(List.of(new Limb(narrowed.apply(number), part -> part)))));
        if (number.min() < 0) {
            Expr negative = number.lt(Expr.ZERO);
            signs.add(new Limbs(List.of(
                    new Limb(narrowed.apply(magnitude(number)), part -> negative.select(Expr.ZERO.sub(part), part)))));
            int width = (number.range().signedBits() + Byte.SIZE - 1) / Byte.SIZE * Byte.SIZE;
            for (int bits : new int[] {width, width - 1}) {
                signs.add(new Limbs(List.of(
                        new Limb(number.and((1L << bits) - 1), part -> part),
                        new Limb(negative, part -> Expr.ZERO.sub(part.shl(bits))))));
            }
        }
        return Stream.of(Long.SIZE, Short.SIZE, Byte.SIZE)
                .flatMap(size -> signs.stream().flatMap(way -> way.cut(size).stream()))
                .toList();
    }

    /** Unlike with {@link Expr#abs}, its range says that it is not negative. */
    static Expr magnitude(Expr value) {
        return value.min() >= 0
                ? value
                : value.abs()
                        .and(Range.of(0, Math.max(value.max(), -value.min())).ones());
    }

    /** The product, with each product of two parts as {@code times} gives it. */
    Expr times(Limbs other, BinaryOperator<Expr> times) {
        Expr sum = Expr.ZERO;
        for (Limb a : parts) {
            for (Limb b : other.parts) {
                Expr product = a.value().isCondition()
                        ? a.value().select(b.value(), Expr.ZERO)
                        : b.value().isCondition()
                                ? b.value().select(a.value(), Expr.ZERO)
                                : times.apply(a.value(), b.value());
                sum = sum.add(a.scale().apply(b.scale().apply(product)));
            }
        }
        return sum;
    }

    /** With its first part in pieces of so many bits, if it has more. The size of a long leaves it whole. */
    private Optional<Limbs> cut(int size) {
        Limb whole = parts.get(0);
        if (size == Long.SIZE || whole.value().min() < 0 || Ladder.width(whole.value()) <= size) {
            return Optional.of(this).filter(unused -> size == Long.SIZE);
        }
        return Optional.of(new Limbs(Stream.concat(
                        IntStream.iterate(0, low -> low < Ladder.width(whole.value()), low -> low + size)
                                .mapToObj(low -> new Limb(
                                        whole.value().shr(low).and((1L << size) - 1),
                                        part -> whole.scale().apply(part.shl(low)))),
                        parts.stream().skip(1))
                .toList()));
    }
}
