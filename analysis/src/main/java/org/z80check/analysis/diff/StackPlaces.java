package org.z80check.analysis.diff;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.emulator.isa.Operand;

/** Code that makes a pointer of SP can lose a carry, as {@code inc l} does. That shows only where a page starts within its frame. */
final class StackPlaces {
    private StackPlaces() {}

    /** The other low bytes of SP that the two must agree on. There are none unless changed code takes SP's value. */
    static IntList of(Duel duel) {
        if (!takesSp(duel, false) && !takesSp(duel, true)) {
            return IntLists.immutable.empty();
        }
        int depth = Math.max(depth(duel.old()), depth(duel.now()));
        int arguments = Math.max(arguments(duel.old()), arguments(duel.now()));
        // A stretch that starts within the routine has the whole frame above its SP.
        return IntLists.mutable
                .withAll(IntStream.concat(IntStream.rangeClosed(1, depth + arguments), IntStream.range(-depth, 0))
                        .map(pageStart -> -pageStart & 0xFF))
                .without(0)
                .distinct();
    }

    private static boolean takesSp(Duel duel, boolean isNew) {
        Version version = isNew ? duel.now() : duel.old();
        return version.instructions(version.atlas()
                        .closure(version.entry())
                        .toSortedList()
                        .reject(each -> duel.isOpaque(each, isNew)))
                .anySatisfy(StackPlaces::takesSp);
    }

    private static boolean takesSp(Decoded code) {
        return code.has(Operand.Kind.STACK_OFFSET)
                || code.form().operands().drop(1).anySatisfy(each -> each.text().equals("sp"));
    }

    private static int depth(Version version) {
        return Math.min(Backstage.PAGE / 2, version.traits().stack().orElse(Backstage.PAGE));
    }

    /** The bytes from its return address up to just past the last argument that it is seen to use. */
    private static int arguments(Version version) {
        Usage usage = version.traits().usage();
        int last = Math.max(
                usage.reads().previousSetBit(Locations.FIRST_PORT - 1),
                usage.changes().previousSetBit(Locations.FIRST_PORT - 1));
        return Math.max(1, last - Locations.stack(0)) + 1;
    }
}
