package org.z80check.analysis.testbed;

import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.PointerUse;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.machine.Garbage;

/**
 * Garbage for numbered cases, by {@link Garbage} key. Code turns on small numbers, and on those that it mentions, far
 * more often than even chances would find.
 *
 * @param pointers the keys that hold the high bytes of pointers
 * @param mentioned the routine's own constants
 */
public record Draws(long seed, ImmutableIntList pointers, ImmutableIntList pages, ImmutableIntList mentioned) {
    private static final int STYLES = 5;
    private static final ImmutableIntList EDGES = IntLists.immutable.of(0, 1, 0x0F, 0x10, 0x7F, 0x80, 0xFE, 0xFF);

    public static Draws of(long seed, Backstage backstage, IntList pointers, IntList constants) {
        MutableIntList mentioned = IntLists.mutable.withAll(EDGES);
        constants.each(constant -> mentioned.addAll(constant & 0xFF, (constant - 1) & 0xFF, (constant + 1) & 0xFF));
        return new Draws(
                seed,
                pointers.distinct().toImmutable(),
                backstage.freePages(),
                mentioned.distinct().toImmutable());
    }

    /** The bytes of a routine's operands that may be numbers, and its bank. */
    public static IntList constants(Atlas atlas, int entry) {
        MutableIntList constants = IntLists.mutable.of(Position.bank(entry));
        atlas.body(entry)
                .instructions()
                .each(position -> atlas.build()
                        .decode(position)
                        .filter(code -> code.has(Operand.Kind.BYTE)
                                || (code.has(Operand.Kind.WORD)
                                        && !code.targets().contains(code.operand())))
                        .ifPresent(code ->
                                constants.addAll(code.operand() & 0xFF, code.operand() >> 8, -code.operand() & 0xFF)));
        return constants;
    }

    /** The keys of the pointers that a routine is given. */
    public static IntList pointers(ListIterable<PointerUse> uses, Backstage backstage) {
        return IntLists.mutable
                .withAll(uses.toList().stream()
                        .flatMapToInt(use -> use.holder().stream())
                        .flatMap(holder -> backstage.key(holder).stream()))
                .distinct();
    }

    /** Zeros, but for pointers that each have room of their own. */
    public MutableIntIntMap plain() {
        MutableIntIntMap pins = IntIntMaps.mutable.empty();
        pointers.forEachWithIndex((key, i) -> pins.put(key, pages.get(2 * i % pages.size())));
        return pins;
    }

    public IntUnaryOperator get(long index) {
        long own = Garbage.mix(Garbage.mix(seed) + index) >>> 1;
        int style = (int) (index % (STYLES + 3));
        return key -> {
            long bits = Garbage.mix(own + key * 0x9E3779B97F4A7C15L) >>> 1;
            if (pointers.contains(key)) {
                // Now and then two share a page, so that they can overlap.
                return pages.get((int) ((own % 8 == 0 ? own / 8 : bits) % pages.size()));
            }
            return style == STYLES ? pick(own >> 8) : value(style < STYLES ? style : (int) (bits >> 40) % STYLES, bits);
        };
    }

    private int value(int style, long bits) {
        return switch (style) {
            case 0 -> (int) bits & 0xFF;
            case 1 -> (int) bits & 3;
            case 2 -> pick(bits);
            case 3 -> (int) bits & 0x1F;
            default -> (bits & 0x300) == 0 ? (int) bits & 0xFF : 0;
        };
    }

    private int pick(long bits) {
        return mentioned.get((int) (bits % mentioned.size()));
    }
}
