package org.z80check.analysis.diff;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Care;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.graph.Demand;
import org.z80check.analysis.result.BuildDiff;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.RoutineChange;
import org.z80check.analysis.result.Sample;
import org.z80check.analysis.result.Status;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.OnDemand;
import org.z80check.analysis.testbed.Timing;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.run.Move;

/** Says of each routine in two builds whether it still does the same. */
public final class Differ {
    private static final Duration LONGEST = Duration.ofSeconds(30);
    private static final int FEW_ROUTINES = 4;
    public static final ImmutableList<String> RESTS_ON = Lists.immutable.of(
            "code that works wherever it, its variables and its stack lie",
            "pointers that point at plain memory, and not at the routine's own stack",
            "a number that changes just as an address or a bank does being that address or bank, unless a source says otherwise",
            "indexes of unchanged routines that stay within their tables",
            "no interrupt, and nothing that depends on how long a routine takes");

    private final Editions editions;
    private final Lineup lineup;
    private final BitSet moved = new BitSet();
    private final Backstage backstage;
    private final Demand demand;
    private final boolean strict;
    private final Function<String, ImmutableList<Sample>> stored;
    private final Effort effort;

    private Differ(Editions editions, boolean strict, Function<String, ImmutableList<Sample>> stored, Effort effort) {
        this.editions = editions;
        this.strict = strict;
        this.stored = stored;
        this.effort = effort;
        lineup = new Lineup(editions);
        demand = new Demand(editions.after(), effort.stop());
        IntStream.range(0, Move.ADDRESSES)
                .filter(at -> editions.there().cell(at) != at)
                .forEach(moved::set);
        backstage = backstage(0);
    }

    private Backstage backstage(int frame) {
        return Backstage.of(Lists.immutable.of(editions.before(), editions.after()), moved, frame);
    }

    /**
     * With an {@code entry}, it has that routine and the changed ones that it leads to. If {@code strict}, every register counts. {@code stored} gives
     * the inputs that a routine has differed on before, by its name.
     */
    public static BuildDiff diff(
            Program before,
            Program after,
            Optional<String> entry,
            boolean strict,
            Function<String, ImmutableList<Sample>> stored,
            Effort effort) {
        Build old = new Build(before);
        Build now = new Build(after);
        Comparability.check(old, now);
        entry.filter(name -> old.find(name).isEmpty()).ifPresent(now::routine);
        ImmutableList<Atlas> atlases =
                effort.forEach("finding routines", Lists.immutable.of(old, now), build -> atlas(build, entry, effort));
        return diff(atlases.get(0), atlases.get(1), entry, strict, stored, effort);
    }

    /** For one routine of a build that is compared with many. The {@code old} atlas is made as {@link #atlas} makes it. */
    public static BuildDiff diff(Atlas old, Program after, String entry, boolean strict, Effort effort) {
        return diff(
                old,
                atlas(new Build(after), Optional.of(entry), effort),
                Optional.of(entry),
                strict,
                name -> Lists.immutable.empty(),
                effort);
    }

    public static Atlas atlas(Build build, Optional<String> entry, Effort effort) {
        return Atlas.of(build, wanted(build, entry), Care.LIGHT, effort);
    }

    private static BuildDiff diff(
            Atlas old,
            Atlas now,
            Optional<String> entry,
            boolean strict,
            Function<String, ImmutableList<Sample>> stored,
            Effort effort) {
        Program before = old.build().program();
        Program after = now.build().program();
        Differ differ = new Differ(Editions.of(old, now, effort.stop()), strict, stored, effort);
        ImmutableList<RoutineChange> routines = differ.routines(entry);
        if (routines.isEmpty() && !effort.stop().isDue()) {
            throw Location.of(after.name()).error("no routine was found in it", "Name one with --entry.");
        }
        return new BuildDiff(
                before,
                after,
                routines,
                differ.changedData(),
                RESTS_ON.newWithAll(after.premises().notEmpty() ? after.premises() : before.premises()),
                before.warnings().newWithAll(after.warnings()).distinct(),
                effort.stop().isDue());
    }

    private static IntList wanted(Build build, Optional<String> entry) {
        return IntLists.immutable.withAll(
                entry.filter(name -> build.find(name).isPresent()).stream().mapToInt(build::routine));
    }

