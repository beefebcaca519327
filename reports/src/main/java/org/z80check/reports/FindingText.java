package org.z80check.reports;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.reports.picture.Sketch;
import org.z80check.spec.binding.Spot;
import org.z80check.spec.result.Finding;
import org.z80check.spec.result.Result;

/** One finding as lines of text. */
record FindingText(Style style, Result result, Finding finding) {
    private static final int LINE_LENGTH = 100;

    String heading() {
        return style.fault(Words.title(finding)) + ": " + style.strong(finding.summary());
    }

    ImmutableList<String> details() {
        MutableList<String> lines = Lists.mutable.empty();
        lines.addAllIterable(
                fill(Inputs.phrases(result.binding(), finding.witness().inputs()))
                        .collect(style::plain));
        lines.addAllIterable(Sketch.of(finding.figures()).collect(line -> style.plain("  " + line)));
        String layout = Words.layout(result, finding);
        if (!layout.isEmpty()) {
            lines.add(style.plain("Layout: " + layout));
        }
        if (finding.dependsOn().notEmpty()) {
            lines.add(style.plain("It depends on garbage at entry: " + Words.values(finding.dependsOn())));
        }
        Spot spot = finding.culprit().spot();
        lines.add(Lists.immutable
                .of(
                        style.place(spot.place()),
                        style.strong(spot.text()),
                        style.plain(finding.culprit().remark()))
                .reject(String::isEmpty)
                .makeString("   "));
        lines.addAllIterable(Words.advice(result, finding).collect(style::plain));
        return lines.toImmutable();
    }

    static ImmutableList<String> fill(ListIterable<String> phrases) {
        MutableList<String> lines = Lists.mutable.empty();
        for (String phrase : phrases) {
            if (lines.notEmpty() && lines.getLast().length() + phrase.length() < LINE_LENGTH) {
                lines.set(lines.size() - 1, lines.getLast() + "   " + phrase);
            } else {
                lines.add(phrase);
            }
        }
        return lines.toImmutable();
    }
}
