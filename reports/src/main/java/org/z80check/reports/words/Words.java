package org.z80check.reports.words;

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
    /** A formatter would first load the data of locales, which takes a hundredth of a whole run. */
    private static final Pattern THOUSANDS = Pattern.compile("\\B(?=(?:\\d{3})+$)(?<!-)");

    private static final Pattern SHELL_SAFE = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private Words() {}

    public static String number(long value) {
        return THOUSANDS.matcher(Long.toString(value)).replaceAll(",");
    }

    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Joins the parts that are not "". */
    public static String join(String separator, String... parts) {
        return Lists.immutable.of(parts).reject(String::isEmpty).makeString(separator);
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
        return kind(finding) + where(finding);
    }

    /** The boundaries that it lies on, to follow other words, or "". */
    public static String where(Finding finding) {
        return finding.boundaries().isEmpty() ? "" : finding.boundaries().makeString(" on ", " and ", "");
    }

    public static String kind(Finding finding) {
        FindingKind kind = finding.rule().kind();
        return kind == FindingKind.STRAY_IO ? "stray I/O" : kind.label().replace('-', ' ');
    }

    /** What went wrong, and all that the case needs to show it, on one line. */
    public static String withInput(Result result, Finding finding) {
        String inputs = join(
                ", ",
                InputWords.phrases(result, finding).makeString(", "),
                finding.dependsOn().collect(each -> "garbage " + each.text()).makeString(", "),
                layout(result, finding));
        return finding.summary() + (inputs.isEmpty() ? "" : "; with " + inputs);
    }

    /** The garbage that it depends on, or "". */
    public static String garbage(Finding finding) {
        ImmutableList<String> values = finding.dependsOn().collect(NamedValue::text);
        return values.isEmpty() ? "" : "It depends on garbage: " + values.makeString(", ");
    }

    public static ImmutableList<String> error(InputException error) {
        return Lists.immutable
                .of(error.location() + ": " + error.problem())
                .newWithAll(error.advice().lines().toList());
    }

    public static String cycles(Costs costs) {
        long best = costs.best().cycles();
        long worst = costs.worst().cycles();
        return number(best) + (best == worst ? "" : " to " + number(worst));
    }

    public static String exactness(Costs costs) {
        return costs.exact() ? "exact" : "sampled";
    }

    /** Such as {@code 406 to 537 T-states (exact)}. */
    public static String time(Costs costs) {
        return cycles(costs) + " T-states (" + exactness(costs) + ")";
    }

    public static String measures(Result result) {
        return count(result.cases(), "case") + ", "
                + count(result.coverage().bytes(), "byte")
                + result.costs()
                        .map(costs -> ", " + time(costs) + ", " + count(costs.stack(), "byte") + " of stack")
                        .orElse("")
                + ".";
    }

    /** How the case's layout differs from the usual one, or "". */
    public static String layout(Result result, Finding finding) {
        return result.problem().harness(finding.witness().layout()).layout().description();
    }

    /** The finding's own hints, and a warning if other findings of its subject could be hidden behind it. */
    public static ImmutableList<String> advice(Result result, Finding finding) {
        boolean mayHideOthers = finding.rule().kind() == FindingKind.WRONG_RESULT
                && finding.boundaries().isEmpty()
                && result.problem().boundaries().notEmpty();
        String warning = "This result is wrong off every boundary, so it may hide others. Mend it and check again.";
        return mayHideOthers ? finding.hints().newWith(warning) : finding.hints();
    }

    /** How it was proved or why it was not, as a sentence, or "". */
    public static String grounds(Result result) {
        return join(
                " ",
                ownGrounds(result),
                result.reused() && !result.grounds().isEmpty()
                        ? "The proof and its cases are reused from the cache, since nothing that they depend on has changed."
                        : "");
    }

    /** The same, with no word of the cache. */
    public static String ownGrounds(Result result) {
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
