package org.z80check.analysis.diff;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.analysis.flow.Gap;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.graph.Demand;
import org.z80check.analysis.result.Difference;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.Sample;
import org.z80check.analysis.result.Status;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.Draws;
import org.z80check.analysis.testbed.InputNames;
import org.z80check.analysis.testbed.Pins;
import org.z80check.analysis.testbed.RamViews;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;

/** Decides whether a changed routine does what it did: by stored inputs, drawn ones, and then a proof. */
final class Arbiter {
    private static final long FIRST_CASES = 300;
    private static final long USUAL_CASES = 4000;

    /** In T-states, for both versions together. */
    private static final long FIRST_WORK = 1_500_000;

    private static final long USUAL_WORK = 15_000_000;
    private static final long FEWEST_CASES = 20;
    private static final int CASES_FOR_EACH_SP = 8;
    private static final long STEPS_FOR_OTHER_SPS = 60_000;
    private static final int MOST_SUBJECTS = 6;
    private static final Budget BUDGET = new Budget(6_000_000, 500_000_000, 15_000);

    /** What has been made of it. */
    record Ruling(
            Status status,
            String grounds,
            ImmutableList<String> restsOn,
            long cases,
            ImmutableList<Difference> differences) {}

    private final Duel duel;
    private final Bout bout;
    private final Effort effort;
    private final Stop stop;
    private final Map<String, Pins> found = new LinkedHashMap<>();
    private final Set<String> restsOn = new LinkedHashSet<>();
    private Draws draws;
    private long drawn;
    private long cases;

    Arbiter(Duel duel, Effort effort, Stop stop) {
        this.duel = duel;
        this.effort = effort;
        this.stop = stop;
        bout = duel.bout();
        draws = draws(duel, effort.seed());
    }

    private static Draws draws(Duel duel, long seed) {
        Backstage backstage = duel.backstage();
        ImmutableList<Version> both = Lists.immutable.of(duel.old(), duel.now());
        MutableIntList pointers = IntLists.mutable.empty();
        MutableIntList constants = IntLists.mutable.empty();
        both.each(version -> {
            Draws.pointers(version.traits().usage().pointers(), backstage)
                    .each(key -> pointers.add(version.shared(key)));
            constants.addAll(Draws.constants(version.atlas(), version.entry()));
        });
        return Draws.of(seed, backstage, pointers, constants);
    }

    Ruling decide(ImmutableList<Sample> stored) {
        OptionalInt astray = IntStream.concat(duel.old().astray().stream(), duel.now().astray().stream())
                .findFirst();
        if (astray.isPresent()) {
            return unknown("the variables that the banks of RAM have at " + Disassembler.hexWord(astray.getAsInt())
                    + " have not moved alike");
        }
        stored.each(sample -> {
            moveStack(InputNames.lowSp(sample));
            attempt(names().pins(sample));
        });
        moveStack(0);
        fuzz(FIRST_CASES, FIRST_WORK);
        StackPlaces places = StackPlaces.of(duel);
        fuzzAt(places.forCases());
        MutableList<NoProof> failures = Lists.mutable.empty();
        Optional<Ruling> proved = found.isEmpty() ? proveAt(places.forProofs(), failures) : Optional.empty();
        if (proved.isPresent()) {
            return bout.otherPort().map(this::unknown).orElseGet(proved::get);
        }
        failures.flatCollect(NoProof::inputs).each(this::attempt);
        if (found.isEmpty()) {
            boolean open = effort.time().isPresent() || effort.cases().isPresent();
            fuzz(
                    effort.cases().orElse(effort.time().isPresent() ? Long.MAX_VALUE : USUAL_CASES),
                    open ? Long.MAX_VALUE : USUAL_WORK);
        }
        if (found.isEmpty()) {
            return bout.otherPort().map(this::unknown).orElseGet(() -> withoutProof(failures));
        }
        return duel.looksLikeData()
                ? unknown(
                        found.keySet().iterator().next()
                                + " differs, but nothing calls it and only the addresses in its bytes have changed, so it may be data")
                : new Ruling(Status.DIFFERS, "", Lists.immutable.empty(), cases, differences());
    }

