package org.z80check.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.api.internal.Job;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.corpus.Cases;
import org.z80check.emulator.machine.Observer;
import org.z80check.reports.TraceReport;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.diagnosis.Diagnosis;
import org.z80check.spec.diagnosis.Overruns;
import org.z80check.spec.result.Finding;
import org.z80check.spec.result.Verdict;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.Runner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "trace", description = "Runs one case, and prints each instruction.")
final class TraceCommand implements Callable<Integer> {
    private final Console console;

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

    TraceCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Job job = job();
        Binding binding = job.bind();
        Case given = given(binding);
        Runner runner = new Runner(binding);
        runner.observe(given, Observer.NONE, null);
        ImmutableList<Finding> findings =
                Overruns.faults(runner).collect(rule -> new Diagnosis(runner, given, rule).finding());
        console.print(new TraceReport(console.style(), unfold).render(job.name(), binding, given, findings));
        return (findings.isEmpty() ? Verdict.PASSED : Verdict.FAILED).exitCode();
    }

    private Job job() {
        ImmutableList<Job> jobs = Selection.of(routine, options, console).jobs();
        if (jobs.size() > 1) {
            throw new InputException(
                    Location.of(routine),
                    "a trace is of one routine, and this project has " + jobs.size(),
                    "Name one of " + jobs.collect(Job::name).makeString(", ") + ".");
        }
        return jobs.getFirst();
    }

    private Case given(Binding binding) {
        boolean isFile = words.size() == 1 && (!words.get(0).contains("=") || new File(words.get(0)).isFile());
        return isFile ? Cases.fromFile(binding, Path.of(words.get(0))) : Cases.fromWords(binding, words);
    }
}
