package org.z80check.workflow.builds;

import java.nio.file.Path;
import java.util.Optional;
import org.z80check.base.Location;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.Project;
import org.z80check.workflow.project.ProjectFile;
import org.z80check.workflow.project.Selection;
import org.z80check.workflow.project.Selector;

/** The one routine that a command's argument picks out, which need not have a contract. */
public record ChosenRoutine(Job job, boolean hasContract, Path corpus) {
    /** A routine of a project has its contract there, and so has a file that the project lists for one routine alone. */
    public static ChosenRoutine withContract(Selection selection) {
        if (selection.jobs().size() > 1) {
            throw Location.of(Project.FILE_NAME)
                    .error(
                            "this names " + selection.jobs().size() + " routines",
                            "Name one: " + selection.jobs().collect(Job::name).makeString(", ") + ".");
        }
        return new ChosenRoutine(selection.jobs().getOnly(), true, selection.corpus());
    }

    /** The routine at a label of a build, or else its only one. */
    public static ChosenRoutine in(ChosenBuild build, Optional<String> label) {
        Job job = build.job();
        return new ChosenRoutine(
                label.map(name -> job.with(job.name(), job.contract().withEntry(name)))
                        .orElse(job),
                false,
                build.corpus());
    }

    /** Whether the nearest project has a routine in a file. */
    public static boolean isListed(Path file) {
        return Project.nearest().map(ProjectFile::readLeniently).stream()
                .anyMatch(project -> project.jobs()
                        .anySatisfy(job -> Selector.absolute(job.file()).equals(Selector.absolute(file))));
    }
}
