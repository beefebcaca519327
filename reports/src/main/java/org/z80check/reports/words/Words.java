package org.z80check.reports.words;

import java.util.Locale;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.base.InputException;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.spec.result.Result;

/** The phrases that every report shares. */
public final class Words {
    private static final Pattern SHELL_SAFE = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private Words() {}

    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String headline(Result result) {
        String contract = " contract " + result.problem().name();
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
    public static String title(Finding finding) {
        return kind(finding)
                + (finding.boundaries().isEmpty()
                        ? ""
                        : " on " + finding.boundaries().makeString(" and "));
    }

    public static String kind(Finding finding) {
        FindingKind kind = finding.rule().kind();
        return kind == FindingKind.STRAY_IO ? "stray I/O" : kind.label().replace('-', ' ');
    }

    public static String garbage(Finding finding) {
        return "It depends on garbage: "
                + finding.dependsOn().collect(NamedValue::text).makeString(", ");
    }

    public static ImmutableList<String> error(InputException error) {
        return Lists.immutable
                .of(error.location() + ": " + error.problem())
                .newWithAll(error.advice().lines().toList());
    }

    public static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    public static String cycles(Costs costs) {
        long best = costs.best().cycles();
        return number(best)
                + (best == costs.worst().cycles()
                        ? ""
                        : " to " + number(costs.worst().cycles()));
    }

    public static String exactness(Costs costs) {
        return costs.exact() ? "exact" : "sampled";
    }

    /** How the case's layout differs from the usual one, or "". */
    public static String layout(Result result, Finding finding) {
        return result.problem().harness(finding.witness().layout()).layout().description();
    }

    /** Whether other findings of this subject could be hidden behind this one. */
    public static boolean mayHideOthers(Result result, Finding finding) {
        return finding.rule().kind() == FindingKind.WRONG_RESULT
                && finding.boundaries().isEmpty()
                && result.problem().boundaries().notEmpty();
    }

    /** The finding's own hints, and the warning that it may hide others. */
    public static ImmutableList<String> advice(Result result, Finding finding) {
        return mayHideOthers(result, finding)
                ? finding.hints()
                        .newWith(
                                "This result is wrong off every boundary, so it may hide others. Mend it and check again.")
                : finding.hints();
    }

    /** How it was proved or why it was not, as a sentence, or "". */
    public static String grounds(Result result) {
        if (result.grounds().isEmpty()) {
            return "";
        }
        return (result.verdict() == Verdict.PROVED ? "Proved " : "No proof: ")
                + result.grounds()
                + (result.grounds().endsWith(".") ? "" : ".");
    }

    /** A command line that a POSIX shell splits into these words. */
    public static String command(ListIterable<String> words) {
        return words.collect(word -> SHELL_SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .makeString(" ");
    }
}
