package org.z80check.spec.binding;

import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;

/** The slots that follow the contract's own. */
public record Slots(int first, int checkCount) {
    public static final int CHECKS_PER_WORD = 60;

    /** Whether the inputs meet every {@code require}. */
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

    /** A bit for each broken check. */
    public Variable broken(int word) {
        return Variable.inSlot("broken" + word, first + 2 + Register.SLOTS + word, 0, Range.LIMIT);
    }

    public int words() {
        return (checkCount + CHECKS_PER_WORD - 1) / CHECKS_PER_WORD;
    }

    public int count() {
        return first + 2 + Register.SLOTS + words();
    }
}
