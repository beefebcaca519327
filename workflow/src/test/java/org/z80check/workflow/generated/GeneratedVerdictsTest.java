package org.z80check.workflow.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.z80check.base.Stop;
import org.z80check.emulator.machine.Garbage;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.result.Verdict;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;
import org.z80check.toolchain.ProgramLoader;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.compare.Variants;
import org.z80check.workflow.generated.Puzzle.Part;
import org.z80check.workflow.generated.Puzzle.Region;
import org.z80check.workflow.generated.Puzzle.Use;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;

/** Verdicts on generated contracts and routines, against the {@link Referee}'s run of every input. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class GeneratedVerdictsTest {
    /** {@code -Dz80check.generated=10000} makes a long hunt of it. */
    private static final int PUZZLES = Integer.getInteger("z80check.generated", 100);

    /** Garbage is sampled. A fault that needs particular garbage may take the larger number to show. */
    private static final int[] GARBAGE_PER_INPUT = {8, 4_000};

    private static final Settings SETTINGS = new Settings(
            Optional.empty(),
            1,
            OptionalLong.of(200),
            Optional.empty(),
            1,
            Optional.empty(),
            Stop.onRequest(),
            progress -> {});

    @Test
    void theProverFindsJustTheKindsOfFaultThatEnumerationDoes() {
        MutableBag<String> seen = Bags.mutable.empty();
        for (int seed = 0; seed < PUZZLES; seed++) {
            Random random = new Random(Garbage.mix(seed));
            Puzzle puzzle = Puzzle.random(random);
            String source = Attempt.source(puzzle, random);
            Binding binding = bind(puzzle, true, source);
            Result result = Workflows.prove(job("routine"), binding, SETTINGS);
            Set<FindingKind> found =
                    result.findings().collect(finding -> finding.rule().kind()).toSet();
            Referee referee = new Referee(puzzle, binding.program());
            Set<FindingKind> faults = EnumSet.noneOf(FindingKind.class);
            enumerate(
                    puzzle,
                    (inputs, garbage) ->
                            faults.addAll(referee.run(inputs, garbage).faults()),
                    () -> faults.containsAll(found));
            String story = "seed " + seed + "\n" + puzzle.text(true) + "\n" + source;
            assertThat(found).as(story).isEqualTo(faults);
            assertThat(result.verdict()).as(story).isEqualTo(faults.isEmpty() ? Verdict.PROVED : Verdict.FAILED);
            seen.withAll(faults.stream().map(FindingKind::label).toList())
                    .add(result.verdict().label());
        }
        System.out.println("prove: " + seen.toStringOfItemToCount());
        assertThat(seen)
                .contains(
                        "proved",
                        "wrong-result",
                        "clobbered-register",
                        "clobbered-memory",
                        "stray-write",
                        "over-budget");
    }

    @Test
    void variantsAgreeJustWhenEnumerationFindsThatTheyDo() {
        MutableBag<Verdict> seen = Bags.mutable.empty();
        for (int seed = 0; seed < PUZZLES; seed++) {
            Random random = new Random(Garbage.mix(~seed));
            Puzzle limited = Puzzle.random(random);
            Puzzle puzzle = new Puzzle(
                    limited.cpu(),
                    limited.parts(),
                    limited.sums(),
                    limited.setup(),
                    OptionalInt.empty(),
                    limited.bound());
            boolean withModel = random.nextBoolean();
            Map<String, String> sources =
                    new TreeMap<>(Map.of("one", Attempt.source(puzzle, random), "two", Attempt.source(puzzle, random)));
            Comparison comparison = Variants.compare(
                    Lists.immutable.of(job("one"), job("two")),
                    job -> bind(puzzle, withModel, sources.get(job.name())),
                    SETTINGS,
                    Workflows::check);
            Verdict verdict = comparison.agreements().getOnly().verdict();
            ImmutableList<Referee> referees = comparison
                    .results()
                    .collect(result -> new Referee(puzzle, result.problem().program()));
            Set<Verdict> shown = EnumSet.of(Verdict.PROVED);
            enumerate(
                    puzzle,
                    (inputs, garbage) -> shown.add(agreement(
                            referees.get(0).run(inputs, garbage),
                            referees.get(1).run(inputs, garbage),
                            withModel)),
                    () -> verdict == Verdict.PROVED || shown.size() > 1);
            Set<Verdict> allowed = shown.contains(Verdict.UNKNOWN)
                    ? Set.of(Verdict.UNKNOWN, Verdict.FAILED)
                    : Set.of(shown.contains(Verdict.FAILED) ? Verdict.FAILED : Verdict.PROVED);
            assertThat(verdict)
                    .as("seed " + seed + "\n" + puzzle.text(withModel) + "\n" + sources)
                    .isIn(allowed);
            seen.add(verdict);
        }
        System.out.println("compare: " + seen.toStringOfItemToCount());
        assertThat(seen).contains(Verdict.PROVED, Verdict.FAILED);
    }

    /** What one case shows. Where both routines have side effects of one kind, those may or may not be the same. */
    private static Verdict agreement(Referee.Run one, Referee.Run two, boolean withModel) {
        Stream.of(one, two).forEach(run -> run.faults().remove(FindingKind.WRONG_RESULT));
        if (!Collections.disjoint(one.faults(), two.faults())) {
            return Verdict.UNKNOWN;
        }
        boolean sameResults = one.after().keySet().stream()
                .filter(part -> part.use() == Use.OUTPUT || (!withModel && isUpdatedInPlace(part)))
                .allMatch(part -> one.after().get(part).equals(two.after().get(part)));
        return sameResults && one.faults().equals(two.faults()) ? Verdict.PROVED : Verdict.FAILED;
    }

    private static boolean isUpdatedInPlace(Part part) {
        return part.use() == Use.CLOBBERED_INPUT
                && (part.cell().region == Region.MEMORY || part.cell().region == Region.RECORD);
    }

    private static void enumerate(Puzzle puzzle, ObjLongConsumer<Map<Part, Integer>> run, BooleanSupplier enough) {
        long garbage = 0;
        for (int samples : GARBAGE_PER_INPUT) {
            List<Map<Part, Integer>> all = Referee.inputs(puzzle);
            for (int i = 0; i < Math.max(samples * all.size(), 256); i++) {
                run.accept(all.get(i % all.size()), ++garbage);
            }
            if (enough.getAsBoolean()) {
                return;
            }
        }
    }

    private static Binding bind(Puzzle puzzle, boolean withModel, String source) {
        Contract contract = ContractLoader.parse(
                "puzzle.contract",
                puzzle.text(withModel),
                ContractRequest.of("").withModelOptional());
        return new Binding(contract, ProgramLoader.assemble("puzzle.asm", source, puzzle.cpu()));
    }

    private static Job job(String name) {
        return Job.of(Path.of(name), ContractRequest.of("puzzle.contract"));
    }
}
