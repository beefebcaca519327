package org.z80check.reports;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Finding;
import org.z80check.reports.words.InputWords;
import org.z80check.reports.words.Words;
import org.z80check.spec.result.Result;

/** One finding as lines of text. */
record FindingText(Style style, Result result, Finding finding) {
    String heading() {
        return style.fault(Words.title(finding)) + ": " + style.strong(finding.summary());
    }

    ImmutableList<String> details() {
        Problem problem = result.problem();
        MutableList<String> lines = CaseText.lines(
                        problem.harness(finding.witness().layout()),
                        InputWords.phrases(problem, finding.inputs().collectLong(NamedValue::value)),
                        finding.figures())
                .toList()
                .collect(style::plain);
        if (finding.dependsOn().notEmpty()) {
            lines.add(style.plain(Words.garbage(finding)));
        }
        lines.add(culprit(style, finding.culprit()));
        lines.addAllIterable(Words.advice(result, finding).collect(style::plain));
        return lines.toImmutable();
    }

    static String culprit(Style style, Culprit culprit) {
        ListingLine line = culprit.line();
        return Lists.immutable
                .of(style.place(line.cite()), style.strong(line.text()), style.plain(culprit.remark()))
                .reject(String::isEmpty)
                .makeString("   ");
    }
}
