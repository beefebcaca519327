package org.z80check.workflow.watch;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.z80check.base.InputException;
import org.z80check.emulator.program.Program;
import org.z80check.spec.language.ContractLoader;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Programs;
import org.z80check.workflow.project.Selector;

/** The files that a routine is read from, by their absolute paths. One that is not there counts too, since it may come. */
public final class Dependencies {
    private Dependencies() {}

    /** The files of a routine's contract and program. The program is absent if it could not be read. */
    public static ImmutableSet<Path> of(Job job, Optional<Program> program) {
        ImmutableList<Path> contracts = ContractLoader.texts(
                        job.contract().contract(), job.reading().companions())
                .collect(text -> Selector.absolute(Path.of(text.name())));
        return Programs.files(job.file(), job.reading(), program).newWithAll(contracts);
    }

    /** The same for a routine that could not be checked. It keeps what it read before, and the folders where a missing file may come. */
    public static ImmutableSet<Path> ofUnusable(
            Job job, Optional<Program> program, InputException problem, SetIterable<Path> before) {
        ImmutableSet<Path> named = of(job, program)
                .newWithAll(paths(job.contract().contract(), problem.location().file()));
        return named.newWithAll(Programs.folders(named.reject(Files::isDirectory)))
                .newWithAll(before);
    }

    /** Those of the words that can be paths. */
    public static ImmutableSet<Path> paths(String... words) {
        MutableSet<Path> paths = Sets.mutable.empty();
        for (String word : words) {
            try {
                paths.add(Selector.absolute(Path.of(word)));
            } catch (InvalidPathException e) {
                // On Windows, the name of a routine need not be a valid path.
            }
        }
        return paths.toImmutable();
    }
}
