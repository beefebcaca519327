package org.z80check.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Test;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.trace.Trace;
import org.z80check.spec.binding.Binding;

class TraceTest {
    private static final String COUNTER = """
            contract counter
            entry start
            input n: u8 in b
            scratch spare: u8 at spare
            output answer: u8 in a
            clobbers f, b, c, hl
            expect answer = n
            """;

    private static final Binding LOOP =
            Samples.bind("loop.asm", "start:\n xor a\nagain:\n inc a\n djnz again\n ret\n", COUNTER);

    private static final Binding NESTED = Samples.bind("nested.asm", """
            start:
                ld a,b
            outer:
                ld c,50
            inner:
                dec c
                jr nz,inner
                djnz outer
                ret
            """, COUNTER);

    private static Trace trace(Binding binding, long n, long mark, int most) {
        return Trace.of(
                        new Rig(binding.problem()).runner(),
                        Samples.given(n),
                        LongLists.immutable.of(mark),
                        new Trace.Length(20, most))
                .orElseThrow();
    }

    private static String render(Binding binding, boolean unfolded, Case given) {
        return new TraceReport(new Style(false), unfolded)
                .render(Samples.traced(Samples.result(binding, given), given));
    }

    @Test
    void showsChangesAccessesCyclesAndTheOffendingStep() {
        assertThat(render(Samples.boxes("boxes.asm", ""), false, Samples.given(0, 0, 8, 0)))
                .containsPattern("1 +13 +boxes.asm:2 +ld a,\\(q_at\\) +A=8  reads q.x = 8\n")
                .containsPattern("4 +34 +boxes.asm:5 +sub b +A=248 c=1 n=1 h=1 s=1\n")
                .containsPattern("\n> +7 +60 +boxes.asm:8 +jr nc,miss +taken  <-- wrong result\n")
                .contains("It returns after 9 instructions and 74 T-states. On return: hit = 0");
    }

    @Test
    void showsAPairAsOneValueAndAWriteByName() {
        Binding binding = Samples.bind("a.asm", "start:\n ld hl,$1234\n ld a,b\n ld (spare),a\n ret\n", COUNTER);
        assertThat(render(binding, false, Samples.given(5)))
                .contains("HL=$1234\n", "writes spare = 5", "This case keeps the contract.");
    }

    @Test
    void aLongLoopKeepsItsFirstAndLastPassesUnlessUnfolded() {
        assertThat(render(LOOP, false, Samples.given(200)))
                .contains("A=1 ", "A=200", "loop passes")
                .doesNotContain("A=100")
                .satisfies(text -> assertThat(text.lines()).hasSizeLessThan(30));
        assertThat(render(LOOP, true, Samples.given(200))).contains("A=100").doesNotContain("folded");
    }

    @Test
    void aLoopThatNeverEndsStaysShort() {
        Binding binding = Samples.bind("a.asm", "start:\n jr start\n", COUNTER);
        assertThat(render(binding, false, Samples.given(0)))
                .contains("It is still running after 83,334 instructions", "<-- timeout");
        assertThat(trace(binding, 0, 0, 100).entries().size()).isLessThan(20);
    }

    @Property(tries = 60, seed = "1")
    void foldingLosesNoStepCycleOrChangeAndKeepsTheMark(
            @ForAll @IntRange(min = 1, max = 40) int n,
            @ForAll @IntRange(max = 4200) int anyMark,
            @ForAll @IntRange(min = 20, max = 80) int most) {
        long steps = 2 + n * 102L;
        long mark = anyMark % steps;
        Trace trace = trace(NESTED, n, mark, most);
        long next = 0;
        Map<Register, Integer> registers = new EnumMap<>(Register.class);
        trace.registers().each(change -> registers.put(change.register(), change.value()));
        for (Trace.Entry entry : trace.entries()) {
            assertThat(entry.index()).isEqualTo(next);
            next += entry instanceof Trace.Fold fold ? fold.steps() : 1;
            entry.changes().each(change -> registers.put(change.register(), change.value()));
        }
        ImmutableList<Trace.Step> shown = trace.entries().selectInstancesOf(Trace.Step.class);
        assertThat(next).isEqualTo(steps);
        assertThat(shown.size()).isLessThanOrEqualTo(most);
        assertThat(shown.anySatisfy(step -> step.index() == mark)).isTrue();
        assertThat(trace.entries().getLast().cycles()).isEqualTo(4 + n * (7 + 50 * 16 - 5 + 13L) - 5 + 10);
        assertThat(registers)
                .containsEntry(Register.A, n)
                .containsEntry(Register.B, 0)
                .containsEntry(Register.C, 0);
    }
}
