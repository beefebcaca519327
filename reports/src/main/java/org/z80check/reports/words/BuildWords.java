package org.z80check.reports.words;

import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Sample;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.NamedValue;

/** The phrases that the reports of surveys and diffs share. */
public final class BuildWords {
    /** The T-states of a Game Boy's M-cycle. */
    public static final int MACHINE_CYCLE = 4;

    public static final String GAPS = "It is incomplete, and may do more, because of";
    public static final String SUSPICIONS = "Possible hazards, for which no input was found";

    public static final String NEEDS = "In the cases that were tried, it relies on";
    private static final int INPUT_WIDTH = 400;

    private BuildWords() {}

    public static boolean hasMachineCycles(Program program) {
        return program.platform().isGameBoy();
    }

    public static String cycles(Optional<CycleRange> cycles) {
        return cycles(cycles, 1);
    }

    /** Such as {@code 40 to 44} or {@code 40 or more}, in units of so many T-states. A mere bound starts with a tilde. */
    public static String cycles(Optional<CycleRange> cycles, int unit) {
        if (cycles.isEmpty()) {
            return "never returns";
        }
        CycleRange range = cycles.get();
        String min = Words.number(range.min() / unit);
        if (range.max().isEmpty()) {
            return min + " or more";
        }
        long max = range.max().getAsLong();
        return (range.exact() ? "" : "~") + min + (max == range.min() ? "" : " to " + Words.number(max / unit));
    }

    /** It is "" where there are none. */
    public static String machineCycles(Program program, Optional<CycleRange> cycles) {
        return hasMachineCycles(program) && cycles.isPresent() ? cycles(cycles, MACHINE_CYCLE) : "";
    }

    /** What a routine reads, changes and costs, a line for each. */
    public static ImmutableList<String> traits(Program program, SurveyEntry entry) {
        String machine = machineCycles(program, entry.cycles());
        return Lists.immutable.of(
                "Reads: " + all(entry.reads()),
                "Changes: " + all(entry.changes()),
                "Calls: " + all(entry.calls()),
                "Bytes: " + Words.number(entry.bytes()),
                "Stack: "
                        + (entry.stack().isPresent()
                                ? Words.count(entry.stack().getAsInt(), "byte")
                                : "no known bound"),
                "T-states: " + cycles(entry.cycles()) + (machine.isEmpty() ? "" : " (" + machine + " M-cycles)"));
    }

    /** Explains the tilde, if any of these has one. */
    public static String legend(ImmutableList<Optional<CycleRange>> shown) {
        return shown.anySatisfy(each -> cycles(each).startsWith("~"))
                ? "~ marks bounds: no call passes them, and perhaps none reaches them."
                : "";
    }

    public static OptionalLong worst(Optional<CycleRange> cycles) {
        return cycles.map(CycleRange::max).orElse(OptionalLong.empty());
    }

    public static String stack(SurveyEntry entry) {
        return entry.stack().isPresent() ? Words.number(entry.stack().getAsInt()) : "?";
    }

    public static String all(ImmutableList<String> names) {
        return names.isEmpty() ? "nothing" : names.makeString(", ");
    }

    /** As many names as fit a width, but at least one, and a count of the rest. Several flags are one word. */
    public static String brief(ImmutableList<String> names, int width) {
        boolean several = names.count(name -> name.startsWith("flag.")) > 1;
        ImmutableList<String> words = names.collect(name -> several && name.startsWith("flag.") ? "flags" : name)
                .distinct();
        return words.isEmpty() ? "-" : clipped(words, width);
    }

    public static String input(Sample sample) {
        return sample.values().isEmpty()
                ? "all zeros"
                : clipped(sample.values().collect(NamedValue::text), INPUT_WIDTH);
    }

    public static String caveat(Caveat caveat) {
        return caveat.line().cite() + " (" + caveat.line().text() + "): " + caveat.reason();
    }

    /** Why an entry is incomplete, or "". */
    public static String reason(SurveyEntry entry) {
        return entry.gaps().getFirstOptional().map(BuildWords::caveat).orElse("");
    }

    private static String clipped(ImmutableList<String> words, int width) {
        StringBuilder text = new StringBuilder(words.get(0));
        int shown = 1;
        while (shown < words.size() && text.length() + 2 + words.get(shown).length() <= width) {
            text.append(", ").append(words.get(shown++));
        }
        return text + (shown < words.size() ? " +" + Words.number(words.size() - shown) + " more" : "");
    }
}
