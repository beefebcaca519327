package org.z80check.fuzz.shrink;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.emulator.ir.Variable;
import org.z80check.fuzz.Domain;
import org.z80check.fuzz.InputSpace;
import org.z80check.kernel.problem.Case;

/** Moves a witness's inputs toward their typical values: many at once, one at a time, and several in step. */
final class InputShrinker {
    /** An input that states a typical value, such as a size, is the last to give it up. */
    private static final int WEIGHT_OF_TYPICAL = 4;

    private static final int MOST_PARTNERS = 32;
    private static final int MOST_IN_TRIPLES = 8;

    private final Witness witness;
    private final ImmutableList<Domain> domains;
    private final int[] positions;

    InputShrinker(Witness witness, InputSpace space) {
        this.witness = witness;
        domains = space.domains();
        MutableObjectIntMap<Variable> order = ObjectIntMaps.mutable.empty();
        witness.runner().problem().inputs().forEachWithIndex((field, i) -> order.put(field.entry(), i));
        positions =
                domains.collectInt(domain -> order.get(domain.field().entry())).toArray();
    }

    void shrink() {
        for (Case before = null; !witness.current().equals(before) && !witness.isSpent(); ) {
            before = witness.current();
            reset(0, domains.size());
            unusual().each(i -> slide(IntLists.immutable.of(i), IntLists.immutable.empty()));
            slideAlike();
            if (witness.current().equals(before)) {
                slidePairs();
            }
            if (witness.current().equals(before)) {
                slideTriples();
                nudge();
                swap();
            }
        }
    }

    private void reset(int from, int to) {
        long[] values = values();
        for (int i = from; i < to; i++) {
            values[positions[i]] = domains.get(i).simplest();
        }
        if (!Arrays.equals(values, values()) && !witness.offer(witness.current().withInputs(values)) && to - from > 1) {
            reset(from, (from + to) / 2);
            reset((from + to) / 2, to);
        }
    }

    /** Fields of one name, such as each x, often matter only by their difference. */
    private void slideAlike() {
        IntList unusual = unusual();
        unusual.collect(this::kindOf)
                .distinct()
                .each(kind -> slide(unusual.select(i -> kindOf(i).equals(kind)), IntLists.immutable.empty()));
        slide(unusual(), IntLists.immutable.empty());
    }

    private String kindOf(int index) {
        ImmutableList<String> path = domains.get(index).field().path();
        return path.isEmpty() ? "" : path.get(path.size() - 1);
    }

    private void slidePairs() {
        for (int i : unusual().toArray()) {
            for (int j : partners().toArray()) {
                if (i != j && !witness.isSpent()) {
                    slide(IntLists.immutable.of(i, j), IntLists.immutable.empty());
                    slide(IntLists.immutable.of(i), IntLists.immutable.of(j));
                }
            }
        }
    }

    /** A size can grow toward its typical value only if both positions move too, one perhaps twice as far. */
    private void slideTriples() {
        int[] others = partners().primitiveStream().limit(MOST_IN_TRIPLES).toArray();
        for (int i : unusual().primitiveStream().limit(MOST_IN_TRIPLES).toArray()) {
            for (int j = 0; j < others.length; j++) {
                for (int k = 0; k < j && i != others[j]; k++) {
                    if (i != others[k]) {
                        slide(IntLists.immutable.of(i, others[j], others[k]), IntLists.immutable.empty());
                        slide(IntLists.immutable.of(i), IntLists.immutable.of(others[j], others[k]));
                        slide(IntLists.immutable.of(i), IntLists.immutable.of(others[j], others[j], others[k]));
                        slide(IntLists.immutable.of(i), IntLists.immutable.of(others[j], others[k], others[k]));
                    }
                }
            }
        }
    }

    /** A small step may leave a boundary that the failure does not need, and a cleared bit may pass a gap. */
    private void nudge() {
        for (int i : partners().toArray()) {
            for (int step = -2; step <= 2; step++) {
                attempt(i, witness.current().inputs().get(positions[i]) + step);
            }
            for (int bit = 32; bit >= 0; bit--) {
                attempt(i, witness.current().inputs().get(positions[i]) & ~(1L << bit));
            }
        }
    }

    /** Of cases that mirror each other, the one whose first inputs are the unusual ones is kept, so that seeds agree. */
    private void swap() {
        for (int later : unusual().primitiveStream().limit(MOST_PARTNERS).toArray()) {
            for (int earlier = 0; earlier < Math.min(later, MOST_PARTNERS); earlier++) {
                boolean alike =
                        domains.get(earlier).simplest() == domains.get(later).simplest();
                long[] values = values();
                values[positions[earlier]] = values()[positions[later]];
                values[positions[later]] = values()[positions[earlier]];
                if (alike
                        && Math.abs(gap(earlier)) < Math.abs(gap(later))
                        && distance(values) <= distance(values())
                        && domains.get(earlier).contains(values[positions[earlier]])
                        && domains.get(later).contains(values[positions[later]])) {
                    witness.offer(witness.current().withInputs(values));
                }
            }
        }
    }

    private void attempt(int index, long value) {
        long[] values = values();
        if (value != values[positions[index]] && domains.get(index).contains(value)) {
            values[positions[index]] = value;
            witness.offer(witness.current().withInputs(values), distance(values) < distance(values()));
        }
    }

    /** Moves the first of {@code along} toward its typical value, the rest of them with it, and {@code against} the other way. */
    private void slide(IntList along, IntList against) {
        if (along.isEmpty()) {
            return;
        }
        int leader = along.get(0);
        long step = gap(leader);
        while (step != 0 && !witness.isSpent()) {
            long[] values = values();
            long signed = step;
            along.each(i -> values[positions[i]] += signed);
            against.each(i -> values[positions[i]] -= signed);
            IntPredicate fits = i -> domains.get(i).contains(values[positions[i]]);
            boolean moved = along.allSatisfy(fits::test)
                    && against.allSatisfy(fits::test)
                    && distance(values) < distance(values())
                    && witness.offer(witness.current().withInputs(values));
            step = moved && Math.abs(gap(leader)) >= Math.abs(step) ? step : moved ? gap(leader) : step / 2;
        }
    }

    private long gap(int index) {
        return domains.get(index).simplest() - witness.current().inputs().get(positions[index]);
    }

    private IntList unusual() {
        return IntLists.immutable.withAll(IntStream.range(0, domains.size()).filter(i -> gap(i) != 0));
    }

    private IntList partners() {
        IntStream usual = IntStream.range(0, domains.size()).filter(i -> gap(i) == 0);
        return IntLists.immutable.withAll(
                IntStream.concat(unusual().primitiveStream(), usual).limit(MOST_PARTNERS));
    }

    private long distance(long[] values) {
        long sum = 0;
        for (int i = 0; i < domains.size(); i++) {
            Domain domain = domains.get(i);
            sum += Math.abs(values[positions[i]] - domain.simplest())
                    * (domain.simplest() == domain.nearest(0) ? 1 : WEIGHT_OF_TYPICAL);
        }
        return sum;
    }

    private long[] values() {
        return witness.current().inputs().toArray();
    }
}
