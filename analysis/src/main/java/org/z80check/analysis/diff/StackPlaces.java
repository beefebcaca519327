package org.z80check.analysis.diff;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.emulator.isa.Operand;

/**
 * The other low bytes of SP that two versions must agree on. Code that makes a pointer of SP can lose a carry, as {@code inc l} does.
 *
 * @param forCases every one, if any code takes SP's value; the likeliest come first
 * @param forProofs the nearest that start a page within the frame, if changed code takes it
 */
record StackPlaces(IntList forCases, IntList forProofs) {
    private static final int MOST_PROOFS = 32;

    static StackPlaces of(Duel duel) {
        IntList none = IntLists.immutable.empty();
        if (duel.old().instructions().noneSatisfy(StackPlaces::takesSp)
                && duel.now().instructions().noneSatisfy(StackPlaces::takesSp)) {
            return new StackPlaces(none, none);
        }
        int depth = Math.max(depth(duel.old()), depth(duel.now()));
        int arguments = Math.max(arguments(duel.old()), arguments(duel.now()));
        // A stretch that starts within the routine has the whole frame above its SP.
        IntList frame =
                lowSps(IntStream.concat(IntStream.rangeClosed(1, depth + arguments), IntStream.range(-depth, 0)));
        return new StackPlaces(
                frame.toList()
                        .withAll(lowSps(IntStream.range(0, Backstage.PAGE)))
                        .distinct(),
                changedCodeTakesSp(duel, false) || changedCodeTakesSp(duel, true)
                        ? IntLists.immutable.withAll(frame.primitiveStream().limit(MOST_PROOFS))
                        : none);
    }

    private static IntList lowSps(IntStream pageStarts) {
        return IntLists.mutable
                .withAll(pageStarts)
                .sortThisBy(Math::abs)
                .collectInt(offset -> -offset & 0xFF, IntLists.mutable.empty())
                .without(0)
                .distinct();
    }

    private static boolean changedCodeTakesSp(Duel duel, boolean isNew) {
        Version version = isNew ? duel.now() : duel.old();
        return version.instructions(version.atlas()
                        .closure(version.entry())
                        .toSortedList()
                        .reject(each -> duel.isOpaque(each, isNew)))
                .anySatisfy(StackPlaces::takesSp);
    }

    /** The flags of {@code add sp,n} come from SP's low byte. */
    private static boolean takesSp(Decoded code) {
        return code.has(Operand.Kind.STACK_OFFSET)
                || code.form()
                        .operands()
                        .drop(code.form().mnemonic().equals("add") ? 0 : 1)
                        .anySatisfy(each -> each.text().equals("sp"));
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
