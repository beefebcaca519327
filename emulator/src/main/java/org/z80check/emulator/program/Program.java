package org.z80check.emulator.program;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;

/** Code and data whose floating sections and undefined names have no addresses yet. It is safe to share between threads. */
public interface Program {
    /** The file as the user named it. */
    String name();

    Cpu cpu();

    Platform platform();

    /** Source can leave variables for z80check to place; an image cannot. */
    boolean isSource();

    /** The sections whose addresses the program leaves to a linker. */
    ImmutableList<FloatingSection> floatingSections();

    /** Names that the source uses or declares external, but never defines. */
    ImmutableSet<String> undefinedNames();

    /** The undefined names that {@code ldh} uses, which must therefore lie in the SM83's top page. */
    default ImmutableSet<String> highPageNames() {
        return Sets.immutable.empty();
    }

    /** Literal addresses that the source uses or gives a name, and that placed variables must stay clear of. */
    ImmutableIntSet namedAddresses();

    /** What a user of this toolchain can do about a symbol that is missing, in whole sentences, or "". */
    String missingSymbolAdvice();

    /** The source files that the image's lines refer to, where their text is at hand. */
    ImmutableList<SourceFile> sources();

    /** Where the source defines each symbol, by the symbol's name. */
    default ImmutableMap<String, Location> definitions() {
        return Maps.immutable.empty();
    }

    /** The files that a source takes bytes from as they are. */
    default ImmutableList<String> binaries() {
        return Lists.immutable.empty();
    }

    /** Where an included file was looked for in vain. A file that came there would be read. */
    default ImmutableList<String> absentFiles() {
        return Lists.immutable.empty();
    }

    /** The faults of its source, even if its bytes come from an image. */
    default ImmutableList<InputException> sourceFaults() {
        return setAside();
    }

    /** For each line that could not be assembled, why. */
    default ImmutableList<InputException> setAside() {
        return Lists.immutable.empty();
    }

    /** What any verdict on it rests on because of how it was read, each as a phrase. */
    default ImmutableList<String> premises() {
        int count = setAside().size();
        return setAside()
                .take(1)
                .collect(first -> count + (count == 1 ? " line that was" : " lines that were")
                        + " set aside changing nothing else, with no pointer stepping over "
                        + (count == 1 ? "it, " : "them, ") + (count == 1 ? "at " : "the first at ")
                        + first.location() + ": " + first.problem());
    }

    /** It starts running at its first byte from this address on, unless the CPU's reset says otherwise. */
    default int startsFrom() {
        return 0;
    }

    /** What the user should know of how it was read, in whole sentences. */
    default ImmutableList<String> warnings() {
        return Lists.immutable.empty();
    }

    /** Fixes every address. It is called once per layout, so it must be cheap. */
    Image link(Placement placement);
}
