package org.z80check.toolchain.dialect;

import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Span;

/**
 * What assemblers make of a CPU, beyond its instruction set.
 *
 * @param dialects those that can assemble for it
 * @param usualDialects those that its programmers mostly choose
 * @param otherMnemonics those that only some assemblers have for its instructions
 * @param z88dkNames what z88dk defines for it
 * @param fakeMoves whether a dialect with {@link Feature#FAKE_MOVES} expands them for it
 * @param room where code may lie that does not say where it goes
 */
public record CpuProfile(
        ImmutableList<Dialect> dialects,
        ImmutableList<Dialect> usualDialects,
        List<String> otherMnemonics,
        ImmutableMap<String, String> z88dkNames,
        boolean fakeMoves,
        Span room) {
    private static final CpuProfile Z80 = new CpuProfile(
            Dialect.COMMON.newWithout(Dialect.RGBDS),
            Dialect.COMMON,
            List.of("sli", "sl1", "exa"),
            Maps.immutable.of("__CPU_Z80__", "1", "__CPU_ZILOG__", "1"),
            true,
            new Span(0x4000, 0x8000));
    private static final CpuProfile Z80N = new CpuProfile(
            Z80.dialects,
            Z80.usualDialects,
            Z80.otherMnemonics,
            Maps.immutable.of("__CPU_Z80N__", "1", "__CPU_ZILOG__", "1"),
            true,
            Z80.room);
    private static final CpuProfile SM83 = new CpuProfile(
            Dialect.COMMON.newWithoutAll(List.of(Dialect.PASMO, Dialect.SPASM)),
            Lists.immutable.of(Dialect.WLA, Dialect.RGBDS, Dialect.SDAS),
            List.of("ldi", "ldd", "ldhl", "lda", "ldio"),
            Maps.immutable.of("__CPU_GBZ80__", "1"),
            false,
            new Span(0x0200, 0x7E00));

    public static CpuProfile of(Cpu cpu) {
        return switch (cpu) {
            case Z80 -> Z80;
            case Z80N -> Z80N;
            case SM83 -> SM83;
        };
    }
}
