package org.z80check.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.program.Program;
import org.z80check.optimizer.referee.DiffReferee;
import org.z80check.optimizer.result.Offer;
import org.z80check.optimizer.result.Optimization;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.text.Rendition;
import org.z80check.toolchain.ProgramLoader;

/** Whatever is offered for a random routine must do as the original does for every input, on the bare interpreter. */
@Tag("slow")
class RandomVariantsTest {
    private static final int ROUTINES = Integer.getInteger("z80check.variants", 8);
    private static final List<String> BYTES = List.of("a", "a", "b", "c", "d", "e");
    private static final List<String> SUMS =
            List.of("add a,", "adc a,", "sub ", "sbc a,", "and ", "or ", "xor ", "cp ");
    private static final int VARIABLE = 0xC000;

    static LongStream seeds() {
        return LongStream.range(0, ROUTINES);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aVariantAgreesOnEveryInput(long seed) {
        Cpu cpu = seed % 2 == 0 ? Cpu.Z80 : Cpu.SM83;
        Random random = new Random(seed);
        // The caller reads A, L and the carry. The routine's inputs are A and C.
        String source =
                (" org $200|start:| call routine| ld ($C010),a| sbc a,a| ld ($C011),a| ld a,l| ld ($C012),a| xor a| ld bc,0| ld de,0| ld hl,0| jp start"
                                + "|routine:| ld b,a| ld d,c| ld e,3| ld l,a| ld h,0| ld (total),a| cp c"
                                + block(random, 2) + "| ret| org $C000|total: ds 1|")
                        .replace('|', '\n');
        Program original = ProgramLoader.assemble("random.asm", source, cpu);
        Effort effort =
                new Effort(Stop.onRequest(), seed, OptionalLong.of(1_500_000), Optional.empty(), 1, headway -> {});
        Function<Rendition, Program> assembler =
                text -> ProgramLoader.assemble("random.asm", ((Rendition.Edit) text).text(), cpu);
        Optimizer.Request request = new Optimizer.Request(
                "routine", Optional.empty(), Goal.SPEED, false, OptionalInt.empty(), effort.stop(), best -> {});

        Optimization result = new Optimizer(
                        new DiffReferee(original, Optional.of("routine"), false, assembler, effort), request, effort)
                .run(() -> Optional.of(Duration.ZERO))
                .orElseThrow();

        assertThat(result.offers()).as(result.reason() + source).isNotEmpty();
        List<Outcome> before = outcomes(original, effort);
        for (Offer offer : result.offers()) {
            List<Outcome> after = outcomes(assembler.apply(offer.text()), effort);
            String text = ((Rendition.Edit) offer.text()).text();
            assertThat(IntStream.range(0, before.size())
                            .filter(input -> !before.get(input)
                                    .results()
                                    .equals(after.get(input).results()))
                            .limit(3))
                    .as(source + text)
                    .isEmpty();
            assertThat(after.stream().mapToLong(Outcome::cycles).max().orElseThrow())
                    .as(text)
                    .isLessThanOrEqualTo(offer.expense().worst());
        }
    }

    private record Outcome(List<Integer> results, long cycles) {}

    private static List<Outcome> outcomes(Program program, Effort effort) {
        Build build = new Build(program);
        int entry = build.routine("routine");
        Testbed testbed = new Testbed(
                build,
                entry,
                Backstage.of(Lists.immutable.of(Atlas.from(build, entry, effort)), new BitSet()),
                at -> at >= VARIABLE);
        return IntStream.range(0, 0x10000)
                .mapToObj(input -> {
                    Ending ending = testbed.run(
                            key -> key == Garbage.key(Register.A)
                                    ? input & 0xFF
                                    : key == Garbage.key(Register.C) ? input >> 8 : Garbage.value(input + 1, key),
                            100_000,
                            Observer.NONE);
                    return new Outcome(
                            List.of(
                                    ending.ordinal(),
                                    testbed.register(Register.A),
                                    testbed.register(Register.L),
                                    testbed.register(Register.CARRY),
                                    testbed.register(Register.SP),
                                    testbed.machine().load(VARIABLE)),
                            testbed.machine().cycles());
                })
                .toList();
    }

    private static String block(Random random, int depth) {
        StringBuilder lines = new StringBuilder();
        for (int i = 2 + random.nextInt(3); i > 0; i--) {
            String label = "l" + random.nextInt(1 << 30);
            String value = random.nextBoolean()
                    ? pick(BYTES, random)
                    : Integer.toString(random.nextInt(random.nextBoolean() ? 3 : 256));
            lines.append(
                    switch (random.nextInt(depth > 0 ? 12 : 8)) {
                        case 0, 1, 2 -> "| " + pick(SUMS, random) + value;
                        case 3 -> "| ld " + pick(BYTES, random) + "," + value;
                        case 4 ->
                            "| " + pick(List.of("inc ", "dec ", "srl ", "rl ", "sla "), random) + pick(BYTES, random);
                        case 5 -> pick(List.of("| ld (total),a", "| ld a,(total)"), random);
                        case 6 -> pick(List.of("| add hl,de", "| add hl,hl", "| ld l,a", "| inc hl"), random);
                        case 7 -> pick(List.of("| rra", "| rlca", "| cpl", "| ccf"), random);
                        case 8, 9 ->
                            "| jp " + pick(List.of("z", "nz", "c", "nc"), random) + "," + label
                                    + block(random, depth - 1) + "|" + label + ":";
                        case 10 -> "| push de" + block(random, depth - 1) + "| pop de";
                        default ->
                            "| ld b," + (2 + random.nextInt(3)) + "|" + label + ":| push bc" + block(random, 0)
                                    + "| pop bc| dec b| jp nz," + label;
                    });
        }
        return lines.toString();
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
