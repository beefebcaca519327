package org.z80check.emulator.program;

import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;

/** An address for each floating section, in order, and values for some of the undefined names. */
public record Placement(ImmutableIntList sectionAddresses, ImmutableMap<String, Long> definitions) {}
