package org.z80check.kernel.problem;

import java.util.Objects;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;

/** The slots that follow the problem's own. No layout has more than {@code mostRules} rules to judge on return. */
public record Slots(int first, int mostRules) {
    public static final int RULES_PER_WORD = 60;

    /** Whether the inputs meet every requirement. */
    public Variable admitted() {
        return Variable.inSlot("admitted", first, 0, 1);
    }

    public Variable boundaries() {
        return Variable.inSlot("boundaries", first + 1, 0, Range.LIMIT);
    }

    /** A register's value on entry. */
    public Variable before(Register register) {
        Variable own = register.variable();
        return Variable.inSlot("entry " + own.name(), first + 2 + register.slot(), own.min(), own.max());
    }

    /** A bit for each broken rule. */
    public Variable broken(int word) {
        return Variable.inSlot(
                "broken" + word,
                first + 2 + Register.SLOTS + Objects.checkIndex(word, words(mostRules)),
                0,
                Range.LIMIT);
    }

    public static int words(int rules) {
        return (rules + RULES_PER_WORD - 1) / RULES_PER_WORD;
    }

    /** Any further slots are an engine's. */
    public int count() {
        return first + 2 + Register.SLOTS + words(mostRules);
    }
}