    /** One routine is only as safe as the changed ones that it leads to, so those come with it. */
    private ImmutableList<RoutineChange> routines(Optional<String> entry) {
        IntList asked = entry.isPresent()
                ? wanted(editions.now(), entry)
                : editions.after().entries();
        MutableIntSet needed = IntSets.mutable.withAll(asked);
        entry.ifPresent(
                unused -> asked.each(each -> needed.addAll(editions.after().closure(each))));
        ImmutableList<Twin> changed = needed.toSortedList()
                .select(now -> lineup.oldOf(now).isPresent())
                .collect(now -> new Twin(lineup.oldOf(now).orElseThrow(), now))
                .select(twin -> lineup.calleesIfUnchanged(twin).isEmpty())
                .toImmutable();
        ImmutableList<Twin> regrouped = lineup.regrouped().select(twin -> needed.contains(twin.now()));
        Map<Integer, RoutineChange> decided = new HashMap<>();
        effort.forEach("comparing", changed, this::decide)
                .forEachWithIndex((change, i) -> decided.put(changed.get(i).now(), change));
        Map<Twin, Twin> causes = affected(
                changed.select(twin -> requireNonNull(decided.get(twin.now())).status() == Status.DIFFERS));

        IntList gone = entry.isEmpty()
                ? editions.before().entries()
                : asked.isEmpty() ? wanted(editions.old(), entry) : IntLists.immutable.empty();
        return IntLists.mutable
                .withAll(asked)
                .withAll(changed.collectInt(Twin::now))
                .distinct()
                .reject(now -> lineup.oldOf(now).isEmpty()
                        && (regrouped.anySatisfy(twin -> twin.now() == now)
                                || (entry.isEmpty() && isMisread(editions.reversed(), now))))
                .collect(now -> decided.containsKey(now) ? decided.get(now) : unedited(now, causes))
                .withAll(regrouped.collect(this::decide))
                .withAll(gone.reject(old -> lineup.newOf(old).isPresent()
                                || regrouped.anySatisfy(twin -> twin.old() == old)
                                || (entry.isEmpty() && isMisread(editions, old)))
                        .collect(old -> change(
                                editions.old().name(old),
                                Status.REMOVED,
                                Optional.of(edition(editions.before(), old, true)),
                                Optional.empty(),
                                "")))
                .toImmutable();
    }

    /** In an image, the addresses in some data can make it look like code in one build alone. */
    private static boolean isMisread(Editions editions, int entry) {
        return !editions.old().program().isSource() && new DataMatch(editions).isSameUpToNextLabel(entry);
    }

    private RoutineChange unedited(int now, Map<Twin, Twin> causes) {
        String name = editions.now().name(now);
        OptionalInt old = lineup.oldOf(now);
        if (old.isEmpty()) {
            return change(name, Status.ADDED, Optional.empty(), Optional.of(edition(editions.after(), now, true)), "");
        }
        Twin cause = causes.get(new Twin(old.getAsInt(), now));
        boolean exact = cause != null && editions.after().closure(now).size() <= FEW_ROUTINES;
        return change(
                name,
                cause == null ? Status.UNCHANGED : Status.AFFECTED,
                Optional.of(edition(editions.before(), old.getAsInt(), exact)),
                Optional.of(edition(editions.after(), now, exact)),
                cause == null ? "" : "it leads to " + editions.now().name(cause.now()));
    }

    private Backstage backstageFor(Twin twin) {
        int frame = Math.max(
                editions.before().traits(twin.old()).stack().orElse(0),
                editions.after().traits(twin.now()).stack().orElse(0));
        return backstage.holds(frame) ? backstage : backstage(frame);
    }

    private RoutineChange decide(Twin twin) {
        String name = lineup.newOf(twin.old()).isEmpty()
                ? editions.old().name(twin.old())
                : editions.now().name(twin.now());
        Stop stop =
                effort.time().isPresent() ? effort.startClock() : effort.stop().orAfter(LONGEST);
        Function<Register, Optional<Demand.Reason>> counts = register -> demand.of(twin.now(), register)
                .or(() -> Optional.of(new Demand.Reason(Optional.empty())).filter(unused -> strict));
        Arbiter.Ruling ruling = effort.stop().isDue()
                ? new Arbiter.Ruling(
                        Status.UNKNOWN, "the run was stopped", Lists.immutable.empty(), 0, Lists.immutable.empty())
                : new Arbiter(new Duel(editions, lineup, backstageFor(twin), twin, counts, stop), effort, stop)
                        .decide(stored.apply(name));
        boolean agree = ruling.status() == Status.EQUIVALENT || ruling.status() == Status.PASSED;
        return new RoutineChange(
                name,
                ruling.status(),
                Optional.of(edition(editions.before(), twin.old(), true)),
                Optional.of(edition(editions.after(), twin.now(), true)),
                ruling.grounds(),
                ruling.restsOn().newWithAll(agree ? new LostGuards(editions, backstage, effort).of(twin) : List.of()),
                ruling.cases(),
                ruling.differences());
    }

