package org.z80check.cli;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.kernel.result.Verdict;
import org.z80check.reports.BriefReport;
import org.z80check.reports.ComparisonReport;
import org.z80check.reports.TerminalReport;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.compare.Variants;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.project.Selection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Checks variants of a routine, compares their results with the first's, and lists their costs.")
final class CompareCommand extends CheckingCommand {

    @Parameters(
            arity = "1..*",
            paramLabel = "ROUTINE",
            description = "A file, FILE:LABEL, a project file, or a routine's name in z80check.toml.")
    private List<String> routines = new ArrayList<>();

    @Override
    public Integer call() {
        Destinations destinations = new Destinations(files.destinations(), baselines());

        Selection selection;
        Comparison comparison;
        try {
            selection = options.selector(console()).ofAll(routines);
            destinations.spareOtherFiles();
            comparison = Variants.compare(
                    selection.jobs(),
                    destinations::bind,
                    effort.settings(console(), Settings.DEFAULT_SEED, selection.corpus(), selection.cache()),
                    baselines().around(Workflows::check));
        } catch (InputException e) {
            files.write(Lists.immutable.empty(), Lists.immutable.of(e)).each(console()::error);
            throw e;
        }
        ImmutableList<Result> results = comparison.results();
        console().report(() -> inFull(comparison, selection), () -> BriefReport.of(comparison));
        return finish(
                results, files.writeComparison(comparison), comparison.verdict().exitCode());
    }

    private String inFull(Comparison comparison, Selection selection) {
        StringBuilder text = new StringBuilder();
        comparison.results().forEachWithIndex((result, i) -> {
            boolean shownBelow =
                    i > 0 && comparison.agreements().get(i - 1).differences().equals(result.findings());
            if (result.verdict() == Verdict.FAILED && !shownBelow) {
                text.append(new TerminalReport(console().style())
                                .render(result, selection.jobs().get(i).words()))
                        .append('\n');
            }
        });
        return text + new ComparisonReport(console().style()).render(comparison);
    }
}
