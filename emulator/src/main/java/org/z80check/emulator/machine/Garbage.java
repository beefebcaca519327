package org.z80check.emulator.machine;

import java.util.Optional;
import java.util.OptionalInt;
import org.z80check.emulator.isa.Register;

/** Undeclared state is a pure function of a case's seed and a key. The key of a memory cell is its address. */
public final class Garbage {
    private static final int REGISTERS = MemoryMap.SIZE;
    /** The first of the keys for values that are new at each read: unnamed ports, and what stubs clobber. */
    public static final int NOISE = REGISTERS + 0x100;

    /** Each source of such values counts its reads apart. Ports are source 0. */
    public static final int NOISE_SOURCES = 100;

    public static final int KEYS_PER_SOURCE = 10_000_000;

    /** The first of the keys of {@link Chance}. A cell from {@link MemoryMap#FAR} on has this plus its number. */
    public static final int HARDWARE = NOISE + NOISE_SOURCES * KEYS_PER_SOURCE;

    private Garbage() {}

    public static int ofCell(int cell) {
        return cell < MemoryMap.SIZE ? cell : HARDWARE + cell;
    }

    /** The cell that {@link #ofCell} has made a key of, if that is a far one. */
    public static OptionalInt farCell(int key) {
        return key >= HARDWARE + MemoryMap.FAR ? OptionalInt.of(key - HARDWARE) : OptionalInt.empty();
    }

    public static int noise(int source, int earlierReads) {
        return NOISE + source * KEYS_PER_SOURCE + earlierReads;
    }

    public static int key(Register register) {
        return REGISTERS + register.slot();
    }

    /** A set-up routine is called at another time, so it has garbage of its own under each key. */
    public static int forSetup(int key) {
        return ~key;
    }

    public static boolean isForSetup(int key) {
        return key < 0;
    }

    /** The register or cell that a key is for, whichever routine sees it. */
    public static int withoutSetup(int key) {
        return isForSetup(key) ? ~key : key;
    }

    /** The greatest value that a key's register or cell takes. */
    public static long max(int key) {
        return register(withoutSetup(key))
                .map(register -> register.variable().max())
                .or(() -> Chance.of(withoutSetup(key)).map(chance -> (long) chance.max()))
                .orElse(0xFFL);
    }

    public static Optional<Register> register(int key) {
        return key >= REGISTERS && key < REGISTERS + Register.SLOTS
                ? Optional.of(Register.values()[key - REGISTERS])
                : Optional.empty();
    }

    /** The seed 0 gives zeros throughout, which is what shrinking moves toward. */
    public static int value(long seed, int key) {
        return seed == 0 ? 0 : (int) (mix(seed + key * 0x9E3779B97F4A7C15L) >>> 56);
    }

    /** The SplitMix64 finaliser. Stored cases rely on it, so it must never change. */
    public static long mix(long bits) {
        long z = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
