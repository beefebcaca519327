package org.z80check.lsp.action;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Range;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.lsp.review.Appraisal;
import org.z80check.lsp.review.Listed;
import org.z80check.lsp.review.Mark;
import org.z80check.lsp.review.Overview;
import org.z80check.lsp.review.Pledged;
import org.z80check.lsp.review.SourceSheet;
import org.z80check.lsp.text.Buffer;
import org.z80check.reports.words.Words;

/** The code actions for some lines of a file. */
public final class Offers {
    private Offers() {}

    public static ImmutableList<CodeAction> of(Overview overview, Buffer buffer, Range range) {
        IntPredicate isChosen = line ->
                range.getStart().getLine() <= line && line <= range.getEnd().getLine();
        MutableList<CodeAction> actions = Lists.mutable.empty();
        overview.routines()
                .each(routine -> routine.appraisal()
                        .ifPresent(done -> done.failure()
                                .ifPresent(result -> result.findings().forEachWithIndex((finding, i) -> {
                                    Mark mark = done.marks().get(i);
                                    if (mark.file().equals(buffer.path())
                                            && isChosen.test(mark.at().line() - 1)) {
                                        actions.addAll(onFinding(routine.listed(), finding));
                                    }
                                }))));
        overview.sheet(buffer.path())
                .ifPresent(sheet -> sheet.labels()
                        .select(label -> isChosen.test(label.line()))
                        .each(label -> actions.addAll(
                                onLabel(sheet, buffer, label.name(), overview.pledged(sheet, label.position())))));
        return actions.toImmutable();
    }

    /** It stays the same while the lines around the finding are edited. */
    static String key(Finding finding) {
        return finding.rule() + Words.where(finding);
    }

    private static List<CodeAction> onFinding(Listed routine, Finding finding) {
        String what = " of " + Words.title(finding);
        return List.of(
                Errand.OPEN_TRACE.action(CodeActionKind.QuickFix, "Open the trace" + what, routine.key(), key(finding)),
                Errand.OPEN_PICTURE.action(
                        CodeActionKind.QuickFix,
                        "Open the " + (finding.figures().isEmpty() ? "report" : "picture") + what,
                        routine.key(),
                        key(finding)));
    }

    private static List<CodeAction> onLabel(
            SourceSheet sheet, Buffer buffer, String label, ImmutableList<Pledged> contracts) {
        MutableList<CodeAction> actions = Lists.mutable.empty();
        if (contracts.isEmpty()) {
            actions.add(Errand.WRITE_CONTRACT.action(
                    CodeActionKind.Refactor, "Write a starter contract for " + label, buffer.uri(), label));
        }
        if (!sheet.isOfImage()
                && contracts.allSatisfy(each -> each.appraisal()
                        .filter(Appraisal::statesResult)
                        .map(Appraisal::verdict)
                        .equals(Optional.of(Verdict.PROVED)))) {
            String title = "Optimise " + label + " for ";
            actions.add(
                    Errand.OPTIMIZE_SPEED.action(CodeActionKind.RefactorRewrite, title + "speed", buffer.uri(), label));
            actions.add(
                    Errand.OPTIMIZE_SIZE.action(CodeActionKind.RefactorRewrite, title + "size", buffer.uri(), label));
        }
        return actions;
    }
}
