package org.z80check.workflow.project;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.workflow.job.Job;

/** The routines that a command's argument picks out, where their archive is by default, and where a project keeps their proofs. */
public record Selection(ImmutableList<Job> jobs, Path corpus, Optional<Path> cache) {

    static Selection alone(Job job) {
        return new Selection(Lists.immutable.of(job), Project.DEFAULT_CORPUS, Optional.empty());
    }

    static Selection in(Project project, ImmutableList<Job> jobs) {
        return new Selection(jobs, project.corpus(), Optional.of(project.cache()));
    }
}
