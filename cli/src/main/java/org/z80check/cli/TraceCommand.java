package org.z80check.cli;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.reports.TraceReport;
import org.z80check.spec.result.TracedCase;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.job.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "trace", description = "Runs one case, and prints each instruction.")
final class TraceCommand extends Subcommand {

    @Parameters(
            index = "0",
            paramLabel = "ROUTINE",
            description = "A source file, an image, or a routine's name in z80check.toml.")
    private String routine = "";

    @Parameters(
            index = "1..*",
            paramLabel = "CASE",
            description =
                    "A stored case's file, or words such as p1.x=8. An input that is left out has its typical value.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--unfold", description = "Shows every pass of a long loop.")
    private boolean unfold;

    @Mixin
    private RoutineOptions options = new RoutineOptions();

    @Override
    public Integer call() {
        TracedCase traced = Workflows.trace(job(), words);
        console().print(new TraceReport(console().style(), unfold).render(traced));
        return traced.verdict().exitCode();
    }

    private Job job() {
        ImmutableList<Job> jobs = options.selector(console()).of(routine).jobs();
        if (jobs.size() > 1) {
            throw Location.of(routine)
                    .error(
                            "a trace is of one routine, and this project has " + jobs.size(),
                            "Name one of " + jobs.collect(Job::name).makeString(", ") + ".");
        }
        return jobs.getFirst();
    }
}
