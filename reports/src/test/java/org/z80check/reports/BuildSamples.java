package org.z80check.reports;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.result.BuildDiff;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Difference;
import org.z80check.analysis.result.Hazard;
import org.z80check.analysis.result.HazardKind;
import org.z80check.analysis.result.RoutineChange;
import org.z80check.analysis.result.Sample;
import org.z80check.analysis.result.Status;
import org.z80check.analysis.result.Survey;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.reports.outline.DiffAccount;
import org.z80check.reports.outline.SurveyAccount;
import org.z80check.spec.result.Remarks;
import org.z80check.toolchain.ProgramLoader;

/** Surveys and diffs that are written out by hand, so that no report's test depends on the analysis. */
public final class BuildSamples {
    public static final String HOSTILE = "<img src=x onerror=alert(1)>|`[a](b)` @octocat \u001b[2J";

    private static final ImmutableList<String> NONE = Lists.immutable.empty();
    private static final Sample INPUT = new Sample(Lists.immutable.of(new NamedValue("a", 0), new NamedValue("b", 16)));

    private BuildSamples() {}

    public static SurveyAccount survey(Cpu cpu, OptionalLong limit, ImmutableList<SurveyEntry> entries) {
        return new SurveyAccount(
                new Survey(program("game.asm", cpu), entries, Lists.immutable.of("plain memory"), NONE, false),
                limit,
                false);
    }

    /** One that is exact, one with no bound and a gap, one that never returns, and one with a stale header. */
    public static ImmutableList<SurveyEntry> entries(String name) {
        Hazard stale = new Hazard(HazardKind.STALE_HEADER, line("game.asm", 9, name), "its header leaves out b", INPUT);
        return Lists.immutable.of(
                entry("Near", exact(40, 44), NONE),
                new SurveyEntry(
                        "Wait",
                        line("game.asm", 5, "halt"),
                        2,
                        NONE,
                        NONE,
                        NONE,
                        OptionalInt.empty(),
                        Optional.of(new CycleRange(8, OptionalLong.empty(), false)),
                        Lists.immutable.of(new Caveat(line("game.asm", 6, "jp hl"), "its target is unknown")),
                        Lists.immutable.empty(),
                        Lists.immutable.empty(),
                        Lists.immutable.empty(),
                        NONE),
                entry("Main", Optional.empty(), Lists.immutable.of("Near", "Wait")),
                new SurveyEntry(
                        name,
                        line("game.asm", 8, name),
                        3,
                        Lists.immutable.of(name),
                        Lists.immutable.of("b"),
                        NONE,
                        OptionalInt.of(0),
                        exact(400, 400),
                        Lists.immutable.empty(),
                        Lists.immutable.of(stale),
                        Lists.immutable.empty(),
                        Lists.immutable.empty(),
                        Lists.immutable.of("; Reads: " + name, "; Destroys: b")));
    }

    /** Routine N takes 4 N T-states, and calls the next one and routine 0. */
    public static ImmutableList<SurveyEntry> many(int count, String prefix) {
        return Lists.immutable.fromStream(IntStream.range(0, count)
                .mapToObj(i -> entry(
                        prefix + i,
                        exact(4L * i, 4L * i),
                        i == 0 ? NONE : Lists.immutable.of(prefix + (i + 1), prefix + 0))));
    }

    public static DiffAccount diff(String name) {
        Difference carry = new Difference(
                "flag.c",
                "flag.c is 0 in the old build and 1 in the new",
                INPUT,
                new Difference.Seen(0, line("old.asm", 12, "cp 16")),
                new Difference.Seen(1, line("new.asm", 13, "cp 17")),
                Optional.of(new Difference.Reader("Update", line("new.asm", 30, "ret nc"))));
        ImmutableList<Difference> same = Lists.immutable.empty();
        ImmutableList<RoutineChange> changes = Lists.immutable.of(
                new RoutineChange("Quiet", Status.UNCHANGED, edition(5, 20), edition(5, 20), "", NONE, 0, same),
                new RoutineChange(
                        "Double",
                        Status.EQUIVALENT,
                        edition(3, 24),
                        edition(2, 20),
                        "by Z3",
                        Lists.immutable.of("no caller reading flag.h"),
                        0,
                        same),
                new RoutineChange(
                        name, Status.DIFFERS, edition(8, 44), edition(9, 52), "", NONE, 7, Lists.immutable.of(carry)),
                new RoutineChange(
                        "Hard", Status.UNKNOWN, edition(9, 80), edition(9, 80), "no case returned", NONE, 0, same),
                new RoutineChange("Gone", Status.REMOVED, edition(4, 16), Optional.empty(), "", NONE, 0, same));
        return new DiffAccount(
                new BuildDiff(
                        program("old.asm", Cpu.SM83),
                        program("new.asm", Cpu.SM83),
                        changes,
                        Lists.immutable.of("Speeds"),
                        NONE,
                        NONE,
                        false),
                Remarks.NONE.warning("A file is damaged."));
    }

    private static SurveyEntry entry(String name, Optional<CycleRange> cycles, ImmutableList<String> calls) {
        return new SurveyEntry(
                name,
                line("game.asm", 1, "nop"),
                8,
                Lists.immutable.of("a", "wLives"),
                Lists.immutable.of("a", "flag.z", "flag.c"),
                calls,
                OptionalInt.of(2),
                cycles,
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                NONE);
    }

    private static Optional<RoutineChange.Edition> edition(int bytes, long worst) {
        return Optional.of(new RoutineChange.Edition(line("new.asm", 1, "nop"), bytes, exact(worst, worst)));
    }

    private static Optional<CycleRange> exact(long min, long max) {
        return Optional.of(new CycleRange(min, OptionalLong.of(max), true));
    }

    private static ListingLine line(String file, int number, String text) {
        return new ListingLine(number, 0, "start+" + number, Optional.of(new Location(file, number, 1)), text);
    }

    private static Program program(String name, Cpu cpu) {
        return ProgramLoader.assemble(name, "start:\n    ret\n", cpu);
    }
}
