package org.z80check.reports;

import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.machine.Ending;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.trace.Trace;
import org.z80check.reports.Columns.Cell;
import org.z80check.reports.picture.Figures;
import org.z80check.reports.words.InputWords;
import org.z80check.reports.words.Steps;
import org.z80check.reports.words.Words;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.result.TracedCase;

/** One case as text for a terminal, instruction by instruction. */
public final class TraceReport {
    private static final int MOST_FOLDED = 2_000;
    private static final int MOST_UNFOLDED = 100_000;

    private final Style style;
    private final Trace.Length length;

    public TraceReport(Style style, boolean unfolded) {
        this.style = style;
        length = unfolded ? new Trace.Length(MOST_UNFOLDED, MOST_UNFOLDED) : Steps.length(MOST_FOLDED);
    }

    /** Whole lines, each with its line end. */
    public String render(TracedCase traced) {
        Runner runner = traced.rig().runner();
        Problem problem = runner.problem();
        Case given = traced.given();
        ImmutableList<Finding> findings = traced.findings();
        Trace trace = Trace.of(
                        runner,
                        given,
                        findings.collectLong(finding -> finding.culprit().step()),
                        length)
                .orElseThrow();
        ImmutableList<String> boundaries = Boundaries.names(problem, runner.boundaries());
        MutableList<String> lines = Lists.mutable.empty();
        lines.add(style.strong(traced.name() + " against contract " + problem.name()) + " ("
                + problem.program().cpu().label() + ")");
        CaseText.lines(
                        runner.harness(),
                        InputWords.phrases(problem, runner.capture(given.seed()).inputs()),
                        Figures.of(runner))
                .each(line -> lines.add(style.plain(line)));
        if (boundaries.notEmpty()) {
            lines.add(style.plain("Boundaries: " + boundaries.makeString(", ")));
        }
        lines.add(style.faint(
                "On entry: " + Steps.assignments(Steps.registers(trace)).makeString(" ")));
        lines.with("")
                .withAll(table(trace, findings))
                .with("")
                .with(Steps.ending(trace)
                        + traced.contract().map(known -> outputs(known, runner)).orElse(""));
        if (findings.isEmpty()) {
            lines.add(style.verdict(Verdict.PASSED, "This case keeps the contract."));
        }
        for (Finding finding : findings) {
            lines.add(style.fault(Words.title(finding)) + ": " + style.strong(finding.summary()));
            lines.add("  step " + Words.number(finding.culprit().step() + 1) + "   "
                    + FindingText.culprit(style, finding.culprit()));
        }
        return lines.makeString("", "\n", "\n");
    }

    private String outputs(Contract contract, Runner runner) {
        return runner.ending() != Ending.RETURNED || contract.outputs().isEmpty()
                ? ""
                : style.plain(" On return: "
                        + InputWords.outputs(contract, runner.slots()).makeString("   "));
    }

    private ImmutableList<String> table(Trace trace, ListIterable<Finding> findings) {
        MutableList<ImmutableList<Cell>> rows = Lists.mutable.empty();
        rows.add(Lists.immutable
                .of("", "step", "T-states")
                .collect(title -> Cell.right(title, style::faint))
                .newWithAll(Lists.immutable
                        .of("place", "instruction", "changes and accesses")
                        .collect(title -> Cell.left(title, style::faint))));
        for (Trace.Entry entry : trace.entries()) {
            Cell cycles = Cell.right(Words.number(entry.cycles()), style::faint);
            if (entry instanceof Trace.Step step) {
                ListIterable<Finding> here =
                        findings.select(finding -> finding.culprit().step() == step.index());
                String what = Lists.immutable
                        .of(
                                Steps.changes(step),
                                Steps.effects(step),
                                here.isEmpty()
                                        ? ""
                                        : here.collect(Words::kind).distinct().makeString("<-- ", ", ", ""))
                        .reject(String::isEmpty)
                        .makeString("  ");
                UnaryOperator<String> dress = here.isEmpty() ? style::plain : style::fault;
                rows.add(Lists.immutable.of(
                        Cell.left(here.isEmpty() ? "" : ">", style::fault),
                        Cell.right(Words.number(step.index() + 1), style::faint),
                        cycles,
                        Cell.left(shortPlace(step.line()), style::place),
                        Cell.left(step.line().text(), dress),
                        Cell.left(what, dress)));
            } else if (entry instanceof Trace.Fold fold) {
                Cell dots = Cell.left("...", style::faint);
                rows.add(Lists.immutable.of(
                        Cell.left("", style::plain),
                        Cell.right("...", style::faint),
                        cycles,
                        dots,
                        dots,
                        Cell.left((Steps.changes(fold) + "  (" + Steps.folded(fold) + ")").strip(), style::faint)));
            }
        }
        return Columns.align(rows);
    }

    /** The folders would fill every row. */
    private static String shortPlace(ListingLine line) {
        return line.location().isEmpty() ? line.label() : Words.fileName(line.cite());
    }
}
