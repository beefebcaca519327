package org.z80check.reports;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Coverage;
import org.z80check.kernel.result.Progress;
import org.z80check.kernel.result.Verdict;
import org.z80check.reports.words.Gaps;
import org.z80check.reports.words.Reached;
import org.z80check.reports.words.Words;
import org.z80check.spec.result.Result;

/** Results as text for a terminal. */
public record TerminalReport(Style style) {
    private static final int MOST_GAPS = 12;

    /**
     * Whole lines, each with its line end.
     *
     * @param selection the words that make {@code z80check trace} use this routine and contract: the routine, then options
     */
    public String render(Result result, ListIterable<String> selection) {
        return render(result, Optional.of(selection));
    }

    /** Without a selection, it names each stored case and gives no command. */
    public String render(Result result, Optional<ListIterable<String>> selection) {
        MutableList<String> lines = Lists.mutable.empty();
        lines.add(style.verdict(result.verdict(), result.verdict().name()) + "  " + style.strong(Words.headline(result))
                + " (" + result.problem().program().cpu().label() + ", seed " + result.seed() + ")");
        result.findings().forEachWithIndex((finding, i) -> {
            String number = (i + 1) + ". ";
            String indent = " ".repeat(number.length());
            lines.with("").with(number + FindingText.heading(style, finding));
            FindingText.details(style, result, finding).each(line -> lines.add(indent + line));
            finding.stored().ifPresent(file -> lines.add(indent + style.plain(stored(file, selection))));
        });
        lines.with("").with(Words.measures(result));
        if (!result.grounds().isEmpty()) {
            lines.add(style.plain(Words.grounds(result)));
        }
        if (result.restsOn().notEmpty()) {
            lines.add("The verdict rests on:");
            result.restsOn().each(phrase -> lines.add("  - " + style.plain(phrase)));
        }
        result.remarks().notes().each(note -> lines.add("Note: " + style.plain(note)));
        if (result.coverageMeasured()) {
            lines.addAllIterable(coverage(result.coverage()));
        }
        result.remarks().warnings().each(warning -> lines.add(style.warning(warning)));
        return lines.makeString("", "\n", "\n");
    }

    /** One table for several routines, in whole lines. */
    public String summary(ListIterable<Result> results) {
        Columns table = new Columns()
                .row()
                .left(style::faint, "verdict", "routine", "contract", "cpu")
                .right(style::faint, "findings", "cases", "bytes", "stack", "T-states");
        for (Result result : results) {
            Optional<Costs> costs = result.costs();
            Verdict verdict = result.verdict();
            String cpu = result.problem().program().cpu().label();
            String stack = costs.map(Costs::stack).map(Words::number).orElse("-");
            table.row()
                    .left(text -> style.verdict(verdict, text), verdict.name())
                    .left(style::plain, result.name(), result.problem().name(), cpu)
                    .right(style::plain, Words.number(result.findings().size()), Words.number(result.cases()))
                    .right(style::plain, Words.number(result.coverage().bytes()), stack)
                    .right(style::plain, costs.map(Words::cycles).orElse("-"))
                    .left(style::faint, costs.map(Words::exactness).orElse(""));
        }
        return table.lines().makeString("", "\n", "\n");
    }

    /** One line, without a line end or colour, so that the caller can cut it to the terminal's width. */
    public String progress(Progress progress) {
        long millis = progress.elapsed().toMillis();
        return style.plain(progress.name() + ": " + progress.phase() + ", "
                + progress.elapsed().toSeconds() + " s, "
                + Words.count(progress.cases(), "case")
                + (millis > 0 ? " (" + Words.number(Math.round(1000.0 * progress.cases() / millis)) + "/s)" : "")
                + progress.coverage()
                        .map(coverage -> ", " + Reached.of(coverage).text())
                        .orElse("")
                + ", " + Words.count(progress.findings(), "finding"));
    }

    private static String stored(Path file, Optional<ListIterable<String>> selection) {
        return selection
                .map(words ->
                        Lists.mutable.of("z80check", "trace").withAll(words).with(file.toString()))
                .map(words -> "Step through it: " + Words.command(words))
                .orElse("Stored as " + file);
    }

    private ListIterable<String> coverage(Coverage coverage) {
        ImmutableList<Gaps.Gap> gaps = Gaps.of(coverage);
        MutableList<String> lines =
                Lists.mutable.of("The cases reached " + Reached.of(coverage).text() + (gaps.isEmpty() ? "." : ":"));
        Columns table = new Columns();
        for (Gaps.Gap gap : gaps.take(MOST_GAPS)) {
            table.row()
                    .left(style::place, gap.line().cite())
                    .left(style::plain, gap.line().text(), gap.what());
        }
        table.lines().each(line -> lines.add("  " + line));
        if (gaps.size() > MOST_GAPS) {
            lines.add("  and " + (gaps.size() - MOST_GAPS) + " more; --html shows them all");
        }
        return lines;
    }
}
