package org.z80check.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Observer;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.RandomEngine;
import org.z80check.fuzz.Sampler;
import org.z80check.fuzz.lanes.RandomLanes;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.Formulas;
import org.z80check.proof.Proof;
import org.z80check.proof.Prover;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.symbolic.Explorer;
import org.z80check.proof.symbolic.Unknowns;
import org.z80check.proof.terms.Valuation;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.language.Catalogue;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.toolchain.ProgramLoader;
import org.z80check.workflow.job.Job;

/** Changes one instruction of a right routine, and holds fuzzing, proof and the interpreter against one another. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class SoundnessTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("z80check.root"), "examples");
    private static final int MUTANTS_PER_ROUTINE = 130;
    private static final int CASES = 3000;
    private static final int SPOT_CHECKS = 6;
    private static final String[] REPLACEMENTS =
            ("nop;inc a;dec a;cpl;scf;ccf;daa;rla;rrca;xor a;or a;and l;inc l;dec h;inc hl;dec b;ld b,a;ld a,h;ld l,a;ld d,h;"
                            + "add a,a;adc a,(hl);sbc a,a;sub (hl);cp 1;cp (hl);ld (hl),a;inc (hl);ld a,(de);ld (bc),a;add hl,hl;add hl,de;push hl;pop bc;pop af;inc sp;"
                            + "ret;ret c;ret nz;jp (hl);halt;di;ei;rst 8;srl a;bit 7,a;res 0,l;set 1,(hl);ld a,255;ld h,0;ld sp,hl")
                    .split(";");

    @ParameterizedTest
    @CsvSource({
        "collision/saturating.asm,,Z80",
        "collision/lazy.asm,,SM83",
        "arithmetic/multiply.asm,arithmetic/multiply.contract,SM83",
        "arithmetic/divide.asm,arithmetic/divide.contract,Z80"
    })
    void noMutantThatFailsIsProved(String file, String contractFile, Cpu cpu) throws IOException {
        String written = contractFile == null
                ? Catalogue.text(Job.DEFAULT_CONTRACT)
                : Files.readString(EXAMPLES.resolve(contractFile));
        // The promises leave four layouts, and the narrower dividend lets enumeration finish.
        Contract loaded = ContractLoader.parse(
                "mutants",
                written.replace("dividend: u16", "dividend: u16(250..265)") + "\nlayout one-page\nlayout packed",
                ContractRequest.of(""));
        Contract contract =
                loaded.withLimits(new Limits(2000, OptionalLong.empty(), OptionalInt.empty(), OptionalInt.empty()));
        List<String> lines = Files.readAllLines(EXAMPLES.resolve(file));
        Random random = new Random(file.hashCode());
        Set<List<String>> tried = new HashSet<>();
        int refuted = 0;
        int fuzzed = 0;
        int inLanes = 0;
        while (tried.size() < MUTANTS_PER_ROUTINE) {
            List<String> mutant = mutate(lines, random);
            if (!mutant.equals(lines) && tried.add(mutant)) {
                String text = String.join("\n", mutant);
                Binding binding = new Binding(contract, ProgramLoader.assemble("mutant.asm", text, cpu));
                Sampler sampler = new Sampler(new Rig(binding.problem()), Optional::empty, () -> false);
                Tally cases = fuzz(sampler);
                Tally solved = new Tally();
                Proof proof = Prover.prove(
                        sampler.rig(),
                        solved,
                        new Prover.Plan(Budget.AFTER_A_FAILURE, 1, Stop.onRequest(), false, () -> {}));
                assertThat(proof.grounds()).as(text).doesNotContain("did not reproduce");
                if (proof.complete()) {
                    cases.failures()
                            .all()
                            .each(failure -> assertThat(solved.failures().isNew(failure.rule(), failure.boundaries()))
                                    .as("%s in%n%s", failure, text)
                                    .isFalse());
                }
                fuzzed += cases.failures().isEmpty() ? 0 : 1;
                refuted += cases.failures().isEmpty() || solved.failures().isEmpty() ? 0 : 1;
                compareSingleCases(sampler, text);
                inLanes += failsAlikeInLanes(sampler, proof.complete() ? Optional.of(solved) : Optional.empty(), text)
                        ? 1
                        : 0;
            }
        }
        assertThat(inLanes).isGreaterThan(MUTANTS_PER_ROUTINE / 2);
        assertThat(fuzzed).isGreaterThan(MUTANTS_PER_ROUTINE / 2);
        assertThat(refuted).isGreaterThan(fuzzed * 9 / 10);
    }

    private static List<String> mutate(List<String> lines, Random random) {
        List<String> mutant = new ArrayList<>(lines);
        int at = random.nextInt(lines.size());
        String line = lines.get(at);
        if (line.matches("\\s+j[rp] n?[cz],.*") && random.nextBoolean()) {
            mutant.set(
                    at,
                    line.replaceFirst(
                            "n?[cz],", List.of("c,", "nc,", "z,", "nz,", "").get(random.nextInt(5))));
        } else if (line.matches("\\s+\\w.*")) {
            mutant.set(at, "    " + REPLACEMENTS[random.nextInt(REPLACEMENTS.length)]);
        }
        return mutant;
    }

    private static Tally fuzz(Sampler sampler) {
        Tally tally = new Tally();
        RandomEngine engine = new RandomEngine(sampler, Pace.of(sampler), 1, CASES);
        new Batches(sampler::newRunner, 1, Stop.onRequest(), tally, () -> {}).run(engine.batches(), engine);
        return tally;
    }

    /** Lanes check themselves against the machine, and find nothing that a complete proof has not. It says whether they ran. */
    private static boolean failsAlikeInLanes(Sampler sampler, Optional<Tally> solved, String text) {
        Tally tally = new Tally();
        Optional<RandomLanes> lanes =
                RandomLanes.of(sampler, Pace.of(sampler), new Formulas(Stop.onRequest()), 1, 20 * CASES);
        lanes.ifPresent(work ->
                new Batches(sampler::newRunner, 1, Stop.onRequest(), tally, () -> {}).run(work.batches(), work));
        solved.ifPresent(all -> assertThat(tally.failures().all().castToList())
                .as(text)
                .noneMatch(failure -> all.failures().isNew(failure.rule(), failure.boundaries())));
        return lanes.isPresent();
    }

    /** For any one case, the symbolic conditions must name just the rules that the interpreter sees broken. */
    private static void compareSingleCases(Sampler sampler, String text) {
        Problem problem = sampler.problem();
        Unknowns unknowns = new Unknowns();
        try (Decider decider = new Decider(Budget.AFTER_A_FAILURE, 1, Stop.onRequest())) {
            Exploration all = new Explorer(unknowns, decider, Stop.onRequest())
                    .explore(problem.usual(), Map.of(), 5000, values -> true);
            Runner runner = sampler.newRunner();
            // A value that was taken to be any has no place in a single case.
            boolean isExact = all.gap().isEmpty() && all.looseness().isEmpty();
            for (int seed = 1; seed <= SPOT_CHECKS && isExact; seed++) {
                sampler.draw(runner, new Dice(seed, 0), false);
                Map<Variable, Long> inputs = problem.inputs()
                        .toMap(
                                InputField::entry,
                                field -> runner.slots()[field.entry().slot()]);
                Valuation values = new Valuation(inputs, seed);
                Outcome outcome = runner.observe(unknowns.toCase(problem, problem.usual(), values), Observer.NONE, null)
                        .orElseThrow();
                assertThat(all.violations().keySet().stream()
                                .filter(rule -> values.meets(all.violations().get(rule))))
                        .as(text)
                        .containsExactlyInAnyOrderElementsOf(outcome.broken());
            }
        }
    }
}
