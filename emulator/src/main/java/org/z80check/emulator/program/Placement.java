package org.z80check.emulator.program;

import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;

/** An address for each floating section, in order, and values for some of the undefined names. */
public record Placement(ImmutableIntList sectionAddresses, ImmutableMap<String, Long> definitions) {
    /** Each section at the first address that it may have, whatever else is there, and no definitions. */
    public static Placement anywhere(Program program) {
        return new Placement(
                program.floatingSections()
                        .collectInt(section -> section.region().start()
                                + Math.floorMod(
                                        section.alignmentOffset()
                                                - section.region().start(),
                                        section.alignment())),
                Maps.immutable.empty());
    }
}
