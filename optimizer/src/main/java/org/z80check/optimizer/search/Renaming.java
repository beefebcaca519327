package org.z80check.optimizer.search;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.isa.Register;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Repertoire;
import org.z80check.optimizer.code.Traffic;

/** Gives a stretch of code other registers. */
final class Renaming {
    private static final ImmutableList<String> PAIRS = Lists.immutable.of("bc", "de", "hl");

    private Renaming() {}

    /** From an index on, for some lines, one register or pair takes another's place, or the two change places. */
    static Code within(Code code, int from, Repertoire repertoire, long registers, Dice dice) {
        int[] slots = Traffic.slots(registers & (Traffic.MAIN | Traffic.of(Register.IXH, Register.IXL)))
                .toArray();
        boolean pairs = dice.below(5) == 0;
        Supplier<String> draw =
                () -> pairs ? Choices.one(PAIRS, dice) : Register.values()[slots[dice.below(slots.length)]].label();
        String one = draw.get();
        String other = draw.get();
        Map<String, String> names = new HashMap<>();
        name(names, one, other);
        if (dice.below(2) == 0) {
            name(names, other, one);
        }
        int to = dice.below(3) == 0 ? code.size() : from + 1 + dice.below(code.size() - from);
        return code.replace(
                from,
                to,
                code.slice(from, to)
                        .map(each -> !each.is(Opcode.Control.ONWARD)
                                ? each
                                : repertoire
                                        .respelled(each.opcode(), operand -> names.getOrDefault(operand, operand))
                                        .map(each::withOpcode)
                                        .orElse(each)));
    }

    private static void name(Map<String, String> names, String old, String now) {
        names.put(old, now);
        if (PAIRS.contains(old)) {
            names.put("(" + old + ")", "(" + now + ")");
            names.put(old.substring(0, 1), now.substring(0, 1));
            names.put(old.substring(1), now.substring(1));
        }
    }
}
