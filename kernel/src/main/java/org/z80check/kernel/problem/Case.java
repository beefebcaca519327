package org.z80check.kernel.problem;

import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.z80check.emulator.machine.Garbage;

/**
 * One run of a routine. {@code inputs} has a value for each of {@link Problem#inputs}. Garbage comes from {@code
 * seed}, except where {@code pins} has a value for its {@link Garbage} key.
 */
public record Case(String layout, ImmutableLongList inputs, long seed, ImmutableIntIntMap pins) {
    public static final ImmutableIntIntMap NO_PINS = IntIntMaps.immutable.empty();

    public Case withInputs(long[] values) {
        return new Case(layout, LongLists.immutable.with(values), seed, pins);
    }

    public Case withLayout(String other) {
        return new Case(other, inputs, seed, pins);
    }

    public Case withGarbage(long otherSeed, ImmutableIntIntMap otherPins) {
        return new Case(layout, inputs, otherSeed, otherPins);
    }
}
