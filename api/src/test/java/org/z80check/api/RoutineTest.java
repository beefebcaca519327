package org.z80check.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutineTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("z80check.root"), "examples/collision");

    @TempDir
    Path folder;

    private Routine example(String name) {
        return Routine.of(EXAMPLES.resolve(name))
                .corpus(folder.resolve("archive"))
                .cases(3_000);
    }

    /** It counts the bits of B, which the contract leaves to a model. */
    private Routine count(int passes) throws IOException {
        Path contract = Files.writeString(folder.resolve("count.contract"), """
                contract count
                entry count
                input x: u8 in b
                output bits: u8 in a
                output odd: bool in flag.c
                clobbers f, bc
                """);
        Path source = Files.writeString(
                folder.resolve("count.asm"),
                "count: xor a\n ld c," + passes
                        + "\nnext: srl b\n adc a,0\n dec c\n jr nz,next\n ld b,a\n srl b\n ret\n");
        return Routine.of(source)
                .contract(contract.toString())
                .corpus(folder.resolve("archive"))
                .cases(50_000);
    }

    private static Routine modelled(Routine routine) {
        return routine.model("bits", in -> Long.bitCount(in.get("x")))
                .model("odd", in -> 255L * (Long.bitCount(in.get("x")) % 2));
    }

    @Test
    void checksStoresAndReplays() {
        Routine draft = example("first-draft.asm").onePage();
        Report report = draft.check();
        assertThat(report.verdict()).isEqualTo(Report.Verdict.FAILED);
        assertThat(report.faults())
                .map(Fault::boundaries)
                .containsExactly(List.of("touching-edges"), List.of("screen-edge-overflow"));
        assertThat(report.toJson()).contains("\"failed\"");
        assertThat(draft.call(report.faults().get(0).inputs()).faults()).hasSize(1);
        assertThat(example("saturating.asm").cpu("sm83").replay().cases()).isEqualTo(2);
        assertThat(draft.set("edges", "exclusive")
                        .set("overflow", "excluded")
                        .prove(Duration.ofMinutes(5))
                        .verdict())
                .isEqualTo(Report.Verdict.PROVED);
    }

    @Test
    void callsWithNamedInputs() {
        Routine right = example("saturating.asm");
        Inputs touching = right.inputs().with("p1.x", 8).with("d", 0x12).with("e", 0x34);
        Call call = right.call(touching);
        assertThat(List.of(call.get("hit"), call.get("rd1.x"), call.inputs().get("widths[0]")))
                .containsExactly(1L, 16L, 8L);
        assertThat(call.register("DE")).isEqualTo(0x1234);
        assertThat(call.faults()).isEmpty();
        assertThat(example("first-draft.asm").call(touching).toString())
                .contains("p1.x=8", "wrong-result on touching-edges", "first-draft.asm:");
    }

    @Test
    void callsARoutineThatHasNoModel() throws IOException {
        Routine count = count(8);
        Call call = count.call(count.inputs().with("x", 0b1011));
        assertThat(List.of(call.get("bits"), call.get("odd"))).containsExactly(3L, 1L);
        // XOR and LD, eight passes of SRL, ADC, DEC and JR, of which the last falls through, then LD, SRL and RET.
        assertThat(call.cycles()).isEqualTo(4 + 7 + 8 * (8 + 7 + 4 + 12) - 5 + 4 + 8 + 10);
        assertThatThrownBy(count::check)
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContaining("`bits`");
        assertThatThrownBy(count.model("bits", in -> 0)::check).hasMessageContaining("`odd`");
    }

    @Test
    void aJavaModelPassesButIsNeverProved() throws IOException {
        Report report = modelled(count(8)).check();
        assertThat(report.verdict()).isEqualTo(Report.Verdict.PASSED);
        assertThat(report.toString()).contains("written in Java");
        assertThat(modelled(count(8)).prove(Duration.ofMinutes(1)).verdict()).isEqualTo(Report.Verdict.UNKNOWN);
    }

    @Test
    void aJavaModelFindsAndShrinksAFault() throws IOException {
        assertThat(modelled(count(7)).check().faults())
                .hasSize(2)
                .allSatisfy(fault -> assertThat(fault.inputs().get("x")).isEqualTo(128));
    }

    @Test
    void aJavaModelTakesThePlaceOfTheContractsOwn() {
        Routine never = example("saturating.asm").model("hit", in -> 0);
        assertThat(never.call(never.inputs()).faults())
                .singleElement()
                .satisfies(fault -> assertThat(fault.message()).contains("= 0, got 1"));
    }

    @Test
    void aFaultInTheModelIsNotBlamedOnTheRoutine() throws IOException {
        Routine count = modelled(count(8));
        assertThatThrownBy(count.model("bits", in -> 256)::check)
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContaining("gives 256");
        assertThatThrownBy(count.model("bits", in -> 1 / (in.get("x") / 256))::check)
                .hasMessageContaining("when x=")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void badInputIsAlwaysThePublicException() {
        Routine right = example("saturating.asm");
        for (Runnable misuse : List.<Runnable>of(
                example("absent.asm")::check,
                right::replay,
                right.set("edges", "round")::inputs,
                right.model("hti", in -> 0)::inputs,
                () -> right.cpu("6502"),
                () -> right.inputs().with("p1.x", 256),
                () -> right.inputs().get("p3.x"),
                () -> right.inputs(folder.resolve("absent.json")),
                () -> right.require("p1.x > 0").call(right.inputs()),
                () -> right.call(right.inputs()).register("r9"),
                () -> Routine.inProject(folder.resolve("z80check.toml")))) {
            assertThatThrownBy(misuse::run).isInstanceOf(UnusableInputException.class);
        }
    }
}
