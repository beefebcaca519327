package org.z80check.analysis.hardware;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.PointerUse;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.testbed.Draws;
import org.z80check.analysis.testbed.Seeker;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Wiring;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.kernel.hardware.Alarm;
import org.z80check.kernel.hardware.Screen;
import org.z80check.kernel.hardware.SlotPool;
import org.z80check.kernel.hardware.Timeline;

/** Calls a routine at any dot, to see whether the screen blocks an access. */
final class ScreenNeeds {
    private static final int TILE_MAP_PAGE = 0x98;
    private static final int WORK_RAM_PAGE = 0xC1;

    private static final SlotPool SLOTS = new SlotPool(Testbed.DEVICE_SLOTS);
    private static final Timeline TIME = new Timeline(SLOTS, false);
    private static final Screen SCREEN = new Screen(SLOTS, TIME, Screen.Start.ANY, IntSets.immutable.empty(), false);
    private static final Wiring WIRING = new Wiring(
            Lists.immutable.of(SLOTS, TIME, SCREEN), Lists.immutable.empty(), Optional.empty(), Optional.empty());

    private ScreenNeeds() {}

    static boolean waitsForScreen(Usage usage) {
        return usage.reads().get(Locations.cell(GameBoyRegisters.STAT))
                || usage.reads().get(Locations.cell(GameBoyRegisters.LY));
    }

    /** If it is {@code meantForVideo}, the pointers that it writes through point at video RAM. */
    static ImmutableList<Need> of(Usage usage, boolean meantForVideo, Supplier<Seeker> seeker) {
        boolean named = Stream.of(usage.reads(), usage.changes())
                .flatMapToInt(BitSet::stream)
                .anyMatch(location -> Locations.isCell(location) && Screen.canBlock(Locations.address(location)));
        if (!named && !(meantForVideo && usage.pointers().anySatisfy(PointerUse::write))) {
            return Lists.immutable.empty();
        }
        Testbed testbed = seeker.get().testbed();
        Draws draws = seeker.get().draws();
        IntList targets =
                Draws.pointers(usage.pointers().select(use -> meantForVideo && use.write()), testbed.backstage());
        Alarm blocked = SCREEN.alarms().getOnly();
        MutableList<Need> found = Lists.mutable.empty();
        WiredRuns runs = new WiredRuns(testbed, WIRING);
        runs.forEachCase(
                found::notEmpty,
                index -> runs.run(
                        garbage(draws, targets, index),
                        (site, form) -> blocked.take(testbed.machine()).ifPresent(detail -> {
                            found.add(new Need(
                                    "screen",
                                    0,
                                    new Caveat(
                                            testbed.build().line(site),
                                            "the screen being off or in its vertical blank"
                                                    + (targets.isEmpty()
                                                            ? ""
                                                            : ", if it is given a pointer to video RAM")
                                                    + ": " + blocked.words(testbed, detail))));
                            throw new AbandonedCaseException();
                        })));
        return found.toImmutable();
    }

    private static IntUnaryOperator garbage(Draws draws, IntList targets, int index) {
        IntUnaryOperator drawn = draws.get(index);
        return key -> {
            Optional<Chance> chance = Chance.of(key);
            if (chance.isPresent()) {
                return Math.floorMod(
                        Garbage.mix(Garbage.mix(draws.seed() + index) + key),
                        chance.get().max() + 1);
            } else if (targets.contains(key)) {
                return TILE_MAP_PAGE;
            }
            int value = drawn.applyAsInt(key);
            return draws.pointers().contains(key) && Screen.canBlock(value << 8) ? WORK_RAM_PAGE : value;
        };
    }
}
