package org.z80check.reports;

import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.spec.binding.Kind;
import org.z80check.spec.result.Costs;
import org.z80check.spec.result.Finding;
import org.z80check.spec.result.NamedValue;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.Verdict;

/** The phrases that every report shares. */
final class Words {
    private static final Pattern SHELL_SAFE = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private Words() {}

    static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    static String headline(Result result) {
        String contract = " contract " + result.binding().contract().name();
        return result.name()
                + switch (result.verdict()) {
                    case PROVED -> " keeps" + contract + " for every input";
                    case PASSED -> " kept" + contract + " in " + count(result.cases(), "case");
                    case FAILED ->
                        " breaks" + contract + " in " + count(result.findings().size(), "way");
                    case UNKNOWN -> " may or may not keep" + contract;
                };
    }

    /** Such as {@code wrong result on touching-edges}. */
    static String title(Finding finding) {
        String kind = finding.check().kind() == Kind.STRAY_IO
                ? "stray I/O"
                : finding.check().kind().label().replace('-', ' ');
        return kind
                + (finding.boundaries().isEmpty()
                        ? ""
                        : " on " + finding.boundaries().makeString(" and "));
    }

    static String values(ListIterable<NamedValue> values) {
        return values.collect(each -> each.name() + " = " + each.value()).makeString(", ");
    }

    static String cycles(Costs costs) {
        long best = costs.best().cycles();
        return number(best)
                + (best == costs.worst().cycles()
                        ? ""
                        : " to " + number(costs.worst().cycles()));
    }

    static String exactness(Costs costs) {
        return costs.exact() ? "exact" : "sampled";
    }

    /** How the case's layout differs from the usual one, or "". */
    static String layout(Result result, Finding finding) {
        return result.binding()
                .find(finding.witness().layout())
                .map(harness -> harness.layout().description())
                .orElse("");
    }

    /** Whether other findings of this subject could be hidden behind this one. */
    static boolean mayHideOthers(Result result, Finding finding) {
        return finding.check().kind() == Kind.WRONG_RESULT
                && finding.boundaries().isEmpty()
                && result.binding().contract().model().boundaries().notEmpty();
    }

    /** The finding's own hints, and the warning that it may hide others. */
    static ImmutableList<String> advice(Result result, Finding finding) {
        return mayHideOthers(result, finding)
                ? finding.hints()
                        .newWith(
                                "This result is wrong off every boundary, so it may hide others. Mend it and check again.")
                : finding.hints();
    }

    /** How it was proved or why it was not, as a sentence, or "". */
    static String grounds(Result result) {
        if (result.grounds().isEmpty()) {
            return "";
        }
        return (result.verdict() == Verdict.PROVED ? "Proved " : "No proof: ")
                + result.grounds()
                + (result.grounds().endsWith(".") ? "" : ".");
    }

    /** A command line that a POSIX shell splits into these words. */
    static String command(ListIterable<String> words) {
        return words.collect(word -> SHELL_SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .makeString(" ");
    }
}
