package org.z80check.workflow.steps;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.base.UserFiles;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.workflow.cache.KeptProof;
import org.z80check.workflow.cache.ProofCache;
import org.z80check.workflow.job.Proving;
import org.z80check.workflow.job.Settings;

/** Has a project's cache stand in for the search, where it has a proof of the same problem. */
public record Reuse(Engines engines, Tally tally, String routine) {

    /**
     * The stored cases have run. {@code command} names the search, and {@code course} is how that goes when it ends in a proof.
     */
    public Standing or(String command, Course course, Supplier<Standing> search) {
        Settings settings = engines.settings();
        Problem problem = engines.sampler().problem();
        if (!(settings.proving() instanceof Proving.Cached cached)
                || problem.model().isPresent()
                || !tally.failures().isEmpty()) {
            return search.get();
        }
        ProofCache cache = new ProofCache(
                cached.folder(),
                problem,
                Lists.immutable
                        .<Object>of(command, routine, settings.seed(), settings.cases(), cached.givenTime())
                        .collect(String::valueOf));
        return cache.find()
                .filter(this::recall)
                .map(kept -> new Standing(course, kept.proof(), Verdict.PASSED, true))
                .orElseGet(() -> searchAndKeep(cache, cached.folder(), search));
    }

    /** It runs the quickest and the slowest case again, and trusts no proof that they belie. */
    private boolean recall(KeptProof kept) {
        Tally again = new Tally();
        Runner runner = engines.sampler().newRunner();
        for (Costs.Extreme each :
                kept.costs().map(costs -> List.of(costs.best(), costs.worst())).orElse(List.of())) {
            if (again.run(runner, each.witness()).isEmpty()
                    || !again.failures().isEmpty()
                    || runner.machine().cycles() != each.cycles()) {
                return false;
            }
        }
        again.addCases(kept.cases() - again.cases());
        again.markReached(kept.reached());
        kept.costs().ifPresent(costs -> {
            again.markStack(costs.stack());
            costs.meanCycles().ifPresent(again::markMean);
        });
        tally.absorb(again);
        engines.sampler().rig().recall(kept.taken());
        return true;
    }

    private Standing searchAndKeep(ProofCache cache, Path folder, Supplier<Standing> search) {
        long stored = tally.cases();
        Standing standing = search.get();
        if (standing.proof().complete()
                && tally.failures().isEmpty()
                && !standing.course().cutShort()
                && !engines.stop().isDue()) {
            engines.settings().beforeStoring().run();
            try {
                cache.keep(
                        standing.proof(),
                        tally,
                        tally.cases() - stored,
                        engines.sampler().rig().edges());
            } catch (IOException e) {
                return standing.after(Course.START.noting(
                        "The proof could not be kept in " + folder + ": " + UserFiles.reason(e) + "."));
            }
        }
        return standing;
    }
}
