package org.z80check.analysis.flow;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.emulator.isa.Register;

/**
 * What a routine and its callees touch, as sets of {@link Locations}. They are never changed.
 *
 * @param reads whose values on entry it uses
 * @param changes that may differ on return
 * @param fills the cells that it writes on every path that returns
 * @param leaks whose values on entry may reach code that could not be followed
 * @param escapes whether it may run such code
 * @param switchesRam whether it may switch RAM banks
 */
public record Usage(
        BitSet reads,
        BitSet changes,
        BitSet fills,
        BitSet leaks,
        ImmutableList<PointerUse> pointers,
        boolean escapes,
        boolean switchesRam) {
    static final Usage NONE =
            new Usage(new BitSet(), new BitSet(), new BitSet(), new BitSet(), Lists.immutable.empty(), false, false);

    public boolean reads(Register register) {
        return reads.get(register.slot());
    }

    public boolean changes(Register register) {
        return changes.get(register.slot());
    }

    /** The low bytes of the ports that it reads or writes. */
    public ImmutableIntList ports() {
        return IntLists.immutable.withAll(IntStream.range(0, 0x100)
                .filter(port -> reads.get(Locations.port(port)) || changes.get(Locations.port(port))));
    }

    public ImmutableList<String> pointers(boolean written) {
        return pointers.select(use -> use.write() == written)
                .collect(PointerUse::name)
                .distinct();
    }
}
