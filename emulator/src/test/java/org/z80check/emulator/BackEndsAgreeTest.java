package org.z80check.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.z80check.emulator.compile.CompiledTrial;
import org.z80check.emulator.compile.Footprint;
import org.z80check.emulator.compile.TrialCompiler;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Trip;

class BackEndsAgreeTest {
    private static final int CODE = 0x4000;
    private static final int DATA = 0x40F0;
    private static final int RETURN = 0x7777;
    private static final int CASES = 24;

    /** All that a case leaves behind. */
    private record Outcome(Ending ending, long cycles, List<Long> registers, List<Integer> memory, List<Trip> strays) {}

    @ParameterizedTest
    @EnumSource(Cpu.class)
    void randomProgramsGiveOneResultOnBothPaths(Cpu cpu) {
        int programs = 200;
        int finished = 0;
        for (int seed = 0; seed < programs; seed++) {
            Random random = new Random(Garbage.mix(seed));
            finished += compare(trial(cpu, randomProgram(cpu, random, 1 + random.nextInt(40))));
        }
        // Compiled code hands back a case that leaves the program or overwrites it, as many random ones do.
        assertThat(finished).isGreaterThan(programs * CASES * 2 / 5);
    }

    @ParameterizedTest
    @EnumSource(Cpu.class)
    void loopsCallsIndirectJumpsAndPatchedOperandsNeedNoFallback(Cpu cpu) {
        int[] code = {
            0xE6,
            0x07,
            0x3C,
            0x47, // and 7, inc a, ld b,a
            0xCD,
            0x10,
            0x40, // loop: call patch
            0x05,
            0x20,
            0xFA, // dec b, jr nz,loop
            0x21,
            0x0F,
            0x40,
            0xE9,
            0x76, // ld hl,done, jp (hl), halt
            0xC9, // done: ret
            0x21,
            0x15,
            0x40,
            0x34, // patch: ld hl,operand, inc (hl)
            0x0E,
            0x00,
            0xC9 // ld c,operand, ret
        };
        Trial trial = trial(cpu, IntLists.immutable.of(code));
        assertThat(compare(trial)).isEqualTo(CASES);

        Machine machine = new Machine(trial.memory(), Register.SLOTS);
        machine.begin(1);
        new Interpreter(trial, machine, Observer.NONE).run();
        assertThat(machine.slots()[Register.C.slot()]).isEqualTo((Garbage.value(1, Garbage.key(Register.A)) & 7) + 1);
    }

    @Property(tries = 300, seed = "5")
    void chainsOfTestsGiveOneResultOnBothPaths(@ForAll long programSeed) {
        Random random = new Random(programSeed);
        MutableIntList code = IntLists.mutable.empty();
        MutableIntList exits = IntLists.mutable.empty();
        for (int i = random.nextInt(2, 6); i > 0; i--) {
            for (int work = random.nextInt(4); work > 0; work--) {
                switch (random.nextInt(4)) {
                    case 0 ->
                        code.addAll(
                                random.nextBoolean() ? 0x3A : 0x32,
                                0x80 + random.nextInt(2),
                                0x41); // ld a,(nn) or ld (nn),a
                    case 1 -> code.addAll(0x30, 0x01, 0x0C); // jr nc,+1, inc c
                    default -> code.add(0x80 + 8 * random.nextInt(8) + random.nextInt(6)); // arithmetic on a register
                }
            }
            code.addAll(0xB8 + random.nextInt(6), 0xC2 + 8 * random.nextInt(4), 0, 0x40); // cp r, jp cc,exit
            exits.add(code.size() - 2);
        }
        code.addAll(0x14, 0xC9); // inc d, ret
        exits.each(at -> code.set(at, code.size()));
        code.addAll(0x1C, 0xC9); // exit: inc e, ret
        Trial trial = trial(Cpu.Z80, code);
        // With every flag to be kept, no test would be cheap enough to join to another.
        ImmutableList<Variable> few = Lists.immutable
                .of(Register.A, Register.C, Register.D, Register.E)
                .collect(Register::variable);
        Trial lean = new Trial(
                trial.cpu(),
                trial.memory(),
                trial.stubs(),
                trial.stages(),
                RETURN,
                trial.cycleBudget(),
                trial.monitors(),
                few);
        assertThat(compare(lean)).isEqualTo(CASES);
    }

