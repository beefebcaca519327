package org.z80check.proof.decide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.z80check.base.Stop;
import org.z80check.emulator.SingleStepVectors;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.lanes.Circuit;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

@Tag("slow")
class SolverVectorsTest {
    private static final int VECTORS_PER_OPCODE = 2;
    private static final int VECTORS_PER_OPCODE_IN_LANES = 25;

    /** One vector's instruction, over unknowns that only the solver knows the values of. */
    private static final class Symbolic implements Block.Effects {
        private final List<Expr> given = new ArrayList<>();
        private final Map<Variable, Long> values = new HashMap<>();
        private final List<Expr> wanted = new ArrayList<>();
        private final Map<Variable, Expr> registers = new HashMap<>();
        private final Map<Integer, Expr> ram = new HashMap<>();
        private final SingleStepVectors.Vector vector;
        private Expr cycles = Expr.ZERO;

        Symbolic(SingleStepVectors.Vector vector) {
            this.vector = vector;
            vector.before().ram().forEach((address, value) -> ram.put(address, unknown(0xFF, value)));
            for (Register register : Register.values()) {
                registers.put(
                        register.variable(),
                        unknown(
                                register.variable().max(),
                                vector.before().registers().getOrDefault(register, 0)));
            }
        }

        Form step(Cpu cpu) {
            int pc = pinned(registers.get(Register.PC.variable()));
            Form form = cpu.decode(address -> vector.before().ram().getOrDefault(address, 0), pc);
            form.forEachOperandByte(
                    (register, offset) -> registers.put(register.variable(), ram.get((pc + offset) & 0xFFFF)));
            boolean taken = pinned(new Substitution(registers::get)
                            .apply(form.behaviour().condition()))
                    != 0;
            form.behaviour()
                    .arm(taken)
                    .block()
                    .apply(registers::get, this)
                    .each(each -> registers.put(each.target(), each.value()));
            cycles = cycles.add(registers.get(Register.TICKS.variable()));
            return form;
        }

        Expr agrees() {
            vector.after()
                    .registers()
                    .forEach((register, value) ->
                            wanted.add(registers.get(register.variable()).eq(value)));
            vector.after()
                    .ram()
                    .forEach((address, value) -> wanted.add(ram.get(address).eq(value)));
            return Expr.all(wanted).and(cycles.eq(vector.cycles()));
        }

        @Override
        public Expr read(Access.Kind kind, Expr address) {
            return kind == Access.Kind.IN ? unknown(0xFF, vector.ports().get(0)[1]) : ram.get(pinned(address));
        }

        @Override
        public void write(Access.Kind kind, Expr address, Expr value) {
            if (kind == Access.Kind.STORE) {
                ram.put(pinned(address), value);
            } else if (kind == Access.Kind.OUT) {
                wanted.add(address.eq(vector.ports().get(0)[0])
                        .and(value.eq(vector.ports().get(0)[1])));
            }
        }

        /** The solver must agree with each number that the test goes by. */
        private int pinned(Expr expr) {
            long value = new Valuation(values, 0).of(expr);
            wanted.add(expr.eq(value));
            return (int) value;
        }

        private Expr unknown(long max, long value) {
            Variable variable = Variable.free("u" + values.size(), 0, max);
            values.put(variable, value);
            given.add(variable.eq(value));
            return variable;
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"Z80", "SM83"})
    void theSolverReadsEveryOpcodeAsTheVectorsDo(Cpu cpu) throws IOException {
        List<Path> files = SingleStepVectors.files(cpu);
        try (Z3 z3 = new Z3(Stop.onRequest())) {
            for (Path file : files) {
                for (SingleStepVectors.Vector vector : SingleStepVectors.read(cpu, file, VECTORS_PER_OPCODE)) {
                    Symbolic run = run(cpu, vector);
                    // The inputs have one solution, so a solution with these results shows that they are the only ones.
                    assertThat(z3.solve(Expr.all(run.given).and(run.agrees()), Long.MAX_VALUE))
                            .as(vector.name())
                            .isInstanceOf(Answer.Example.class);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"Z80", "SM83"})
    void lanesReadEveryOpcodeAsTheVectorsDo(Cpu cpu) throws IOException {
        SingleStepVectors.files(cpu).parallelStream()
                .flatMap(file -> SingleStepVectors.read(cpu, file, VECTORS_PER_OPCODE_IN_LANES).stream())
                .forEach(vector -> {
                    Symbolic run = run(cpu, vector);
                    Expr agrees = run.agrees();
                    Map<Variable, Expr> inBits = new HashMap<>();
                    Map<Variable, Long> values = new HashMap<>(run.values);
                    run.values.forEach((variable, value) -> {
                        if (!Circuit.isPlain(variable)) {
                            Variable bits = Variable.free(
                                    "bits of " + variable, 0, variable.range().ones());
                            inBits.put(variable, bits);
                            values.put(bits, value);
                        }
                    });
                    Lanes lanes = new Lanes(new Circuit(List.of(agrees), inBits), Long.SIZE);
                    lanes.run((variable, bit, column) -> column[0] = values.get(variable) >> bit & 1);
                    assertThat(lanes.where(agrees).has(0)).as(vector.name()).isTrue();
                });
    }

    private static Symbolic run(Cpu cpu, SingleStepVectors.Vector vector) {
        Symbolic run = new Symbolic(vector);
        Form form = run.step(cpu);
        if (cpu == Cpu.Z80 && !form.canonical() && form.length() == 1) {
            run.step(cpu);
        }
        return run;
    }
}
