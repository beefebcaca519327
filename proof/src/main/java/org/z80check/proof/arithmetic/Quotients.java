package org.z80check.proof.arithmetic;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** Finds a long division or a square root in the routine. A contract may state either by the product that it must come to. */
record Quotients(Matching matching) {
    private static final int MOST_DIVIDENDS = 4;

    /** A value that is deeper than this is taken to be the routine's. */
    private static final int DEEPEST_GIVEN = 16;

    /** For the model's {@code /} or {@code %}. It gives the divisions that it has put in this one's place. */
    List<Expr> match(Operation division) {
        Expr a = division.operand(0);
        Expr b = division.operand(1);
        List<Expr> routine = matching.beside(division);
        if (division.operator() == Operator.REM && b.isConstant() && b.min() > 0) {
            Weights.ladder(a, b.min(), matching::newName)
                    .flatMap(ladder -> matching.best(Stream.of(ladder), routine))
                    .filter(unused -> matching.shows(Expr.ZERO.le(a)))
                    .ifPresent(climb -> matching.replace(matching.prove(climb, division), division, division));
        }
        Expr n = matching.narrowed(Limbs.magnitude(a));
        Expr d = matching.narrowed(Limbs.magnitude(b));
        Expr negative = division.operator() == Operator.REM
                ? a.lt(Expr.ZERO)
                : a.lt(Expr.ZERO).xor(b.lt(Expr.ZERO));
        Expr unsigned = division.operator() == Operator.REM ? n.rem(d) : n.div(d);
        if (Walk.nodes(List.of(matching.condition())).contains(division)) {
            divide(n, d, routine, division, negative.select(Expr.ZERO.sub(unsigned), unsigned));
        }
        return List.of(n.div(d), n.rem(d));
    }

    /** For a product of one of the routine's results, with itself or with an input. */
    void matchInverse(Operation product) {
        List<Expr> given = product.operands().stream()
                .filter(each -> each.depth() <= DEEPEST_GIVEN)
                .toList();
        boolean square = product.operand(0).sameAs(product.operand(1));
        if (given.size() != (square ? 0 : 1)) {
            return;
        }
        List<Expr> routine = matching.beside(product);
        for (Expr n : dividends()) {
            if (square
                    ? root(n, routine, product)
                    : given.get(0).min() >= 0
                            && !n.sameAs(given.get(0))
                            && divide(n, given.get(0), routine, product, product)) {
                return;
            }
        }
    }

    /** That a quotient is as short as its dividend's top part is less than the divisor. It is 1 for any other operation. */
    static Expr bounds(Operation operation) {
        Expr n = operation.operand(0);
        Expr d = operation.operand(1);
        return operation.operator() != Operator.DIV || n.min() < 0
                ? Expr.ONE
                : Expr.all(IntStream.iterate(Byte.SIZE, bits -> bits < Ladder.width(n), bits -> bits + Byte.SIZE)
                        .mapToObj(bits -> d.le(n.shr(bits)).or(operation.within(0, (1L << bits) - 1)))
                        .toList());
    }

    private boolean divide(Expr n, Expr d, List<Expr> routine, Operation operation, Expr same) {
        Expr quotient = n.div(d);
        Expr rest = n.rem(d);
        Map<Expr, Expr> matches = matching.best(
                        Stream.of(d)
                                .filter(each -> each.max() > 0)
                                .map(each -> Ladder.division(n, d, quotientBits(n, d), matching::newName)),
                        routine)
                .filter(climb -> isFollowed(climb) && matching.shows(d.isTrue()))
                .map(climb -> matching.prove(climb, quotient, rest))
                .orElse(Map.of());
        matching.replace(matches, operation, same);
        if (!matches.isEmpty()) {
            matching.know(product -> rest.lt(d)
                    .and(isKnownAt(product, quotient, d, n.sub(rest)))
                    .and(isKnownAt(product, quotient.add(1), d, n.sub(rest).add(d))));
        }
        return !matches.isEmpty();
    }

    /** A routine may count on its quotient's fitting the dividend's low part. */
    private int quotientBits(Expr n, Expr d) {
        int low = Ladder.width(n) - Ladder.width(d);
        return low > 0 && !d.isConstant() && matching.shows(n.shr(low).lt(d)) ? low : Ladder.width(n);
    }

    private boolean root(Expr n, List<Expr> routine, Operation square) {
        Ladder ladder = Ladder.squareRoot(n, matching::newName);
        Optional<Climb> climb = matching.best(Stream.of(ladder), routine).filter(Quotients::isFollowed);
        if (climb.isEmpty()) {
            return false;
        }
        Expr root = named(ladder.results().get(0));
        Expr rest = named(ladder.results().get(1));
        Map<Expr, Expr> matches = matching.prove(climb.get(), root, rest);
        matching.replace(matches, square, square);
        matching.know(product -> rest.le(root.shl(1))
                .and(Expr.all(LongStream.rangeClosed(-1, 1)
                        .mapToObj(step -> isKnownAt(
                                product,
                                root.add(step),
                                root.add(step),
                                n.sub(rest).add(root.mul(Expr.of(2 * step))).add(step * step)))
                        .toList())));
        return !matches.isEmpty();
    }

    /** Unlike a product, it is never made in one step. */
    private static boolean isFollowed(Climb climb) {
        return 4 * climb.hits() >= climb.ladder().rungs().size();
    }

    private Expr named(Expr result) {
        Variable variable = Variable.free(matching.newName(), 0, result.max());
        matching.simulation().define(variable, result);
        return variable;
    }

    /** That a product has a value if its factors are these two. */
    private static Expr isKnownAt(Operation product, Expr one, Expr other, Expr value) {
        Expr a = product.operand(0);
        Expr b = product.operand(1);
        return product.operator() != Operator.MUL
                ? Expr.ONE
                : a.eq(one)
                        .and(b.eq(other))
                        .or(a.eq(other).and(b.eq(one)))
                        .not()
                        .or(product.eq(value));
    }

    /** The widest of the inputs, and of the other given values that something is compared with. */
    private List<Expr> dividends() {
        return Walk.nodes(List.of(matching.condition())).stream()
                .flatMap(node -> node instanceof Variable
                        ? Stream.of(node)
                        : node.isCondition() && node.depth() > DEEPEST_GIVEN
                                ? node.operands().stream()
                                : Stream.empty())
                .filter(each ->
                        each.depth() <= DEEPEST_GIVEN && !each.isConstant() && each.min() >= 0 && each.max() > 0xFF)
                .distinct()
                .sorted(Comparator.comparingLong(each -> -each.max()))
                .limit(MOST_DIVIDENDS)
                .toList();
    }
}
