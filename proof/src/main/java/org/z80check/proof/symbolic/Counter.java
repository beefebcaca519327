package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;

/**
 * One place or two, lowest byte first, to which each round of a loop adds {@code step}.
 *
 * @param bias is added to the low byte alone. It is -1 where the high byte steps as the low one comes to 0, as after a {@code djnz}
 */
record Counter(List<Integer> places, int bias, Expr step) {
    Counter withStep(Expr other) {
        return new Counter(places, bias, other);
    }

    long mask() {
        return (1L << (Byte.SIZE * places.size())) - 1;
    }

    Expr word(Function<Integer, @Nullable Expr> value) {
        Expr low = requireNonNull(value.apply(places.get(0))).add(bias).and(0xFF);
        return places.size() == 1
                ? low
                : requireNonNull(value.apply(places.get(1))).shl(Byte.SIZE).or(low);
    }

    Expr after(Expr word, Expr rounds) {
        return word.add(step.mul(rounds)).and(mask());
    }

    /** What one of its places holds. */
    Expr part(Expr word, int index) {
        return index == 0 ? word.add(-bias).and(0xFF) : word.shr(Byte.SIZE);
    }

    /** In how many of some rounds the low byte wraps, if the step is one up or down. */
    Optional<Expr> wraps(Expr word, Expr rounds) {
        return Optional.of((step.is(1) ? word : word.xor(Expr.of(0xFF)))
                        .and(0xFF)
                        .add(rounds)
                        .shr(Byte.SIZE))
                .filter(unused -> step.is(1) || step.is(mask()));
    }
}
