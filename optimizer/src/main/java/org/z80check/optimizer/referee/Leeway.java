package org.z80check.optimizer.referee;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Slots;

/** Asks a contract's own judgement which bits of a result could have been otherwise, just after a call that kept it. */
final class Leeway implements Bus {
    private final Machine machine;
    private final Harness harness;
    private final Tape judgement;
    private int alteredCell = -1;
    private int alteredValue;

    Leeway(Machine machine, Harness harness) {
        this.machine = machine;
        this.harness = harness;
        judgement = ((Trial.Compute) harness.trial().stages().getLast()).tape();
    }

    int care(Register register) {
        long[] slots = machine.slots();
        int value = (int) slots[register.slot()];
        int care = care(value, (int) register.variable().max(), other -> {
            slots[register.slot()] = other;
            return holds();
        });
        slots[register.slot()] = value;
        return care;
    }

    int care(int cell) {
        alteredCell = machine.cell(cell);
        int care = care(machine.load(cell), 0xFF, other -> {
            alteredValue = other;
            return holds();
        });
        alteredCell = -1;
        return care;
    }

    /** Nearly every byte matters either wholly or not at all. A truth value, or a flag beside spare bits, is the exception. */
    private static int care(int value, int bits, IntPredicate allows) {
        IntPredicate isFree =
                mask -> allows.test(value ^ mask) && allows.test(value & ~mask) && allows.test(value | mask);
        if (bits == 1 || (isFree.test(bits) && allows.test(value ^ (0x55 & bits)))) {
            return bits == 1 && !allows.test(value ^ 1) ? 1 : 0;
        }
        int free = 0;
        for (int bit = IntStream.of(0x80, 1).anyMatch(end -> allows.test(value ^ (end & bits))) ? 0x80 : 0;
                bit > 0;
                bit >>= 1) {
            free |= (bit & bits) != 0 && allows.test(value ^ bit) && isFree.test(free | bit) ? bit : 0;
        }
        return ~free & 0xFF;
    }

    private boolean holds() {
        judgement.run(machine.slots(), machine.scratch(judgement.length()), this);
        return IntStream.range(0, Slots.words(harness.judged().size()))
                .allMatch(word -> machine.slots()[harness.slots().broken(word).slot()] == 0);
    }

    @Override
    public int read(Access.Kind kind, int address) {
        return kind == Access.Kind.GARBAGE
                ? machine.garbage(address)
                : machine.cell(address) == alteredCell ? alteredValue : machine.load(address);
    }

    @Override
    public void write(Access.Kind kind, int address, int value) {
        throw new IllegalStateException("a judgement wrote " + kind);
    }
}
