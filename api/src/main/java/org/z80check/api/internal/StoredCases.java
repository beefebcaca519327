package org.z80check.api.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.corpus.Archive;
import org.z80check.corpus.Discovery;
import org.z80check.corpus.Entry;
import org.z80check.corpus.Fit;
import org.z80check.corpus.Fitter;
import org.z80check.corpus.NamedCase;
import org.z80check.corpus.Owner;
import org.z80check.corpus.Shelf;
import org.z80check.corpus.StoredCase;
import org.z80check.corpus.StoredPlaces;
import org.z80check.fuzz.Dice;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.Layout;
import org.z80check.spec.result.Finding;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.Failures;
import org.z80check.spec.run.Outcome;
import org.z80check.spec.run.Runner;
import org.z80check.spec.run.Tally;

/** One search's dealings with the archive. Whatever is wrong there becomes a note, and never hides the verdict. */
public final class StoredCases {
    private static final int OTHER_GARBAGE = 4;
    private static final ImmutableIntIntMap NO_PINS = IntIntMaps.immutable.empty();

    private final Search search;

    /** The file that shows each failure that a stored case has led to. */
    private final Map<Failures.Failure, Path> sources = new HashMap<>();

    private @Nullable Shelf shelf;

    StoredCases(Search search) {
        this.search = search;
    }

    /** Runs every stored case that applies. */
    public void replay() {
        shelf().ifPresent(known -> replay(known, entry -> true));
    }

    /** Runs the chosen cases, and has their failures reported as they are stored. */
    void replayUnshrunk(Predicate<Entry> chosen) {
        shelf().ifPresent(known -> replay(known, chosen));
        sources.keySet().forEach(search.shrinker()::keep);
    }

    /** Stores a finding's case, unless the archive has it. */
    Finding save(Finding finding) {
        Binding binding = search.binding();
        Optional<Path> source = sources.entrySet().stream()
                .filter(each -> each.getKey().rule().equals(finding.rule())
                        && each.getKey().witness().equals(finding.witness()))
                .map(Map.Entry::getValue)
                .findFirst();
        try {
            return source.or(() -> shelf().map(known -> known.save(new StoredCase(
                                    owner(),
                                    NamedCase.of(binding, finding.witness()),
                                    StoredPlaces.of(binding.contract()),
                                    Optional.of(Discovery.of(routine(), binding, finding))))
                            .file()))
                    .map(finding::storedAt)
                    .orElse(finding);
        } catch (InputException e) {
            String note = ReplayNotes.sentence(e);
            if (!search.notes().contains(note)) {
                search.notes().add(note);
            }
            return finding;
        }
    }

    private void replay(Shelf known, Predicate<Entry> chosen) {
        ReplayNotes notes = new ReplayNotes(search.binding().contract().name(), known);
        Owner owner = owner();
        ImmutableList<Entry> entries = known.entries().select(chosen::test);
        entries.reject(entry -> entry.stored().owner().isSame(owner)).each(notes::foreign);
        ImmutableList<Entry> orphans = archive().orphans(owner).select(chosen::test);
        orphans.select(entry -> !archive().isFormer(entry, owner) && wasFoundHere(entry))
                .each(notes::orphan);
        // This routine's own cases come first. They are as small as they get, so a rerun reports them again.
        MutableList<Entry> own = entries.select(entry -> entry.stored().owner().isSame(owner))
                .newWithAll(orphans.select(entry -> archive().isFormer(entry, owner)))
                .toSortedListBy(entry -> !wasFoundHere(entry));
        if (own.notEmpty()) {
            Fitter fitter = new Fitter(search.binding());
            Runner runner = search.sampler().newRunner();
            for (Entry entry : own) {
                if (search.stop().isDue() && search.tally().cases() > 0) {
                    notes.stopped();
                    continue;
                }
                NamedCase values = entry.stored().valuesFor(search.binding().contract());
                Fit fit = fitter.fit(values);
                notes.count(entry, fit, !values.equals(entry.stored().values()));
                if (fit instanceof Fit.Runs runs) {
                    run(runner, runs.given(), entry.file());
                    search.report("stored cases");
                }
            }
        }
        search.notes().addAllIterable(notes.sentences());
        search.warnings().addAllIterable(notes.warnings());
    }

    private boolean wasFoundHere(Entry entry) {
        return entry.stored().found().map(Discovery::routine).equals(Optional.of(routine()));
    }

    /** A stored case counts once, however many ways it is tried. */
    private void run(Runner runner, Case given, Path file) {
        Tally once = new Tally();
        Outcome outcome = once.run(runner, given).orElseThrow();
        // The layout and garbage were needed where the case was found. Here they may be beside the point.
        Case usual = given.withLayout(Layout.USUAL.key());
        for (Case plainer : Lists.immutable
                .of(usual.withGarbage(0, NO_PINS), usual, given.withGarbage(0, NO_PINS), given)
                .distinct()) {
            for (Failures.Failure failure :
                    plainer.equals(given) ? once.failures().all() : failures(runner, plainer)) {
                search.tally().failures().add(failure);
                if (outcome.broken().contains(failure.rule())) {
                    sources.putIfAbsent(failure, file);
                }
            }
        }
        search.tally().absorb(once);
        Dice dice = new Dice(search.settings().seed(), 0);
        for (int i = 0; i < OTHER_GARBAGE && outcome.broken().isEmpty(); i++) {
            failures(runner, given.withGarbage(dice.garbageSeed(), NO_PINS))
                    .each(search.tally().failures()::add);
        }
    }

    private static ImmutableList<Failures.Failure> failures(Runner runner, Case given) {
        Tally aside = new Tally();
        aside.run(runner, given);
        return aside.failures().all();
    }

    /** No folder is named, since the archive moves between machines. */
    String routine() {
        Job job = search.job();
        return job.name().equals(job.file().toString())
                ? job.file().getFileName()
                        + job.contract().entry().map(entry -> " " + entry).orElse("")
                : job.name();
    }

    private Archive archive() {
        return new Archive(search.settings().corpus().orElseThrow());
    }

    private Owner owner() {
        return archive().owner(search.binding().contract(), search.job().contract());
    }

    private Optional<Shelf> shelf() {
        if (shelf == null) {
            shelf = search.settings()
                    .corpus()
                    .map(root ->
                            new Archive(root).shelf(search.binding().contract().name()))
                    .orElse(null);
        }
        return Optional.ofNullable(shelf);
    }
}
