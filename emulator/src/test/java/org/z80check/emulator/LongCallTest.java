package org.z80check.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.junit.jupiter.api.Test;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;

class LongCallTest {
    private static final int RETURN = 0x100;
    private static final long BUDGET = Long.MAX_VALUE / 2;

    @Test
    void aLoopThatRepeatsItsWholeStateTimesOutWhateverTheBudget() {
        // inc b; jr $-1
        assertThat(run(false, 0x04, 0x18, 0xFD)).isEqualTo(Ending.TIMEOUT);
    }

    @Test
    void aLongCountInMemoryIsNoRepeat() {
        assertThat(run(false, count(4))).isEqualTo(Ending.RETURNED);
    }

    @Test
    void aVeryLongCaseIsGivenUpOnceTheRunIsEnding() {
        assertThatThrownBy(() -> run(true, count(255))).isInstanceOf(AbandonedCaseException.class);
    }

    /** Three loops of {@code dec (hl); jr nz}, on three bytes that start as zeros. Each outer round takes 1.5 million T-states. */
    private static int[] count(int rounds) {
        return new int[] {
            0x3E, rounds, 0x32, 0x02, 0x90, 0x21, 0x00, 0x90, 0x35, 0x20, 0xFD, 0x2C, 0x35, 0x20, 0xF6, 0x2C, 0x35,
            0x20, 0xF2, 0xC3, 0x00, 0x01
        };
    }

    private static Ending run(boolean ending, int... code) {
        MemoryMap.Builder memory = new MemoryMap.Builder();
        IntStream.range(0, code.length).forEach(at -> memory.give(at, code[at]));
        Trial trial = new Trial(
                Cpu.Z80,
                memory.build(),
                IntObjectMaps.immutable.empty(),
                Lists.immutable.of(new Trial.Call(0, false)),
                RETURN,
                BUDGET,
                PlainMonitors.ALL,
                Lists.immutable.empty());
        Machine machine = new Machine(trial.memory(), Register.SLOTS);
        machine.abandonLongCasesWhen(() -> ending);
        machine.begin(0);
        return new Interpreter(trial, machine, Observer.NONE).run();
    }
}
