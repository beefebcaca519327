package org.z80check.spec;

import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.isa.Cpu;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.toolchain.ProgramLoader;

/** A contract and a routine, each written with {@code ;;} between lines, and cases run on the interpreter. */
public record Bench(Binding binding) {
    /** Enough that a fault which needs one bit of garbage shows. */
    private static final int SEEDS = 32;

    public static Bench of(String contract, String source) {
        String text = Stream.of(("go:" + source).replaceFirst(":", ":;;").split(";;"))
                .map(line -> line.contains(":") ? line : " " + line)
                .collect(Collectors.joining("\n"));
        Contract loaded = ContractLoader.parse(
                "t.contract",
                ("contract t;;entry go;;" + contract).replace(";;", "\n"),
                ContractRequest.of("").withModelOptional());
        return new Bench(new Binding(
                loaded,
                ProgramLoader.assemble("t.asm", text, loaded.convention().cpu().orElse(Cpu.Z80))));
    }

    /** The kinds of rule that some inputs break, under any of several sets of garbage. */
    public String kinds(long... inputs) {
        Runner runner = new Rig(binding.problem()).runner();
        return LongStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> runner.run(given(seed, inputs)).orElseThrow())
                .flatMap(outcome -> outcome.broken().stream())
                .map(rule -> rule.kind().label())
                .distinct()
                .sorted()
                .collect(Collectors.joining(" "));
    }

    public ImmutableList<Finding> findings(long... inputs) {
        Runner runner = new Rig(binding.problem()).runner();
        Case given = given(1, inputs);
        return Diagnosis.of(runner, given);
    }

    private static Case given(long seed, long... inputs) {
        return new Case(Layout.USUAL.key(), LongLists.immutable.of(inputs), seed, Case.NO_PINS);
    }
}
