package org.z80check.emulator.program;

import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;

/** An address for each floating section, in order, and values for some of the undefined names. */
public record Placement(ImmutableIntList sectionAddresses, ImmutableMap<String, Long> definitions) {
    /** Each section at the first address that it may have, whatever else is there, and no definitions. */
    public static Placement anywhere(Program program) {
        ImmutableIntList addresses = program.floatingSections().collectInt(section -> {
            int start = section.region().start();
            return start + Math.floorMod(section.alignmentOffset() - start, section.alignment());
        });
        return new Placement(addresses, Maps.immutable.empty());
    }
}
