package org.z80check.lsp.review;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Effort;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.emulator.program.Segment;
import org.z80check.lsp.text.Buffer;
import org.z80check.workflow.job.Proving;
import org.z80check.workflow.job.Settings;

/** The work that follows one edit: the checks on one thread, and the surveys of the open files on another. */
final class Review {
    /** Findings matter more than costs, so the checks have both cores for this long. */
    private static final Duration HEAD_START = Duration.ofMillis(500);

    private final Stop stop;
    private final Path cache;
    private final Consumer<Overview> listener;
    private final CompletableFuture<Stop> checked = new CompletableFuture<>();
    private volatile Overview overview;

    /** The {@code listener} hears of each step, until the {@code stop} is due. What a stopped step has come to means nothing. */
    Review(Overview read, Path cache, Stop stop, Consumer<Overview> listener) {
        overview = read;
        this.cache = cache;
        this.stop = stop;
        this.listener = listener;
    }

    /** The routines nearest to the {@code edit} come first. */
    void run(Optional<Location> edit) {
        advance(same -> same);
        CompletableFuture<Void> surveys = Threads.start(this::surveyAll);
        for (Pledged routine : overview.routines().toSortedListBy(each -> distance(each, edit))) {
            if (routine.state() instanceof Pledged.Pending pending && !stop.isDue()) {
                Pledged done = routine.check(
                        pending.binding(), settings(routine.listed().corpus()));
                advance(now -> now.with(done));
            }
        }
        checked.complete(stop);
        Threads.await(surveys);
        advance(now -> now.with(now.sheets(), Overview.Stage.DONE));
    }

    private synchronized void advance(UnaryOperator<Overview> step) {
        if (!stop.isDue()) {
            overview = step.apply(overview);
            listener.accept(overview);
        }
    }

    private static int distance(Pledged routine, Optional<Location> edit) {
        return routine.reach().isEmpty()
                ? 0
                : edit.map(at -> routine.reach()
                                .select(line -> line.file().equals(at.file()))
                                .collectInt(line -> Math.abs(line.line() - at.line()))
                                .minIfEmpty(Integer.MAX_VALUE))
                        .orElse(0);
    }

    private Settings settings(Path corpus) {
        return Settings.defaults().until(stop).withCorpus(corpus).with(new Proving.Cached(cache, Optional.empty()));
    }

    private void surveyAll() {
        MutableMap<Path, SourceSheet> sheets = Maps.mutable.empty();
        overview.buffers()
                .of(Buffer.Kind.ASSEMBLY)
                .each(buffer -> overview.sources()
                        .detectOptional(
                                source -> !stop.isDue() && source.textOf(buffer).isPresent())
                        .ifPresent(source -> guarded(
                                source,
                                buffer.path(),
                                () -> outline(source, buffer, sheets)
                                        .ifPresent(sheet -> sheets.put(buffer.path(), sheet)))));
        advance(now -> now.with(sheets.toImmutable(), Overview.Stage.OUTLINED));
        checked.completeOnTimeout(stop, HEAD_START.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        for (SourceSheet.Depth depth : List.of(SourceSheet.Depth.CALLEES, SourceSheet.Depth.WHOLE)) {
            overview.sheets().collect(SourceSheet::build).toSet().each(build -> survey(build, depth));
        }
    }

    private Optional<SourceSheet> outline(Source source, Buffer buffer, MutableMap<Path, SourceSheet> others) {
        Predicate<SourceSheet> isOfSource =
                sheet -> Source.isSame(sheet.source().program(), source.program());
        Optional<SourceSheet> last = Optional.ofNullable(overview.sheets().get(buffer.path()));
        Build build = Lists.mutable
                .withAll(others.values())
                .withAll(overview.sheets().valuesView())
                .detectOptional(isOfSource::test)
                .map(SourceSheet::build)
                .orElseGet(() -> new Build(source.program()));
        return SourceSheet.of(
                        source, build, buffer, last.map(SourceSheet::routines).orElseGet(Sets.immutable::empty))
                .map(fresh -> last.filter(isOfSource)
                        .filter(sheet -> sheet.source().project().equals(source.project()))
                        .orElse(fresh));
    }

    /** Following a whole game takes seconds. In a ROM, no routine can change another, so those of a file can be had sooner. */
    private void survey(Build build, SourceSheet.Depth depth) {
        ImmutableMap<Path, SourceSheet> due = overview.sheets()
                .select((file, sheet) ->
                        sheet.build().equals(build) && sheet.depth().compareTo(depth) < 0);
        boolean hasShortCut = build.program().sources().size() > 1
                && build.image()
                        .segments()
                        .allSatisfy(segment -> segment.rom() || segment.content() == Segment.Content.RESERVED);
        if (due.isEmpty() || stop.isDue() || (depth == SourceSheet.Depth.CALLEES && !hasShortCut)) {
            return;
        }
        Effort effort = new Effort(
                stop,
                Settings.DEFAULT_SEED,
                OptionalLong.empty(),
                Optional.empty(),
                Runtime.getRuntime().availableProcessors(),
                headway -> {});
        MutableIntList wanted = IntLists.mutable.empty();
        due.each(sheet -> wanted.addAll(sheet.positions()));
        MutableMap<Path, SourceSheet> done =
                due.collectValues((file, sheet) -> sheet.givenUp()).toMap();
        if (wanted.notEmpty()) {
            guarded(due.getAny().source(), due.keysView().getAny(), () -> {
                Atlas atlas = depth == SourceSheet.Depth.WHOLE
                        ? Atlas.of(build, wanted, effort)
                        : Atlas.from(build, wanted, effort);
                due.reject((file, sheet) -> stop.isDue())
                        .forEachKeyValue((file, sheet) -> done.put(file, sheet.surveyed(atlas, depth, effort)));
            });
        }
        advance(now -> now.with(now.sheets().newWithMap(done), now.stage()));
    }

    private void guarded(Source source, Path file, Runnable step) {
        Crashes.failureOf(Location.of(file), step)
                .filter(unused -> source.project().isPresent())
                .ifPresent(problem ->
                        advance(now -> now.with(Mark.of(problem, Location.of(file), DiagnosticSeverity.Warning))));
    }
}
