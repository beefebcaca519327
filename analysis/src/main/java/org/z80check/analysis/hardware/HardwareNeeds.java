package org.z80check.analysis.hardware;

import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.testbed.Seeker;
import org.z80check.emulator.ir.Access;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.hardware.Port;

/** What a routine needs of the screen, of ports and of interrupts. Cases show it, so there may be more. */
public final class HardwareNeeds {
    /** A routine that seems to use more has a port in a register. */
    private static final int MOST_PORTS = 8;

    private HardwareNeeds() {}

    /** Whether the pointers that it writes through are likely meant for video RAM. */
    public static boolean waitsForScreen(Atlas atlas, int entry) {
        return atlas.build().program().platform().isGameBoy()
                && ScreenNeeds.waitsForScreen(atlas.traits(entry).usage());
    }

    /** A routine that leads to code which cannot be followed is not run. */
    public static ImmutableList<Need> of(Atlas atlas, int entry, boolean meantForVideo, Supplier<Seeker> seeker) {
        Usage usage = atlas.traits(entry).usage();
        if (usage.escapes()) {
            return Lists.immutable.empty();
        } else if (atlas.build().program().platform().isGameBoy()) {
            return ScreenNeeds.of(usage, meantForVideo, seeker);
        }
        ImmutableList<Port> used = usage.ports()
                .reject(low -> atlas.build().hardware().isWidePort(Access.Kind.IN, low))
                .collect(Port::new);
        ImmutableList<Port> ports = used.size() > MOST_PORTS ? Lists.immutable.empty() : used;
        MutableList<Need> needs = Lists.mutable.empty();
        if (ports.notEmpty()) {
            needs.addAllIterable(PortNeeds.of(ports, seeker.get()));
        }
        // A handler runs with interrupts disabled.
        if (!atlas.isHandler(entry) && (ports.notEmpty() || readsIff(atlas, entry))) {
            needs.addAllIterable(InterruptNeeds.of(ports, seeker.get()));
        }
        return needs.toImmutable();
    }

    private static boolean readsIff(Atlas atlas, int entry) {
        return atlas.closure(entry)
                .anySatisfy(each -> atlas.body(each)
                        .instructions()
                        .anySatisfy(site -> atlas.build()
                                .decode(site)
                                .filter(code -> Interrupts.readsIff(code.form()))
                                .isPresent()));
    }
}
