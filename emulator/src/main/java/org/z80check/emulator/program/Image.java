package org.z80check.emulator.program;

import org.eclipse.collections.api.list.ImmutableList;

/** A program with every address fixed. */
public record Image(
        ImmutableList<Segment> segments,
        Symbols symbols,
        ImmutableList<SourceLine> lines,
        ImmutableList<UnresolvedUse> unresolved) {}
