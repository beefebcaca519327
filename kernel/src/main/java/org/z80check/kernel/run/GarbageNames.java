package org.z80check.kernel.run;

import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.Garbage;
import org.z80check.kernel.problem.Harness;

/** Names the garbage that a case can depend on, such as {@code d}, {@code flag.c}, {@code rd1.x} or {@code $C123}. */
public final class GarbageNames {
    private GarbageNames() {}

    public static String of(Harness harness, int key) {
        if (Garbage.isForSetup(key)) {
            return "the set-up's " + of(harness, Garbage.withoutSetup(key));
        }
        if (key >= Garbage.HARDWARE) {
            return Chance.name(key)
                    .orElseGet(() -> harness.listing().name(Garbage.farCell(key).orElseThrow()));
        }
        if (key >= Garbage.NOISE) {
            int source = (key - Garbage.NOISE) / Garbage.KEYS_PER_SOURCE;
            return "unknown value " + (key - Garbage.noise(source, 0) + 1) + (source == 0 ? "" : " of stub " + source);
        }
        return Garbage.register(key)
                .map(Register::label)
                .orElseGet(() -> harness.listing().name(key));
    }

    /** What a register or cell gets from a byte of garbage. */
    public static int effective(int key, int value) {
        return (int) (value % (Garbage.max(key) + 1));
    }
}
