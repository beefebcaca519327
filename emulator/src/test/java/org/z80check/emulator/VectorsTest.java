package org.z80check.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.z80check.emulator.SingleStepVectors.Vector;
import org.z80check.emulator.compile.Footprint;
import org.z80check.emulator.compile.TrialCompiler;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;

@Tag("slow")
class VectorsTest {
    @ParameterizedTest
    @EnumSource(names = {"Z80", "SM83"})
    void everyVectorPassesOnTheInterpreterAndTheCompiler(Cpu cpu) throws IOException {
        List<Boolean> compiled = SingleStepVectors.files(cpu).parallelStream()
                .flatMap(file -> run(cpu, file))
                .toList();
        assertThat(Collections.frequency(compiled, true)).isGreaterThan(compiled.size() * 99 / 100);
    }

    /** Says of each vector whether compiled code finished it. */
    private static Stream<Boolean> run(Cpu cpu, Path file) {
        Machine machine = new Machine(new MemoryMap.Builder().build(), Register.SLOTS);
        return SingleStepVectors.read(cpu, file, Integer.MAX_VALUE).stream().map(vector -> {
            Trial trial = SingleStepVectors.trial(cpu, vector, Lists.immutable.empty());
            machine.use(trial.memory());
            return interpret(trial, machine, vector) != Behaviour.Flow.HALT && compile(trial, machine, vector);
        });
    }

    private static Behaviour.Flow interpret(Trial trial, Machine machine, Vector vector) {
        start(machine, vector);
        List<int[]> ports = new ArrayList<>();
        Observer bus = new Observer() {
            @Override
            public void access(Access.Kind kind, int address, int value) {
                if (kind == Access.Kind.IN || kind == Access.Kind.OUT) {
                    ports.add(new int[] {address, value, kind == Access.Kind.OUT ? 1 : 0});
                }
            }
        };
        Interpreter interpreter = new Interpreter(trial, machine, bus);
        Form first = trial.cpu().decode(machine::load, pc(vector));
        boolean idlePrefix = !first.canonical() && first.length() == 1;
        if (idlePrefix) {
            interpreter.step();
        }
        Behaviour.Flow flow = interpreter.step();
        check(machine, vector, vector.after().registers());
        assertThat(ports).as(vector.name()).containsExactlyElementsOf(vector.ports());
        return flow;
    }

    /** It gives false where the compiler leaves the case to the interpreter, as when an instruction overwrites itself. */
    private static boolean compile(Trial empty, Machine machine, Vector vector) {
        ImmutableList<Trial.Stage> call = Lists.immutable.of(new Trial.Call(pc(vector), true));
        // A budget that runs out at once makes the footprint this one instruction, even if it repeats.
        Trial once = new Trial(
                empty.cpu(),
                empty.memory(),
                empty.stubs(),
                call,
                -1,
                vector.cycles() - 1,
                empty.monitors(),
                empty.results());
        Footprint footprint = new Footprint();
        start(machine, vector);
        footprint.record(once, machine);
        boolean jumpsPastItsPrefix = footprint.edges().count(edge -> edge.next() == empty.returnAddress()) > 1;
        start(machine, vector);
        if (jumpsPastItsPrefix
                || TrialCompiler.compile(empty.withStages(call), footprint)
                                .orElseThrow()
                                .run(machine)
                        != Ending.RETURNED) {
            return false;
        }
        Map<Register, Integer> expected = new EnumMap<>(vector.after().registers());
        expected.remove(Register.PC);
        check(machine, vector, expected);
        return true;
    }

    private static int pc(Vector vector) {
        return vector.before().registers().get(Register.PC);
    }

    private static void start(Machine machine, Vector vector) {
        machine.begin(0);
        machine.setCycles(0);
        vector.before().registers().forEach((register, value) -> machine.slots()[register.slot()] = value);
    }

    private static void check(Machine machine, Vector vector, Map<Register, Integer> expected) {
        Map<Register, Integer> registers = new EnumMap<>(Register.class);
        expected.keySet().forEach(register -> registers.put(register, (int) machine.slots()[register.slot()]));
        Map<Integer, Integer> ram = new TreeMap<>();
        vector.after().ram().keySet().forEach(address -> ram.put(address, machine.load(address)));
        if (!registers.equals(expected) || !ram.equals(vector.after().ram()) || machine.cycles() != vector.cycles()) {
            assertThat(List.of(registers, ram, machine.cycles()))
                    .as(vector.name())
                    .isEqualTo(List.of(expected, vector.after().ram(), (long) vector.cycles()));
        }
        assertThat(machine.watch().trips()).as(vector.name()).isEmpty();
    }
}
