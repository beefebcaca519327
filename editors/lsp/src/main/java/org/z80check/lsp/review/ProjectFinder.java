package org.z80check.lsp.review;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.lsp.text.Buffers;
import org.z80check.workflow.job.ProgramFiles;
import org.z80check.workflow.project.Project;
import org.z80check.workflow.project.ProjectFile;

/** Finds the projects of a workspace: the nearest to each of its folders, and to each open file. */
public record ProjectFinder(Buffers buffers) {

    /** The one in a file's folder, or else the nearest above. */
    public Optional<Path> nearest(Path file) {
        return Project.candidates(file)
                .detectOptional(
                        each -> Files.isRegularFile(each) || buffers.at(each).isPresent());
    }

    public boolean isInWorkspace(Path file) {
        return buffers.folders().anySatisfy(file::startsWith);
    }

    ImmutableList<Path> all() {
        return starts().flatCollect(start -> nearest(start).stream().toList()).distinct();
    }

    ImmutableList<Path> allCandidates() {
        return starts().flatCollect(Project::candidates).newWithAll(all().collect(UserFiles::real));
    }

    /** As the editor has it. A routine that named a pipe would read the protocol, or wait for ever. */
    public Project read(Path file) {
        Project project = buffers.at(UserFiles.real(file))
                .map(open -> ProjectFile.parseLeniently(file, open.text()))
                .orElseGet(() -> ProjectFile.readLeniently(file));
        project.jobs()
                .newWithAll(project.whole().stream().toList())
                .flatCollect(job -> job.reading()
                        .companions()
                        .paths()
                        .newWith(job.file())
                        .newWithAll(job.reading().symbols().stream().toList())
                        .newWithAll(ProgramFiles.named(List.of(job.contract().contract()))))
                .detectOptional(path -> Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path))
                .ifPresent(path -> {
                    throw Location.of(file).error(path + " is not a plain file");
                });
        return project;
    }

    private ImmutableList<Path> starts() {
        return buffers.folders().newWithAll(buffers.byPath().keysView().toSortedList());
    }
}
