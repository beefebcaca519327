package org.z80check.analysis.hardware;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.testbed.Seeker;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.machine.Wiring;
import org.z80check.kernel.hardware.Alarm;
import org.z80check.kernel.hardware.Port;
import org.z80check.kernel.hardware.SlotPool;
import org.z80check.kernel.hardware.Spacing;
import org.z80check.kernel.hardware.Timeline;

/** Finds how closely a routine's accesses to each port follow one another. */
final class PortNeeds {
    /** No common chip needs more T-states than this. A YM2413 needs 84. */
    private static final int SLOWEST = 100;

    private PortNeeds() {}

    static ImmutableList<Need> of(ImmutableList<Port> ports, Seeker seeker) {
        Testbed testbed = seeker.testbed();
        SlotPool slots = new SlotPool(Testbed.DEVICE_SLOTS);
        Timeline time = new Timeline(slots, false);
        ImmutableList<Spacing> spacings = ports.collect(port -> new Spacing(slots, time, port, SLOWEST));
        WiredRuns runs = new WiredRuns(
                testbed,
                new Wiring(
                        Lists.immutable.<Device>of(slots, time).newWithAll(spacings),
                        Lists.immutable.empty(),
                        Optional.empty(),
                        Optional.empty()));
        ImmutableList<Alarm> alarms = spacings.flatCollect(Spacing::alarms);
        Map<Integer, Need> closest = new TreeMap<>();
        runs.forEachCase(
                () -> false,
                index -> runs.run(
                        seeker.draws().get(index),
                        (site, form) -> alarms.forEachWithIndex((alarm, i) -> alarm.take(testbed.machine())
                                .ifPresent(early -> {
                                    long gap = SLOWEST - early;
                                    if (!closest.containsKey(i)
                                            || gap < closest.get(i).leeway()) {
                                        closest.put(
                                                i,
                                                new Need(
                                                        "spacing of " + ports.get(i),
                                                        gap,
                                                        new Caveat(
                                                                testbed.build().line(site),
                                                                ports.get(i) + " taking accesses that are " + gap
                                                                        + " T-states apart")));
                                    }
                                }))));
        return Lists.immutable.withAll(closest.values());
    }
}
