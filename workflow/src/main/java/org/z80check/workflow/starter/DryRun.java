package org.z80check.workflow.starter;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.emulator.program.Span;
import org.z80check.fuzz.Pace;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.result.Finding;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.contract.Role;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.spec.result.Result;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.job.Engine;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.steps.Engines;

/** Checks a routine briefly against its draft. It widens what the analysis could not bound, and says what still fails. */
final class DryRun {
    static final long MOST_CYCLES = 2_000_000_000;
    static final int MOST_STACK = 16_384;
    private static final long LONG_CALL = 20_000_000;
    private static final int DEEP_STACK = 2048;
    private static final int CASES = 2000;
    private static final int FEWEST_CASES = 64;
    private static final long INSTRUCTIONS = 20_000_000;
    private static final int MOST_FAULTS = 3;

    /** The cases come first, and take a small part of this. */
    private static final Duration LONGEST_WITH_SOLVER = Duration.ofSeconds(5);

    /** Cases are counted, so that a slow machine writes the same contract. This catches what the counts miss. */
    private static final Duration LONGEST_MENDING = Duration.ofMinutes(2);

    /** A draft, and what checking it showed. */
    private record Take(StarterContract draft, Result result) {
        ImmutableList<Finding> findings(FindingKind kind) {
            return result.findings().select(each -> each.rule().kind() == kind);
        }
    }

    private final Job job;
    private final Study study;
    private final Stop stop;

    DryRun(Job job, Study study, Stop stop) {
        this.job = job;
        this.study = study;
        this.stop = stop;
    }

    /** It is unusable input if no draft loads. */
    StarterContract mend(StarterContract first) {
        Stop patience = stop.orAfter(LONGEST_MENDING);
        Take take = run(first);
        take = firstCure(take, FindingKind.TIMEOUT, this::forWaits, patience);
        take = firstCure(take, FindingKind.STRAY_WRITE, this::forWrites, patience);
        StarterContract draft = take.draft();
        if (draft.cycles() == LONG_CALL && take.result().costs().isPresent()) {
            long worst = take.result().costs().get().worst().cycles();
            draft = draft.taking((2 * worst / Limits.DEFAULT_CYCLE_BUDGET + 1) * Limits.DEFAULT_CYCLE_BUDGET);
        }
        // The analysis takes code that it cannot follow to leave anything, and so lists no change before it.
        ImmutableList<Finding> clobbers = take.findings(FindingKind.CLOBBERED_REGISTER)
                .select(unused -> study.traits().gaps().notEmpty());
        return take.result()
                .findings()
                .newWithoutAll(clobbers)
                .distinctBy(each -> each.rule().kind())
                .take(MOST_FAULTS)
                .collect(each -> "`check` finds a fault, in the routine or in this contract: at "
                        + each.culprit().line().cite() + ", " + each.summary() + ".")
                .injectInto(
                        draft.clobbering(clobbers.collect(each -> each.rule().subject())), StarterContract::doubting);
    }

    private Take firstCure(Take take, FindingKind kind, Function<Take, List<StarterContract>> cures, Stop patience) {
        return take.findings(kind).isEmpty()
                ? take
                : cures.apply(take).stream()
                        .takeWhile(unused -> !patience.isDue())
                        .map(this::run)
                        .filter(other -> other.findings(kind).size()
                                        < take.findings(kind).size()
                                && other.result().costs().isPresent())
                        .findFirst()
                        .orElse(take);
    }

    /** A hardware register keeps its value through a case, so a wait for it ends at once or never. */
    private List<StarterContract> forWaits(Take take) {
        StarterContract draft = take.draft();
        IntList changing = study.build().hardware().volatileRegisters();
        ImmutableList<Datum> polled =
                draft.data().select(each -> each.role() == Role.INPUT && changing.contains(each.key()));
        MutableList<StarterContract> cures = study.sought()
                .collect(value -> polled.collect(awaited -> draft.withData(each ->
                        polled.contains(each) ? each.within(new Span(each.equals(awaited) ? value : 0, 1)) : each)))
                .flatCollect(each -> each, Lists.mutable.<StarterContract>empty())
                .distinct()
                .collect(held -> held.doubting("It waits for the hardware, so "
                        + polled.collect(Datum::name).makeString("`", "`, `", "`")
                        + " is held at a value that ends the wait."));
        return draft.cycles() < LONG_CALL ? cures.with(draft.taking(LONG_CALL)) : cures;
    }

    private List<StarterContract> forWrites(Take take) {
        StarterContract draft = take.draft();
        MutableList<StarterContract> cures = Lists.mutable.empty();
        if (take.findings(FindingKind.STRAY_WRITE)
                .allSatisfy(each -> !each.witness().layout().equals(Layout.USUAL.key()))) {
            cures.add(
                    draft.stating("layout one-page")
                            .doubting(
                                    "It goes astray where its data crosses a 256-byte page. Keep `layout one-page` only if none does."));
        }
        if (study.traits().stack().isEmpty()
                || (study.traits().gaps().notEmpty() && study.traits().stack().getAsInt() <= Limits.DEFAULT_STACK)) {
            cures.add(draft.stating("limit stack " + DEEP_STACK + "   // No bound was found. Give the real one."));
        }
        Predicate<Datum> unsized = each -> each.mould() == Datum.Mould.BUFFER && each.changed();
        for (int size : new int[] {0x100, 0x400}) {
            if (draft.data().anySatisfy(each -> unsized.test(each) && each.size() < size)) {
                cures.add(draft.withData(each -> unsized.test(each) ? each.atLeast(size) : each));
            }
        }
        return cures;
    }

    /** A path that the analysis could not follow may need one more of the undefined names. */
    private Take run(StarterContract draft) {
        ContractRequest flags = job.contract();
        ImmutableList<String> none = Lists.immutable.empty();
        ContractRequest request =
                new ContractRequest("", none, none, none, Optional.empty(), flags.onePage(), flags.packed(), false);
        try {
            Binding binding = job.bind(ContractLoader.parse("the drafted contract", draft.text(), request));
            return new Take(draft, Workflows.check(job, binding, settings(draft, binding)));
        } catch (InputException e) {
            return run(draft.stating(study.build()
                    .externals()
                    .byName()
                    .select(each -> e.problem().equals("`" + each.name() + "` is not defined"))
                    .collect(Drafter::standIn)
                    .detectOptional(line -> !draft.statements().contains(line))
                    .orElseThrow(() -> e)));
        }
    }

    private Settings settings(StarterContract draft, Binding binding) {
        boolean open =
                study.traits().gaps().notEmpty() || draft.data().anySatisfy(each -> each.mould() == Datum.Mould.BUFFER);
        long affordable =
                INSTRUCTIONS / Pace.of(Engines.sampler(binding.problem(), stop)).cost();
        // The solver is needed only for the rare paths of what the analysis left open, and only if cases are quick.
        boolean solves = open && affordable >= CASES;
        return new Settings(
                solves ? Optional.empty() : Optional.of(Engine.RANDOM),
                Settings.DEFAULT_SEED,
                OptionalLong.of(Math.max(FEWEST_CASES, Math.min(CASES, affordable))),
                solves ? Optional.of(LONGEST_WITH_SOLVER) : Optional.empty(),
                1,
                Optional.empty(),
                stop,
                progress -> {});
    }
}
