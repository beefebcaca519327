package org.z80check.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.junit.jupiter.api.Test;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Monitors;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;

class ClockTest {
    private static final int NOPS = 10;
    private static final int T_STATES = 4 * NOPS;

    private final MemoryMap memory = nops();
    private final Machine machine = new Machine(memory, Register.SLOTS);

    @Test
    void aCallMayUseItsWholeBudgetAndNoMore() {
        assertThat(run(PlainMonitors.ALL, T_STATES)).isEqualTo(Ending.RETURNED);
        assertThat(run(PlainMonitors.ALL, T_STATES - 1)).isEqualTo(Ending.TIMEOUT);
    }

    @Test
    void aMonitorMayEndTheCallBeforeItsBudget() {
        Monitor early = Monitor.ending(Ending.TIMEOUT, Event.CLOCK, Expr.of(10).lt(Monitor.CYCLES));

        assertThat(run(new Monitors(Lists.immutable.of(early)), T_STATES)).isEqualTo(Ending.TIMEOUT);
        assertThat(machine.cycles()).isEqualTo(12);
    }

    private static MemoryMap nops() {
        MemoryMap.Builder memory = new MemoryMap.Builder();
        for (int at = 0; at < NOPS; at++) {
            memory.give(at, 0x00);
        }
        return memory.build();
    }

    private Ending run(Monitors monitors, long budget) {
        Trial trial = new Trial(
                Cpu.Z80,
                memory,
                IntObjectMaps.immutable.empty(),
                Lists.immutable.of(new Trial.Call(0, false)),
                NOPS,
                budget,
                monitors,
                Lists.immutable.empty());
        machine.begin(0);
        return new Interpreter(trial, machine, Observer.NONE).run();
    }
}