    @Test
    void aRoutineTooLargeForOneMethodIsSplit() {
        MutableIntList code = IntLists.mutable.empty();
        for (int i = 0; i < 150; i++) {
            code.addAll(0x88, 0x27, 0xF5, 0xC1, 0x30, 0x01, 0x14); // adc a,b, daa, push af, pop bc, jr nc,+1, inc d
        }
        code.addAll(0x1D, 0xC2, 0x00, 0x40, 0xC9); // dec e, jp nz,start, ret
        assertThat(compare(trial(Cpu.Z80, code))).isEqualTo(CASES);
    }

    /** Returns the number of cases that the compiled code finished. */
    private static int compare(Trial trial) {
        Machine machine = new Machine(trial.memory(), Register.SLOTS);
        Footprint footprint = new Footprint();
        List<Outcome> expected = new ArrayList<>();
        for (int seed = 0; seed < CASES; seed++) {
            machine.begin(seed);
            expected.add(outcome(trial, machine, footprint.record(trial, machine)));
        }
        CompiledTrial compiled = TrialCompiler.compile(trial, footprint).orElseThrow();
        int finished = 0;
        for (int seed = 0; seed < CASES; seed++) {
            machine.begin(seed);
            Ending ending = compiled.run(machine);
            if (ending != null) {
                assertThat(outcome(trial, machine, ending)).isEqualTo(expected.get(seed));
                finished++;
            }
        }
        return finished;
    }

    private static Outcome outcome(Trial trial, Machine machine, Ending ending) {
        if (ending != Ending.RETURNED) {
            return new Outcome(ending, 0, List.of(), List.of(), List.of());
        }
        List<Integer> memory = new ArrayList<>(
                IntStream.range(CODE, CODE + 0x200).map(machine::load).boxed().toList());
        machine.watch().trips().forEach(stray -> memory.add(machine.load(stray.address())));
        List<Long> registers =
                trial.results().collect(slot -> machine.slots()[slot.slot()]).castToList();
        return new Outcome(
                ending,
                machine.cycles(),
                registers,
                memory,
                List.copyOf(machine.watch().trips()));
    }

    private static IntList randomProgram(Cpu cpu, Random random, int instructions) {
        // Mnemonics are drawn evenly, or the bit instructions would crowd out the rest.
        List<List<Form>> groups = List.copyOf(cpu.forms().stream()
                .filter(form ->
                        form.canonical() && !Set.of("halt", "stop", "rst").contains(form.mnemonic()))
                .collect(Collectors.groupingBy(Form::mnemonic, TreeMap::new, Collectors.toList()))
                .values());
        MutableIntList code = IntLists.mutable.empty();
        for (int i = 0; i < instructions; i++) {
            List<Form> group = groups.get(random.nextInt(groups.size()));
            Form form = group.get(random.nextInt(group.size()));
            boolean word = form.operands().anySatisfy(operand -> operand.kind().bytes() == 2);
            int value = word
                    ? CODE + random.nextInt(random.nextBoolean() ? instructions * 2 : 0x140)
                    : random.nextInt(24) - 8;
            for (int part : form.pattern().toArray()) {
                code.add(part == Form.OPERAND ? value & 0xFF : part);
                value >>= part == Form.OPERAND ? 8 : 0;
            }
        }
        return code.withAll(IntLists.immutable.of(0, 0, 0, 0xC3, RETURN & 0xFF, RETURN >> 8));
    }

    private static Trial trial(Cpu cpu, IntList code) {
        MemoryMap.Builder memory = new MemoryMap.Builder();
        code.forEachWithIndex((value, offset) -> memory.give(CODE + offset, value));
        IntStream.range(DATA, DATA + 0x100).forEach(address -> memory.mark(address, MemoryMap.PERMITTED));
        BlockBuilder enter = new BlockBuilder();
        for (Register register : cpu.registers()) {
            Expr garbage = enter.read(Access.Kind.GARBAGE, Expr.of(Garbage.key(register)));
            enter.set(register.variable(), garbage.and(register.variable().max() < 0xFF ? 1 : 0xFF));
        }
        int sp = 0x8000;
        enter.set(Register.SP.variable(), Expr.of(sp));
        enter.write(Access.Kind.POKE, Expr.of(sp), Expr.of(RETURN & 0xFF));
        enter.write(Access.Kind.POKE, Expr.of(sp + 1), Expr.of(RETURN >> 8));
        ImmutableList<Trial.Stage> stages =
                Lists.immutable.of(new Trial.Compute(enter.build()), new Trial.Call(CODE, true));
        ImmutableList<Variable> results = cpu.registers().newWith(Register.SP).collect(Register::variable);
        return new Trial(
                cpu,
                memory.build(),
                IntObjectMaps.immutable.empty(),
                stages,
                RETURN,
                20_000,
                PlainMonitors.ALL,
                results);
    }
}
