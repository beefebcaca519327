package org.z80check.spec;

import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.isa.Cpu;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.Layout;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.diagnosis.Diagnosis;
import org.z80check.spec.diagnosis.Overruns;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.spec.result.Finding;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.Runner;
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
        Runner runner = new Runner(binding);
        return LongStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> runner.run(given(seed, inputs)).orElseThrow())
                .flatMap(outcome -> outcome.broken().stream())
                .map(check -> check.kind().label())
                .distinct()
                .sorted()
                .collect(Collectors.joining(" "));
    }

    public ImmutableList<Finding> findings(long... inputs) {
        Runner runner = new Runner(binding);
        Case given = given(1, inputs);
        runner.run(given).orElseThrow();
        return Overruns.faults(runner).collect(check -> new Diagnosis(runner, given, check).finding());
    }

    private static Case given(long seed, long... inputs) {
        return new Case(Layout.USUAL.key(), LongLists.immutable.of(inputs), seed, IntIntMaps.immutable.empty());
    }
}
