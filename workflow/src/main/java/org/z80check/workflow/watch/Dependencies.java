package org.z80check.workflow.watch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.z80check.base.InputException;
import org.z80check.base.UserFiles;
import org.z80check.corpus.Archive;
import org.z80check.emulator.program.Program;
import org.z80check.spec.language.ContractFiles;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.ProgramFiles;

/** The files that a routine's verdict depends on. One that is not there counts too, since it may come. */
public final class Dependencies {
    private Dependencies() {}

    /** Those of its program, of its contract, and the folder of its stored cases. */
    public static ImmutableSet<Path> of(Job job, Program program, Path corpus, String contractName) {
        return ofInputs(job, Optional.of(program)).newWith(shelf(corpus, contractName));
    }

    /** For a routine that could not be checked. It keeps the files that it read {@code before}, since reading may have ended early. */
    public static ImmutableSet<Path> ofUnusable(
            Job job, Optional<Program> program, InputException problem, SetIterable<Path> before) {
        return ofInputs(job, program)
                .newWithAll(ProgramFiles.named(List.of(problem.location().file())))
                .newWithAll(before.select(Files::isRegularFile));
    }

    public static Path shelf(Path corpus, String contractName) {
        return UserFiles.real(new Archive(corpus).folder(contractName));
    }

    private static ImmutableSet<Path> ofInputs(Job job, Optional<Program> program) {
        return ProgramFiles.of(job.file(), job.reading(), program)
                .newWithAll(ProgramFiles.named(ContractFiles.of(
                                job.contract().contract(), job.reading().companions())
                        .tried()));
    }
}
