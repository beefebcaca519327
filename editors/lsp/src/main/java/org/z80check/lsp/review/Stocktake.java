package org.z80check.lsp.review;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.lsp.text.Buffer;
import org.z80check.lsp.text.Buffers;
import org.z80check.spec.language.ContractFiles;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.ProgramFiles;
import org.z80check.workflow.job.Programs;
import org.z80check.workflow.project.Project;

/** Reads a workspace after some files have {@code changed}, and keeps what the {@code last} overview still has right. */
final class Stocktake {
    private final ProjectFinder projects;
    private final Buffers buffers;
    private final Programs programs;
    private final Overview last;
    private final SetIterable<Path> changed;
    private final MutableList<Mark> faults = Lists.mutable.empty();
    private final MutableList<Pledged> routines = Lists.mutable.empty();
    private final MutableList<Source> sources = Lists.mutable.empty();
    private final MutableSet<Path> files = Sets.mutable.empty();
    private final MutableSet<Path> readProjects = Sets.mutable.empty();

    /** A contract has asked for a constant of the program that it does not have. */
    private static final class NoProgramException extends RuntimeException {}

    Stocktake(ProjectFinder projects, Programs programs, Overview last, SetIterable<Path> changed) {
        this.projects = projects;
        this.programs = programs;
        this.last = last;
        this.changed = changed;
        buffers = projects.buffers();
    }

    /** One that is stopped is not to be used. */
    Overview take(Stop stop) {
        programs.forget(changed);
        projects.all().each(file -> orMarked(Location.of(file), () -> project(file, stop)));
        ImmutableSet<Path> listed = files.toImmutable();
        buffers.of(Buffer.Kind.ASSEMBLY)
                .reject(buffer -> listed.contains(buffer.path()) || stop.isDue())
                .each(this::looseSource);
        buffers.of(Buffer.Kind.CONTRACT)
                .reject(buffer -> listed.contains(buffer.path()) || stop.isDue())
                .each(buffer -> orMarked(Location.of(buffer.path()), () -> looseContract(buffer)));
        if (!stop.isDue()) {
            MutableList<Program> inUse = sources.collect(Source::program)
                    .withAll(routines.flatCollect(
                            routine -> routine.program().stream().toList()));
            programs.keepOnly(program -> inUse.anySatisfy(used -> Source.isSame(used, program)));
        }
        return new Overview(
                buffers,
                faults.toImmutable(),
                routines.toImmutable(),
                sources.toImmutable(),
                last.sheets(),
                files.withAll(projects.allCandidates()).toImmutable(),
                Overview.Stage.READ);
    }

    private void orMarked(Location where, Runnable step) {
        Crashes.failureOf(where, step).ifPresent(problem -> faults.add(Mark.of(problem, where)));
    }

    private void project(Path file, Stop stop) {
        Project project = projects.read(file);
        readProjects.add(file);
        MutableList<Pledged> own = project.jobs()
                .asLazy()
                .reject(unused -> stop.isDue())
                .collect(job ->
                        routine(new Listed(job, requireNonNull(project.lines().get(job.name())), project.corpus())))
                .toList();
        routines.addAll(own);
        own.flatCollect(Pledged::files, files);
        own.distinctBy(routine -> routine.listed().job().file()).each(first -> {
            MutableList<Pledged> alike = own.select(routine -> routine.program().isPresent()
                    && routine.listed().job().file().equals(first.listed().job().file()));
            ImmutableList<Program> readings = alike.reject(Pledged::hasFaultyContract)
                    .collect(routine -> routine.program().orElseThrow())
                    .toImmutable();
            alike.distinctBy(routine -> routine.listed()
                            .job()
                            .reading()
                            .withCpu(routine.program().map(Program::cpu)))
                    .each(routine -> sources.add(new Source(
                            routine.listed().job(),
                            Optional.of(file),
                            routine.program().orElseThrow())));
            faults.addAllIterable(SetAsideMarks.of(readings, first.listed().line()));
        });
        project.whole()
                .filter(job ->
                        !stop.isDue() && project.jobs().collect(Job::file).noneSatisfy(job.file()::equals))
                .ifPresent(job -> whole(job, file));
    }

    private Pledged routine(Listed listed) {
        Optional<Pledged> before =
                last.routines().detectOptional(each -> each.listed().key().equals(listed.key()));
        return before.filter(each -> each.listed().equals(listed) && each.survives(changed))
                .orElseGet(() -> Pledged.read(listed, buffers, programs, before));
    }

    /** The program at the top of a project file, which has no routine with a contract. */
    private void whole(Job job, Path project) {
        Optional<Program> program = Optional.empty();
        try {
            program = Optional.of(programs.withoutContract(buffers.edited(job)));
            sources.add(new Source(job, Optional.of(project), program.get()));
            faults.addAllIterable(SetAsideMarks.of(Lists.immutable.of(program.get()), Location.of(project)));
        } catch (InputException e) {
            files.addAllIterable(ProgramFiles.named(List.of(e.location().file())));
            throw e;
        } finally {
            files.addAllIterable(ProgramFiles.of(job.file(), job.reading(), program));
        }
    }

    /** A file beside a project is likely for the same CPU and assembler. */
    private void looseSource(Buffer buffer) {
        Optional<Path> project = projects.nearest(buffer.path());
        if (!project.stream().allMatch(readProjects::contains)) {
            // A project file that cannot be read may well list it, and give it a contract.
            return;
        }
        Job job = sources.detectOptional(
                        source -> project.isPresent() && source.project().equals(project))
                .map(neighbour -> {
                    ReadOptions known = neighbour.job().reading();
                    return Job.of(buffer.path())
                            .with(new ReadOptions(
                                    Optional.of(neighbour.program().cpu()),
                                    known.dialect(),
                                    Optional.empty(),
                                    OptionalInt.empty(),
                                    new Companions(
                                            Lists.immutable.empty(),
                                            known.companions().includes(),
                                            known.companions().defines())));
                })
                .orElseGet(() -> Job.of(buffer.path()));
        Pledged.programOf(buffers.edited(job), programs).ifPresent(program -> {
            sources.add(new Source(job, Optional.empty(), program));
            files.addAllIterable(ProgramFiles.of(job.file(), job.reading(), Optional.of(program)));
        });
    }

    /** With no program, a name that it does not define may or may not be a fault. */
    private void looseContract(Buffer buffer) {
        ContractRequest request = ContractRequest.of(buffer.path().toString());
        files.addAllIterable(ProgramFiles.named(
                ContractFiles.of(request.contract(), buffers.edits()).tried()));
        try {
            ContractLoader.load(request, buffers.edits(), (cpu, constants) -> {
                throw new NoProgramException();
            });
        } catch (NoProgramException e) {
            try {
                ContractLoader.parse(request.contract(), buffer.text(), request);
            } catch (InputException unknown) {
                faults.add(Mark.of(unknown, Location.of(buffer.path()), DiagnosticSeverity.Information));
            }
        }
    }
}
