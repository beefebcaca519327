package org.z80check.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;
import org.z80check.api.Inputs;
import org.z80check.api.Routine;

class SupportTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("z80check.root"), "examples/collision");

    @TempDir
    Path folder;

    private Routine example(String name) {
        return Routine.of(EXAMPLES.resolve(name)).corpus(folder).cases(2_000);
    }

    /** How each test ends, by the start of its name. */
    private static List<String> run(Routine routine) {
        return RoutineTests.of(routine)
                .flatMap(node -> ((DynamicContainer) node).getChildren())
                .map(test -> {
                    Throwable thrown = catchThrowable(((DynamicTest) test).getExecutable()::execute);
                    return test.getDisplayName().split("[- .]")[0]
                            + (thrown == null
                                    ? " passes"
                                    : thrown instanceof TestAbortedException ? " is skipped" : " fails");
                })
                .toList();
    }

    @Test
    void makesATestOfEachStoredCaseAndOfTheRoutine() throws IOException {
        assertThat(run(example("first-draft.asm"))).containsExactly("keeps fails");
        assertThat(run(example("first-draft.asm")))
                .containsExactly("page fails", "screen fails", "touching fails", "keeps fails");
        Files.writeString(folder.resolve("collision/cut.json"), "{");
        assertThat(run(example("saturating.asm").set("overflow", "excluded")))
                .containsExactly("page passes", "screen is skipped", "touching passes", "cut fails", "keeps passes");
        assertThat(run(example("absent.asm"))).containsExactly("can fails");
    }

    @Test
    void edgeCasesLieOnEachBoundaryAndEveryCaseIsAdmitted() {
        JqwikSession.run("1", () -> {
            Arbitrary<Inputs> cases =
                    RoutineArbitraries.inputs(example("saturating.asm").require("p1.y == p2.y && id1 == id2"));
            List<Inputs> edges = cases.edgeCases().suppliers().stream()
                    .map(edge -> edge.get().value())
                    .toList();
            assertThat(edges).anyMatch(in -> gap(in) == 0).anyMatch(in -> gap(in) == 1);
            assertThat(Stream.concat(edges.stream(), cases.sampleStream().limit(500)))
                    .allMatch(in -> in.get("p1.y") == in.get("p2.y") && in.get("id1") == in.get("id2"));
        });
    }

    private static long gap(Inputs in) {
        return Math.abs(in.get("p1.x") - in.get("p2.x")) - in.get("widths[" + in.get("id1") + "]");
    }

    @Test
    void aFailingCaseShrinksAlongItsBoundary() {
        Routine draft = example("first-draft.asm").onePage().set("overflow", "excluded");
        Predicate<Shrinkable<Inputs>> fails =
                each -> !draft.call(each.value()).faults().isEmpty();
        JqwikSession.run("1", () -> {
            Shrinkable<Inputs> smallest = RoutineArbitraries.inputs(draft).generator(1000, true).stream(new Random(1))
                    .limit(5_000)
                    .filter(fails)
                    .findFirst()
                    .orElseThrow();
            for (Optional<Shrinkable<Inputs>> next = Optional.of(smallest);
                    next.isPresent();
                    next = smallest.shrink().filter(fails).findFirst()) {
                smallest = next.get();
            }
            assertThat(smallest.value().asMap().values()).allMatch(value -> value <= 8);
            assertThat(smallest.value().toString()).doesNotContain("layout", "garbage");
        });
    }

    @Test
    void anyBytesMakeAnAdmittedCase() {
        Routine routine = example("saturating.asm").require("p1.x + p2.x == 300");
        RoutineFuzzer fuzzer = RoutineFuzzer.of(routine);
        Random random = new Random(1);
        for (int length = 0; length < 200; length++) {
            byte[] data = new byte[length % 40];
            random.nextBytes(data);
            Inputs inputs = fuzzer.inputs(data);
            assertThat(inputs.get("p1.x") + inputs.get("p2.x")).isEqualTo(300);
            assertThat(fuzzer.inputs(data)).isEqualTo(inputs);
            RoutineAssertions.assertKeepsContract(routine, inputs);
        }
    }
}
