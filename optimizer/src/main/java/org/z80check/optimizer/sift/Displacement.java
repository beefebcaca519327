package org.z80check.optimizer.sift;

import java.util.BitSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.fuzz.Dice;
import org.z80check.kernel.problem.Harness;
import org.z80check.optimizer.code.Naming;
import org.z80check.optimizer.code.Operands;

/**
 * Gives a routine's names other values. A proof knows only some layouts, and only today's constants, and a search would find
 * whatever those happen to have in common.
 */
public final class Displacement {
    private static final int HIGH_RAM = 0xFF80;
    private static final int ROOM = 0x400;
    private static final int FRAME = 16;
    private static final int STAYS = -1;

    private final ImmutableList<Naming> names;
    /** For each address, the first that it moves with. */
    private final int[] leaders;

    private final boolean variesData;
    private final boolean movesStack;

    private final BitSet aligned = new BitSet();

    /**
     * A name that a contract places moves only if its blocks {@code mayCrossPages}. It then keeps any distance from another name, and
     * any place in its page, that it has in all the {@code layouts}.
     */
    public Displacement(
            Operands operands,
            ListIterable<Harness> layouts,
            boolean mayCrossPages,
            boolean variesData,
            boolean movesStack) {
        this.movesStack = movesStack;
        this.variesData = variesData;
        names = operands.names();
        ListIterable<int[]> values = layouts.collect(
                harness -> operands.values(harness.entry(), harness.trial().memory()::value));
        Predicate<ToIntFunction<int[]>> isSteady =
                measure -> values.collectInt(measure::applyAsInt).toSet().size() == 1;
        leaders = new int[names.size()];
        names.forEachWithIndex((name, i) -> {
            boolean isPlaced =
                    name.isWord() && name.mobility() == Naming.Mobility.NONE && !isSteady.test(each -> each[i]);
            leaders[i] = name.mobility() == Naming.Mobility.ADDRESS
                    ? i
                    : !isPlaced || !mayCrossPages
                            ? STAYS
                            : IntStream.rangeClosed(0, i)
                                    .filter(other -> isSteady.test(each -> each[i] - each[other]))
                                    .findFirst()
                                    .orElseThrow();
            aligned.set(i, isPlaced && isSteady.test(each -> each[i] & 0xFF));
        });
    }

    /** Whether the program's data, and what its callees return, may be other than they are too. */
    boolean variesData() {
        return variesData;
    }

    /** How far SP goes down, so that a page starts among the routine's arguments or in its frame. */
    int ofStack(int sp, Dice dice) {
        return movesStack ? (sp + dice.below(2 * FRAME) - FRAME) & 0xFF : 0;
    }

    boolean isAddress(int name) {
        return leaders[name] != STAYS;
    }

    /** Half of the addresses come to lie at the end of a page. Each gets room of its own, away from the {@code stack}. */
    int[] of(int[] before, int stack, Dice dice) {
        int[] values = before.clone();
        MutableIntList free = IntLists.mutable.withAll(IntStream.range(1, 0xF800 / ROOM)
                .map(i -> i * ROOM + ROOM / 4)
                .filter(page -> IntStream.concat(IntStream.of(before), IntStream.of(stack))
                        .allMatch(used -> Math.abs(used - page) > ROOM)));
        for (int i = 0; i < values.length; i++) {
            if (names.get(i).mobility() == Naming.Mobility.NUMBER && dice.below(2) == 0) {
                values[i] += (int) dice.step(0x80);
            } else if (leaders[i] == i && dice.below(8) > 0 && free.notEmpty()) {
                int low = aligned.get(i)
                        ? before[i] & 0xFF
                        : 0xFF - dice.below(dice.below(2) == 0 ? 0x100 : dice.below(2) == 0 ? 1 : 12);
                values[i] = before[i] >= HIGH_RAM
                        ? HIGH_RAM + dice.below(0x60)
                        : free.removeAtIndex(dice.below(free.size())) | low;
            } else if (isAddress(i)) {
                values[i] += values[leaders[i]] - before[leaders[i]];
            }
        }
        return values;
    }
}
