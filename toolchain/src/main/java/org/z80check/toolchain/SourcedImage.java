package org.z80check.toolchain;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.ForwardingProgram;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SourceFile;
import org.z80check.emulator.program.Symbols;
import org.z80check.toolchain.link.AssembledProgram;
import org.z80check.toolchain.link.SourceOverlay;

/** A built image, with the lines and names of the sources that it was built from. */
record SourcedImage(
        Program inner,
        Image image,
        ImmutableList<SourceFile> sources,
        ImmutableMap<String, Location> definitions,
        ImmutableList<InputException> sourceFaults,
        ImmutableList<String> warnings)
        implements ForwardingProgram {
    private static final int MOST_NAMED = 3;

    static Program of(Program built, AssembledProgram source) {
        Image bare = built.link(Placement.anywhere(built));
        SourceOverlay overlay = new SourceOverlay(source, bare, built.platform());
        Image image = new Image(
                bare.segments(),
                Symbols.of(
                        Lists.mutable.withAll(bare.symbols().all()).withAll(overlay.symbols()),
                        bare.symbols().ignoreCase()),
                overlay.lines().newWithAll(bare.lines()),
                bare.unresolved());
        ImmutableList<String> stale = overlay.stale();
        String warning = stale.notEmpty()
                ? built.name() + " has other bytes than its source at "
                        + stale.take(MOST_NAMED).makeString(", ")
                        + (stale.size() > MOST_NAMED ? " and " + (stale.size() - MOST_NAMED) + " more labels" : "")
                        + ", so those get no lines. Build it again, or give the build's --define and --include."
                : "No line of " + source.name() + " was found in " + built.name()
                        + ". They are matched by the labels of the image's symbol file.";
        return new SourcedImage(
                built,
                image,
                source.sources().newWithAll(built.sources()).distinctBy(SourceFile::name),
                source.definitions(),
                source.setAside(),
                stale.isEmpty() && overlay.lines().notEmpty()
                        ? built.warnings()
                        : built.warnings().newWith(warning));
    }

    @Override
    public Image link(Placement placement) {
        return image;
    }
}
