package org.z80check.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.junit.jupiter.api.Test;
import org.z80check.emulator.RandomExpressions.Sample;
import org.z80check.emulator.compile.Footprint;
import org.z80check.emulator.compile.TrialCompiler;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitors;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;

class ExpressionsTest {
    private static final MemoryMap MEMORY = new MemoryMap.Builder().build();

    @Property(tries = 1500, seed = "7")
    void simplifyingKeepsValuesAndRanges(@ForAll long seed) {
        check(new RandomExpressions(seed, 60));
    }

    @Test
    void aBlockTooLargeForOneMethodIsSplit() {
        check(new RandomExpressions(1, 6000));
    }

    @Test
    void arithmeticThatCouldOverflowIsRefused() {
        Expr wide = Variable.free("wide", 0, 0xFFFFFFFFL);
        assertThatThrownBy(() -> wide.mul(wide)).isInstanceOf(Range.Overflow.class);
        assertThatThrownBy(() -> wide.shl(40)).isInstanceOf(Range.Overflow.class);
    }

    private static void check(RandomExpressions random) {
        List<Sample> samples = random.samples();
        int first = random.inputs().size();
        Substitution known = new Substitution();
        random.inputs().forEach(input -> known.replace(input.expr(), Expr.of(input.value())));
        BlockBuilder builder = new BlockBuilder();
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            assertThat(sample.expr().range().contains(Expr.of(sample.value()).range()))
                    .as("range of %s", sample)
                    .isTrue();
            assertThat(known.apply(sample.expr())).isEqualTo(Expr.of(sample.value()));
            builder.set(Variable.inSlot("result" + i, first + i, -Range.LIMIT, Range.LIMIT), sample.expr());
        }
        Block block = builder.build();
        Trial trial = new Trial(
                Cpu.Z80,
                MEMORY,
                IntObjectMaps.immutable.empty(),
                Lists.immutable.of(new Trial.Compute(block)),
                0,
                0,
                Monitors.NONE,
                block.assignments().collect(Assignment::target));
        List<Consumer<Machine>> backEnds = List.of(
                machine -> new Interpreter(trial, machine, Observer.NONE).run(),
                TrialCompiler.compile(trial, new Footprint()).orElseThrow()::run);
        for (Consumer<Machine> backEnd : backEnds) {
            Machine machine = new Machine(MEMORY, first + samples.size());
            Arrays.setAll(
                    machine.slots(),
                    slot -> slot < first ? random.inputs().get(slot).value() : 12345);
            backEnd.accept(machine);
            assertThat(Arrays.copyOfRange(machine.slots(), first, first + samples.size()))
                    .isEqualTo(samples.stream().mapToLong(Sample::value).toArray());
        }
    }
}
