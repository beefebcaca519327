package org.z80check.optimizer.lift;

import java.util.BitSet;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Hardware;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.optimizer.code.Territory;
import org.z80check.optimizer.code.Traffic;

/** The instructions that hardware can notice, and those that decide how far apart they are. */
record HardwareSites(Territory territory) {
    /** In T-states. A video chip wants nearly so long before its next access, which the caller may make at once. */
    private static final int SETTLING = 40;

    private static final Pattern IDLES = Pattern.compile(
            "nop|(dec|inc|push|pop) \\w+|ld \\w+,\\w+|(add a,|sub )n|(or|and|cp) \\w|xor a|sbc hl,..|j[pr] .*|djnz e|ex \\(sp\\).*");
    private static final Pattern CONTROLS =
            Pattern.compile("halt|stop|di|ei|im .*|ret[in]|ld (a,[ir]|[ir],a)|ldh .*\\(c\\).*");

    /** Those that show it by themselves. */
    BitSet evident() {
        return territory.where(i -> territory.opcode(i).traffic().usesPorts()
                || CONTROLS.matcher(territory.opcode(i).toString()).matches()
                || register(i).isPresent());
    }

    /** Whether it reads where a Game Boy's screen has got to, after which any access may be to video memory. */
    boolean watchesScreen() {
        return !territory
                .where(i ->
                        register(i).stream().anyMatch(at -> at == GameBoyRegisters.STAT || at == GameBoyRegisters.LY))
                .isEmpty();
    }

    BitSet memoryAccesses() {
        return territory.where(i -> territory.opcode(i).traffic().usesMemory()
                && (territory.opcode(i).traffic().changes() & Traffic.bit(Register.SP)) == 0);
    }

    /** Each {@code nop}, and each loop that only counts in registers. */
    BitSet delays() {
        BitSet found = territory.where(i -> territory.get(i).form().is("nop"));
        for (int end = 0; end < territory.size(); end++) {
            int start = territory.jumpTarget(end);
            if (start >= 0
                    && start <= end
                    && IntStream.rangeClosed(start, end)
                            .allMatch(i -> IDLES.matcher(territory.opcode(i).toString())
                                    .matches())) {
                found.set(Math.max(0, start - 1), end + 1);
            }
        }
        return found;
    }

    /** Some accesses, and what can run between two of them or soon after one. */
    BitSet spacing(BitSet accesses) {
        BitSet after = territory.reachedFrom(accesses);
        BitSet kept = territory.where(i -> (after.get(i)
                && territory.reachedFrom(territory.where(each -> each == i)).intersects(accesses)));
        accesses.stream()
                .forEach(access ->
                        settle(access, SETTLING + territory.opcode(access).cycles(), kept));
        return kept;
    }

    private void settle(int number, int cycles, BitSet kept) {
        if (cycles > 0) {
            kept.set(number);
            territory
                    .successors(number)
                    .each(next -> settle(
                            next, cycles - Math.max(4, territory.opcode(number).cycles()), kept));
        }
    }

    private OptionalInt register(int number) {
        Decoded code = territory.get(number);
        int address = code.has(Operand.Kind.HIGH_PAGE)
                ? 0xFF00 | code.operand()
                : code.has(Operand.Kind.ADDRESS) ? code.operand() : -1;
        return address >= 0 && new Hardware(territory.program().platform()).isRegister(address)
                ? OptionalInt.of(address)
                : OptionalInt.empty();
    }
}
