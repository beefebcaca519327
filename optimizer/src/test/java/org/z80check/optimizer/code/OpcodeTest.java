package org.z80check.optimizer.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;

/** The compiled forms, and what they are said to use, against the interpreter's tapes. */
class OpcodeTest {
    private static final int STATES = 12;

    /** Memory that is a function of the address, and a log of what is stored. */
    private record Log(MutableIntList stores) implements Bus {
        @Override
        public int read(Access.Kind kind, int address) {
            return Garbage.value(7, address);
        }

        @Override
        public void write(Access.Kind kind, int address, int value) {
            if (kind == Access.Kind.STORE) {
                stores.addAll(address, value);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Cpu.class)
    void aCompiledFormDoesAsItsTapeAndNeedsOnlyWhatItUses(Cpu cpu) {
        Random random = new Random(1);
        for (Form form : cpu.forms().select(Form::canonical)) {
            Opcode opcode = Opcode.of(form);
            if (opcode.traffic().usesPorts() || form.is("ld", "a", "r")) {
                continue;
            }
            for (int i = 0; i < STATES; i++) {
                long[] expected = state(random, i % 3 == 0 ? 1 : 0xFFFF);
                long[] actual = expected.clone();
                long[] noise = state(random, 0xFFFF);
                long spare = Traffic.TRACKED & ~opcode.traffic().uses();
                Traffic.slots(spare).forEach(slot -> actual[slot] = noise[slot]);
                Log wanted = new Log(IntLists.mutable.empty());
                Log made = new Log(IntLists.mutable.empty());
                Behaviour behaviour = form.behaviour();
                long[] scratch = new long[1000];
                behaviour.test().run(expected, scratch, wanted);
                Behaviour.Arm arm = behaviour.arm(expected[Register.TAKEN.slot()] != 0);
                arm.tape().run(expected, scratch, wanted);
                opcode.compiled().run(made, actual);

                assertThat(made.stores()).as("%s", form).isEqualTo(wanted.stores());
                IntStream.concat(
                                Traffic.slots(~spare & Traffic.TRACKED
                                        | opcode.traffic().changes()),
                                IntStream.of(Register.PC.slot(), Register.TICKS.slot()))
                        .forEach(slot -> assertThat(actual[slot])
                                .as("%s after %s", Register.values()[slot], form)
                                .isEqualTo(expected[slot]));
            }
        }
    }

    /** At address 0. Small values take the rare arms. */
    private static long[] state(Random random, int mask) {
        long[] slots = Stream.of(Register.values())
                .mapToLong(register -> random.nextLong(register.variable().max() + 1) & mask)
                .toArray();
        slots[Register.PC.slot()] = 0;
        return slots;
    }
}
