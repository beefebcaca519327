package org.z80check.proof.arithmetic;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;

/** Finds a product in the routine: as one shift-and-add, or as several of its factors' magnitudes, words or bytes. */
final class Products {
    private final Matching matching;
    private final List<Expr> routine;
    private final Set<BitSet> bitsSeen = new HashSet<>();
    private final Map<List<Expr>, Optional<Climb>> climbs = new HashMap<>();

    private Products(Matching matching, List<Expr> routine) {
        this.matching = matching;
        this.routine = routine;
        routine.forEach(node -> bitsSeen.addAll(matching.simulation().bits(node)));
    }

    /** It gives the products that it has put in this one's place. */
    static List<Expr> match(Operation product, Matching matching) {
        Products products = new Products(matching, matching.beside(product));
        List<Limbs> others = Limbs.ways(product.operand(1), matching::narrowed);
        Way best = Limbs.ways(product.operand(0), matching::narrowed).stream()
                .flatMap(first -> others.stream().map(second -> products.way(first, second)))
                .max(Comparator.comparingLong(Way::merit))
                .orElseThrow();
        Map<Expr, Expr> matches = new LinkedHashMap<>();
        best.parts()
                .forEach((part, climb) ->
                        climb.ifPresent(found -> matching.prove(found, part).forEach(matches::putIfAbsent)));
        matching.replace(matches, product, best.sum());
        return List.copyOf(best.parts().keySet());
    }

    /** That a product is 0 just when a factor is. It is 1 for any other operation. */
    static Expr zeroes(Operation operation) {
        return operation.operator() == Operator.MUL
                ? operation
                        .not()
                        .eq(operation.operand(0).not().or(operation.operand(1).not()))
                : Expr.ONE;
    }

    /** The product as a sum, and the climb for each smaller product in it. */
    private record Way(Expr sum, Map<Expr, Optional<Climb>> parts) {
        long merit() {
            return parts.values().stream()
                    .flatMap(Optional::stream)
                    .mapToLong(Climb::merit)
                    .sum();
        }
    }

    private Way way(Limbs first, Limbs second) {
        Map<Expr, Optional<Climb>> parts = new LinkedHashMap<>();
        Expr sum = first.times(second, (a, b) -> {
            // Both orders of a square's two cross products are one node.
            List<Expr> factors = climbs.containsKey(List.of(b, a)) ? List.of(b, a) : List.of(a, b);
            Expr part = factors.get(0).mul(factors.get(1));
            parts.put(
                    part,
                    climbs.computeIfAbsent(
                            factors,
                            unused -> isSeen(part)
                                    ? matching.best(
                                            Stream.concat(ladders(a, b), a.sameAs(b) ? Stream.empty() : ladders(b, a)),
                                            routine)
                                    : Optional.empty()));
            return part;
        });
        return new Way(sum, parts);
    }

    /** A routine may keep only the low half of a product, and a rule may speak of only one byte above that. */
    private boolean isSeen(Expr product) {
        List<BitSet> bits = matching.simulation().bits(product);
        return 2 * bits.stream().filter(bitsSeen::contains).count() >= bits.size() - 1
                || bits.stream()
                                .skip(bits.size() / 2)
                                .filter(bitsSeen::contains)
                                .count()
                        >= Byte.SIZE;
    }

    private Stream<Ladder> ladders(Expr multiplier, Expr other) {
        return multiplier.min() < 0
                ? Stream.empty()
                : Stream.of(
                        Ladder.lowBitFirst(multiplier, other, matching::newName),
                        Ladder.highBitFirst(multiplier, other, matching::newName));
    }
}
