package org.z80check.toolchain.link;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.SourceLine;
import org.z80check.emulator.program.Symbols;
import org.z80check.emulator.program.UnresolvedUse;

/** An image while its sections are being added. */
record ImageParts(MutableList<Segment> segments, MutableList<SourceLine> lines, MutableList<UnresolvedUse> unresolved) {
    ImageParts() {
        this(Lists.mutable.empty(), Lists.mutable.empty(), Lists.mutable.empty());
    }

    Image image(Symbols symbols) {
        return new Image(segments.toImmutable(), symbols, lines.toImmutable(), unresolved.toImmutable());
    }
}