    /** For each unchanged routine that leads to one that differs, the nearest such. One that was shown to hide the difference ends the trail. */
    private Map<Twin, Twin> affected(ImmutableList<Twin> differing) {
        Map<Twin, MutableList<Twin>> callers = new HashMap<>();
        editions.after()
                .entries()
                .each(now -> lineup.oldOf(now)
                        .ifPresent(old -> lineup.calleesIfUnchanged(new Twin(old, now))
                                .ifPresent(callees -> callees.each(
                                        callee -> callers.computeIfAbsent(callee, unused -> Lists.mutable.empty())
                                                .add(new Twin(old, now))))));
        Map<Twin, Twin> causes = new HashMap<>();
        differing.each(twin -> causes.put(twin, twin));
        for (Deque<Twin> pending = new ArrayDeque<>(differing.castToList()); !pending.isEmpty(); ) {
            Twin callee = pending.remove();
            callers.getOrDefault(callee, Lists.mutable.empty())
                    .select(caller -> causes.putIfAbsent(caller, requireNonNull(causes.get(callee))) == null)
                    .each(pending::add);
        }
        return causes;
    }

    /** Exact cycles take a search, which is worth it only where they may have changed. */
    private RoutineChange.Edition edition(Atlas atlas, int entry, boolean exact) {
        Traits traits = exact ? atlas.followClosely(entry, effort.startClock()).traits() : atlas.traits(entry);
        try (OnDemand seeker = new OnDemand(atlas, entry, backstage, effort)) {
            Optional<CycleRange> cycles = exact
                    ? Timing.of(traits, seeker)
                    : Optional.of(traits.cycles())
                            .filter(unused -> traits.rise().isPresent());
            return new RoutineChange.Edition(
                    atlas.build().line(entry), atlas.body(entry).bytes(), cycles);
        }
    }

    private static RoutineChange change(
            String name,
            Status status,
            Optional<RoutineChange.Edition> before,
            Optional<RoutineChange.Edition> after,
            String grounds) {
        return new RoutineChange(
                name, status, before, after, grounds, Lists.immutable.empty(), 0, Lists.immutable.empty());
    }

    private ImmutableList<String> changedData() {
        Build old = editions.old();
        DataMatch data = new DataMatch(editions);
        return Lists.immutable
                .withAll(old.labels().positions())
                .flatCollect(label -> dataAt(label).stream().toList())
                .reject(data::isSameItself)
                .collect(start -> old.labels().describe(start.old()))
                .newWithAll(changedFirstValues());
    }

    /** The data that starts at a label, or that follows its code with no label of its own. */
    private Optional<Twin> dataAt(int label) {
        Atlas before = editions.before();
        OptionalInt there = editions.there().label(label);
        boolean continues = editions.old().labels().globalAt(label).isEmpty()
                && !before.isCode(label)
                && !before.isCode(label - 1)
                && editions.old().hasByteAt(label - 1);
        if (there.isEmpty()
                || continues
                || before.isCode(label) != editions.after().isCode(there.getAsInt())) {
            return Optional.empty();
        }
        return firstData(before, label)
                .flatMap(old -> firstData(editions.after(), there.getAsInt()).map(now -> new Twin(old, now)));
    }

    /** What follows code and is not named by it may be padding, or the cartridge's header. */
    private static Optional<Integer> firstData(Atlas atlas, int label) {
        Build build = atlas.build();
        IntPredicate isNamed =
                start -> IntStream.range(label, start).anyMatch(at -> build.wordAt(at) == Position.address(start));
        return build.labels().around(label).stream()
                .flatMapToInt(Span::addresses)
                .filter(at -> !atlas.isCode(at))
                .boxed()
                .findFirst()
                .filter(start -> build.hasByteAt(start) && (start == label || isNamed.test(start)));
    }

    /** An operand that the program patches is a variable, so no routine differs by what it starts with. */
    private ImmutableList<String> changedFirstValues() {
        Build old = editions.old();
        return Lists.immutable.fromStream(IntStream.range(0, Move.ADDRESSES)
                .filter(at ->
                        editions.before().isPatched(at) && editions.before().isCode(at))
                .filter(at -> old.byteAt(at)
                                != editions.now().byteAt(editions.there().cell(at))
                        && IntStream.of(at, at - 1)
                                .noneMatch(low -> editions.labelled(
                                                at,
                                                Math.max(0, old.wordAt(low)),
                                                editions.now()
                                                        .wordAt(editions.there().cell(at) - at + low))
                                        .isPresent()))
                .mapToObj(old.labels()::describe));
    }
}
