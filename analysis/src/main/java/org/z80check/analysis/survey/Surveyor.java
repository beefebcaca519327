package org.z80check.analysis.survey;

import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.hardware.HardwareNeeds;
import org.z80check.analysis.hardware.Need;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.Survey;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.OnDemand;
import org.z80check.analysis.testbed.Timing;
import org.z80check.base.Location;
import org.z80check.emulator.program.Program;

/** Says what each routine of a program reads, changes and costs. */
public final class Surveyor {
    private static final ImmutableList<String> RESTS_ON = Lists.immutable.of(
            "pointers that point at plain memory, and not at the routine's own stack or at a variable that it also names",
            "no interrupt changing a variable, but while the routine waits",
            "each call coming back with its caller's bank switched in");

    private final Atlas atlas;
    private final Build build;
    private final Effort effort;
    private final Backstage backstage;

    private Surveyor(Atlas atlas, Effort effort) {
        this.atlas = atlas;
        this.effort = effort;
        build = atlas.build();
        backstage = Backstage.of(Lists.immutable.of(atlas), new BitSet());
    }

    /** With an {@code entry}, which is a label or an address, it has that routine alone. */
    public static Survey survey(Program program, Optional<String> entry, Effort effort) {
        Build build = new Build(program);
        IntList wanted = IntLists.immutable.withAll(entry.stream().mapToInt(build::routine));
        Atlas atlas = Atlas.of(build, wanted, effort);
        IntList entries = wanted.isEmpty() ? atlas.entries() : wanted;
        if (entries.isEmpty() && !effort.stop().isDue()) {
            throw Location.of(program.name())
                    .error(
                            "no routine was found in it",
                            ("Name one with --entry. " + program.missingSymbolAdvice()).strip());
        }
        ImmutableList<SurveyEntry> routines = entries(atlas, entries, effort);
        ImmutableList<String> notes = Lists.immutable
                .of("With no symbols, only the routines that the start and the vectors lead to are found. "
                        + program.missingSymbolAdvice())
                .select(unused -> build.labels().isEmpty() && !program.isSource());
        return new Survey(
                program,
                routines,
                restsOn(build),
                notes.newWithAll(program.warnings()),
                effort.stop().isDue());
    }

    /** For some routines of an atlas, in their order. */
    public static ImmutableList<SurveyEntry> entries(Atlas atlas, IntList positions, Effort effort) {
        return effort.forEach(
                "surveying", positions.collect(each -> each).toImmutable(), new Surveyor(atlas, effort)::entry);
    }

    /** What every entry assumes, each as a phrase. */
    public static ImmutableList<String> restsOn(Build build) {
        return RESTS_ON.take(build.banking().banks().size() > 2 ? 3 : 2)
                .newWithAll(build.program().premises());
    }

    private SurveyEntry entry(int position) {
        Traits traits = atlas.traits(position);
        Usage usage = traits.usage();
        UsageWords words = new UsageWords(build);
        try (OnDemand seeker = new OnDemand(atlas, position, backstage, effort)) {
            Optional<CycleRange> cycles = Timing.of(traits, seeker);
            HazardHunt hunt = new HazardHunt(atlas, position, seeker);
            return new SurveyEntry(
                    build.name(position),
                    build.line(position),
                    atlas.body(position).bytes(),
                    words.list(usage.reads(), usage.pointers(false)),
                    words.list(usage.changes(), usage.pointers(true)),
                    atlas.body(position).callees().collect(build::name),
                    traits.stack(),
                    cycles,
                    traits.gaps().collect(gap -> new Caveat(build.line(gap.site()), gap.reason())),
                    hunt.hazards(),
                    hunt.unconfirmed(),
                    HardwareNeeds.of(atlas, position, HardwareNeeds.waitsForScreen(atlas, position), seeker)
                            .collect(Need::caveat),
                    traits.gaps().isEmpty() ? words.header(usage, traits.stack(), cycles) : Lists.immutable.empty());
        }
    }
}
