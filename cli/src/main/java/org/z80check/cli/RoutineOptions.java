package org.z80check.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.Selector;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how to read a routine, and what to hold it to. */
final class RoutineOptions {
    @Mixin
    private ContractOptions contract = new ContractOptions();

    @Option(
            names = "--cpu",
            paramLabel = "z80|sm83",
            description = "Default: what the contract or the file shows, or else z80.")
    private @Nullable Cpu cpu;

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description = "wla, rgbds, sjasmplus, pasmo, sdas, z88dk or spasm. Default: what the source shows.")
    private @Nullable String dialect;

    @Option(
            names = "--symbols",
            paramLabel = "FILE",
            description = "An image's symbol file. Default: the one beside it.")
    private @Nullable Path symbols;

    @Option(
            names = "--origin",
            paramLabel = "ADDRESS",
            converter = Converters.ToAddress.class,
            description = "Where a raw binary is loaded.")
    private @Nullable Integer origin;

    /** Whether the flags say which routine of a file is meant, or what to hold it to. */
    boolean namesContract() {
        return contract.namesContract();
    }

    Job job(Path file) {
        return over(Job.of(file));
    }

    Selector selector(Console console) {
        return new Selector(this::over, build -> build.run(console.stop(), console::error));
    }

    /** The flags win over what a project file says. */
    private Job over(Job base) {
        return new Job(
                base.name(),
                base.file(),
                contract.over(base.contract()),
                Optional.ofNullable(cpu).or(base::cpu),
                Optional.ofNullable(dialect).or(base::dialect),
                Optional.ofNullable(symbols).or(base::symbols),
                origin == null ? base.origin() : OptionalInt.of(origin));
    }
}
