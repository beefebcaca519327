package org.z80check.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.Selector;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how to read a routine, and what to hold it to. */
final class RoutineOptions {
    @Option(
            names = "--contract",
            paramLabel = "NAME|FILE",
            description = "A built-in contract or a file. Default, if one is needed: collision.")
    private @Nullable String contract;

    @Option(names = "--entry", paramLabel = "LABEL|ADDRESS", description = "Where the routine starts.")
    private @Nullable String entry;

    @Option(names = "--set", paramLabel = "OPTION=VALUE", description = "Chooses one of the contract's options.")
    private List<String> settings = new ArrayList<>();

    @Option(names = "--require", paramLabel = "EXPR", description = "Tries only inputs that meet this condition.")
    private List<String> requirements = new ArrayList<>();

    @Option(
            names = "--place",
            paramLabel = "NAME=PLACE",
            description = "Moves a variable to a label, address or register.")
    private List<String> places = new ArrayList<>();

    @Option(names = "--one-page", description = "Promises that no block of data crosses a 256-byte page.")
    private boolean onePage;

    @Option(names = "--packed", description = "Promises that variables are in order, with no gaps.")
    private boolean packed;

    @Mixin
    private final ProgramOptions program = new ProgramOptions();

    /** Whether the flags say which routine of a file is meant, or what to hold it to. */
    boolean namesContract() {
        return contract != null || entry != null;
    }

    /** Whether the flags name a contract, or change one. */
    boolean speaksOfContract() {
        return contract != null
                || onePage
                || packed
                || !settings.isEmpty()
                || !requirements.isEmpty()
                || !places.isEmpty();
    }

    Optional<String> entry() {
        return Optional.ofNullable(entry);
    }

    /** With only the flags that say how to read a file. */
    Job reading(Job base) {
        return program.over(base);
    }

    Job job(Path file) {
        return over(Job.of(file));
    }

    Selector selector(Console console) {
        return new Selector(this::over, build -> build.run(console.stop(), console::error));
    }

    /** The flags win over what a project file says. */
    private Job over(Job base) {
        return program.over(base.with(base.name(), over(base.contract())));
    }

    private ContractRequest over(ContractRequest base) {
        return new ContractRequest(
                Objects.requireNonNullElse(contract, base.contract()),
                base.settings().newWithAll(settings),
                base.requirements().newWithAll(requirements),
                base.places().newWithAll(places),
                Optional.ofNullable(entry).or(base::entry),
                onePage || base.onePage(),
                packed || base.packed(),
                base.modelOptional());
    }
}
