package org.z80check.workflow.archive;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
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
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Remarks;
import org.z80check.workflow.job.Job;

/** One routine's dealings with the archive. Whatever is wrong there becomes a note, and never hides the verdict. */
public final class StoredCases {
    private static final int OTHER_GARBAGE = 4;

    private final Job job;
    private final Binding binding;
    private final Optional<Archive> archive;

    /** The file that shows each failure that a stored case has led to. */
    private final Map<Failures.Failure, Path> sources = new HashMap<>();

    private @Nullable Shelf shelf;
    private Remarks unsaved = Remarks.NONE;
    private boolean stores = true;

    /** Without a {@code corpus}, no case is read or stored. */
    public StoredCases(Job job, Binding binding, Optional<Path> corpus) {
        this.job = job;
        this.binding = binding;
        archive = corpus.map(Archive::new);
    }

    /** A case with some other garbage, in case the routine now depends on it. */
    public static ImmutableList<Case> withOtherGarbage(Case given, long seed) {
        Dice dice = new Dice(seed, 0);
        return Lists.immutable.fromStream(Stream.generate(() -> given.withGarbage(dice.garbageSeed(), Case.NO_PINS))
                .limit(OTHER_GARBAGE));
    }

    /** Runs every stored case that applies. */
    public Remarks replay(Runner runner, Tally tally, long seed, Stop stop, Runnable heartbeat) {
        if (archive.isEmpty()) {
            return Remarks.NONE;
        }
        ReplayNotes notes = new ReplayNotes(binding.contract().name(), shelf());
        ImmutableList<Entry> own = own(archive.get(), notes);
        Fitter fitter = new Fitter(binding);
        for (Entry entry : own) {
            if (stop.isDue() && tally.cases() > 0) {
                notes.stopped();
                continue;
            }
            NamedCase values = entry.stored().valuesFor(binding.contract());
            Fit fit = fitter.fit(values);
            notes.count(entry, fit, !values.equals(entry.stored().values()));
            if (fit instanceof Fit.Runs runs) {
                run(runner, tally, seed, runs.given(), entry.file());
                heartbeat.run();
            }
        }
        return notes.remarks();
    }

    /** The failures that the stored cases show. */
    public Set<Failures.Failure> failures() {
        return sources.keySet();
    }

    /** From now on, the archive is only read. */
    public void storeNothing() {
        stores = false;
    }

    /** Stores a finding's case, unless the archive has it. */
    public Finding save(Finding finding) {
        Optional<Path> source = sources.entrySet().stream()
                .filter(each -> each.getKey().rule().equals(finding.rule())
                        && each.getKey().witness().equals(finding.witness()))
                .map(Map.Entry::getValue)
                .findFirst();
        try {
            return source.or(() -> archive.filter(unused -> stores)
                            .map(known -> shelf().save(new StoredCase(
                                            known.owner(binding.contract(), job.contract()),
                                            NamedCase.of(binding, finding.witness()),
                                            StoredPlaces.of(binding.contract()),
                                            Optional.of(Discovery.of(job.portableName(), binding, finding))))
                                    .file()))
                    .map(finding::storedAt)
                    .orElse(finding);
        } catch (InputException e) {
            unsaved = unsaved.and(Remarks.NONE.noting(e.sentence()));
            return finding;
        }
    }

    /** Why cases could not be stored. */
    public Remarks unsaved() {
        return unsaved;
    }

    /** This routine's own cases come first. They are as small as they get, so a rerun reports them again. */
    private ImmutableList<Entry> own(Archive known, ReplayNotes notes) {
        Owner owner = known.owner(binding.contract(), job.contract());
        ImmutableList<Entry> entries = shelf().entries();
        entries.reject(entry -> entry.stored().owner().isSame(owner)).each(notes::foreign);
        ImmutableList<Entry> orphans = known.orphans(owner);
        orphans.select(entry -> !known.isFormer(entry, owner) && wasFoundHere(entry))
                .each(notes::orphan);
        return entries.select(entry -> entry.stored().owner().isSame(owner))
                .newWithAll(orphans.select(entry -> known.isFormer(entry, owner)))
                .toSortedListBy(entry -> !wasFoundHere(entry))
                .toImmutable();
    }

    private boolean wasFoundHere(Entry entry) {
        return entry.stored().found().map(Discovery::routine).equals(Optional.of(job.portableName()));
    }

    /** A stored case counts once, however many ways it is tried. */
    private void run(Runner runner, Tally tally, long seed, Case given, Path file) {
        Tally once = new Tally();
        Outcome outcome = once.run(runner, given).orElseThrow();
        // The layout and garbage were needed where the case was found. Here they may be beside the point.
        Case usual = given.withLayout(Layout.USUAL.key());
        for (Case plainer : Lists.immutable
                .of(usual.withGarbage(0, Case.NO_PINS), usual, given.withGarbage(0, Case.NO_PINS), given)
                .distinct()) {
            for (Failures.Failure failure :
                    plainer.equals(given) ? once.failures().all() : failuresOf(runner, plainer)) {
                tally.failures().add(failure);
                if (outcome.broken().contains(failure.rule())) {
                    sources.putIfAbsent(failure, file);
                }
            }
        }
        tally.absorb(once);
        if (outcome.broken().isEmpty()) {
            withOtherGarbage(given, seed)
                    .flatCollect(other -> failuresOf(runner, other))
                    .each(tally.failures()::add);
        }
    }

    private static ImmutableList<Failures.Failure> failuresOf(Runner runner, Case given) {
        Tally aside = new Tally();
        aside.run(runner, given);
        return aside.failures().all();
    }

    private Shelf shelf() {
        shelf = shelf == null ? archive.orElseThrow().shelf(binding.contract().name()) : shelf;
        return shelf;
    }
}