    /** At the usual SP, and then at as many of the others as it can afford. */
    private Optional<Ruling> proveAt(IntList lowSps, MutableList<NoProof> failures) {
        Optional<Ruling> proved = prove(failures);
        long end = duel.steps() + STEPS_FOR_OTHER_SPS;
        for (int i = 0; i < lowSps.size() && duel.steps() < end && proved.isPresent(); i++) {
            moveStack(lowSps.get(i));
            proved = prove(failures);
        }
        return proved;
    }

    private Optional<Ruling> prove(MutableList<NoProof> failures) {
        Optional<Gap> undefined = duel.old()
                .traits()
                .gaps()
                .newWithAll(duel.now().traits().gaps())
                .detectOptional(Gap::hasStandIn);
        if (undefined.isPresent()) {
            failures.add(new NoProof(undefined.get().reason()));
            return Optional.empty();
        }
        boolean bounded = duel.old().traits().cycles().max().isPresent()
                && duel.now().traits().cycles().max().isPresent();
        ImmutableList<Stops.Cutting> ways = bounded
                ? Lists.immutable.of(Stops.Cutting.LEAST, Stops.Cutting.AT_CALLS_AND_LOOPS)
                : Lists.immutable.of(Stops.Cutting.AT_CALLS_AND_LOOPS, Stops.Cutting.AT_CALLS);
        for (Stops.Cutting cutting : ways) {
            Budget budget = effort.time().map(time -> Budget.lasting(time, 1)).orElse(BUDGET);
            try (Decider decider = new Decider(budget, 1, stop)) {
                Lockstep lockstep = new Lockstep(
                        duel,
                        cutting,
                        decider,
                        cutting == Stops.Cutting.AT_CALLS ? budget.steps() / 5 : budget.steps(),
                        stop);
                restsOn.addAll(lockstep.prove().castToList());
                String method = decider.methods().isEmpty()
                        ? "symbolic execution"
                        : decider.methods().makeString(" and ");
                return Optional.of(new Ruling(
                        Status.EQUIVALENT,
                        "by " + method + (lockstep.hasCut() ? ", from each call or loop to the next" : ""),
                        withIgnored(Lists.immutable.withAll(restsOn)),
                        cases,
                        Lists.immutable.empty()));
            } catch (NoProof e) {
                failures.add(e);
                e.inputs().each(this::attempt);
                // Pieces rest on more than the whole does, so they cannot undo what it has shown.
                if (!found.isEmpty()
                        || (cutting == Stops.Cutting.LEAST && e.inputs().notEmpty())) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    /** Cases that have not run all of the new code are no evidence about the rest. */
    private Ruling withoutProof(ListIterable<NoProof> failures) {
        String why = failures.detectOptional(NoProof::parted)
                .orElseGet(failures::getFirst)
                .reason();
        Version now = duel.now();
        OptionalInt missed = now.atlas()
                .body(now.entry())
                .instructions()
                .primitiveStream()
                .filter(site -> !bout.reached().contains(site))
                .findFirst();
        if (bout.doubt().isPresent()) {
            return unknown(bout.doubt().get());
        } else if (cases < Math.min(FEWEST_CASES, effort.cases().orElse(FEWEST_CASES))) {
            return unknown(why + "; and " + (cases == 0 ? "no" : "hardly any") + " input made both return");
        } else if (missed.isPresent()) {
            return unknown(why + "; and no input reached " + duel.cite(true, missed.getAsInt()));
        } else if (failures.anySatisfy(NoProof::isForGood)) {
            return unknown(failures.detect(NoProof::isForGood).reason());
        }
        return new Ruling(Status.PASSED, why, withIgnored(Lists.immutable.empty()), cases, Lists.immutable.empty());
    }

    private Ruling unknown(String why) {
        return new Ruling(Status.UNKNOWN, why, Lists.immutable.empty(), cases, Lists.immutable.empty());
    }

    private ImmutableList<String> withIgnored(ImmutableList<String> premises) {
        ImmutableList<Register> ignored = duel.ignored();
        return ignored.isEmpty()
                ? premises
                : premises.newWith(
                        "no caller reading " + ignored.collect(Register::label).makeString(", "));
    }

    private void fuzz(long most, long work) {
        long end = bout.spent() + Math.min(work, Long.MAX_VALUE - bout.spent());
        for (;
                drawn < Math.min(most, effort.cases().orElse(most))
                        && (drawn < FEWEST_CASES || bout.spent() < end)
                        && !stop.isDue()
                        && (found.isEmpty() || drawn < FIRST_CASES);
                drawn++) {
            attemptDraw(drawn);
        }
    }

    private void fuzzAt(IntList lowSps) {
        long most = Math.min(
                (long) lowSps.size() * CASES_FOR_EACH_SP, effort.cases().orElse(Long.MAX_VALUE));
        long end = bout.spent() + USUAL_WORK;
        for (int i = 0; i < most && found.isEmpty() && bout.spent() < end && !stop.isDue(); i++) {
            moveStack(lowSps.get(i / CASES_FOR_EACH_SP));
            attemptDraw(i);
        }
        moveStack(0);
    }

    /** Once a difference is found the stack stays, since the input holds its addresses. */
    private void moveStack(int lowSp) {
        if (found.isEmpty() && lowSp != duel.backstage().lowSp()) {
            bout.moveStack(lowSp);
            draws = draws(duel, effort.seed());
        }
    }

    private InputNames names() {
        return new InputNames(duel.old().build(), duel.backstage());
    }

    /** Pointers are drawn with care only for the bank of RAM on entry, so the other banks mostly hold the same. */
    private void attemptDraw(long index) {
        IntUnaryOperator garbage = draws.get(index);
        attempt(index % 3 == 0 ? garbage : key -> RamViews.hasKey(key) ? 0 : garbage.applyAsInt(key));
    }

    private void attempt(IntUnaryOperator garbage) {
        MutableList<Bout.Contrast> contrasts = Lists.mutable.empty();
        Pins used = Pins.usedBy(
                garbage,
                recorded -> bout.run(recorded).ifPresent(all -> {
                    cases++;
                    contrasts.addAllIterable(all);
                }));
        contrasts
                .select(unused -> found.size() < MOST_SUBJECTS)
                .each(contrast -> found.putIfAbsent(contrast.subject(), used));
    }

    private ImmutableList<Difference> differences() {
        BitSet reads = (BitSet) duel.old().traits().usage().reads().clone();
        reads.or(duel.now().traits().usage().reads().get(0, Locations.FIRST_CELL));
        return Lists.immutable.withAll(found.keySet()).take(MOST_SUBJECTS).collect(subject -> {
            Function<Pins, Optional<Bout.Contrast>> contrast = pins -> bout.run(pins)
                    .flatMap(all -> all.detectOptional(each -> each.subject().equals(subject)));
            long end = bout.spent() + USUAL_WORK / 2;
            Pins smallest = requireNonNull(found.get(subject))
                    .shrunk(
                            pins -> contrast.apply(pins).isPresent(),
                            () -> bout.spent() > end || effort.stop().isDue());
            return difference(contrast.apply(smallest).orElseThrow(), names().sample(smallest, reads));
        });
    }

    private Difference difference(Bout.Contrast contrast, Sample input) {
        IntFunction<String> value =
                each -> each < 0 && !contrast.subject().equals("sp") ? "not made" : Integer.toString(each);
        String summary = contrast.subject().equals("returns")
                ? "it returns in the "
                        + (contrast.old() == 1 ? "old build, and not in the new" : "new build, and not in the old")
                : contrast.detail() + " is " + value.apply(contrast.old()) + " in the old build and "
                        + value.apply(contrast.now()) + " in the new";
        return new Difference(
                contrast.subject(),
                summary,
                input,
                new Difference.Seen(contrast.old(), duel.old().build().line(contrast.oldSite())),
                new Difference.Seen(contrast.now(), duel.now().build().line(contrast.newSite())),
                contrast.register().flatMap(duel::reason).flatMap(Demand.Reason::reader));
    }
}
