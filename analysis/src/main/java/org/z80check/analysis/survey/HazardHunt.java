package org.z80check.analysis.survey;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.analysis.flow.Followed;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.Suspicion;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.result.Hazard;
import org.z80check.analysis.result.HazardKind;
import org.z80check.analysis.testbed.Pins;
import org.z80check.analysis.testbed.Seeker;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Observer;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.run.GarbageNames;

/** Looks for one routine's hazards, and for an input that shows each. */
public final class HazardHunt {
    private static final int DRAWN = 48;
    private static final int MOST_SUSPICIONS = 8;

    private final Atlas atlas;
    private final int entry;
    private final Supplier<Seeker> seeker;
    private final Traits traits;
    private final MutableList<Hazard> hazards = Lists.mutable.empty();
    private final MutableList<Caveat> unconfirmed = Lists.mutable.empty();

    public HazardHunt(Atlas atlas, int entry, Supplier<Seeker> seeker) {
        this.atlas = atlas;
        this.entry = entry;
        this.seeker = seeker;
        traits = atlas.traits(entry);
        if (traits.suspect()) {
            seeker.get()
                    .followed()
                    .suspicions()
                    .select(this::applies)
                    .groupBy(each -> List.of(each.kind(), each.site()))
                    .multiValuesView()
                    .collect(alike -> alike.injectInto(alike.toList().getFirst(), (all, one) -> all.or(one.when())))
                    .toSortedListBy(Suspicion::site)
                    .take(MOST_SUSPICIONS)
                    .each(this::confirm);
        }
        ImmutableList<Register> changed =
                new UsageWords(atlas.build()).registers(traits.usage().changes());
        if (atlas.isHandler(entry) && atlas.callersOf(entry).allSatisfy(atlas::isStart) && endsAsAHandler()) {
            handler(changed);
        }
        HeaderComment.of(atlas.build(), entry).ifPresent(comment -> header(comment, changed));
    }

    public ImmutableList<Hazard> hazards() {
        return hazards.toImmutable();
    }

    ImmutableList<Caveat> unconfirmed() {
        return unconfirmed.toImmutable();
    }

    private boolean applies(Suspicion suspicion) {
        boolean own = atlas.body(entry).instructions().contains(suspicion.site());
        IntList callers = atlas.callersOf(entry);
        if (suspicion.kind() == HazardKind.INTERRUPT_UNSAFE) {
            return (own || isFirstToAnswerFor(suspicion))
                    && !atlas.isHandler(entry)
                    && (callers.isEmpty()
                            || callers.anySatisfy(caller ->
                                    atlas.traits(caller).route().exposedTo().contains(entry)));
        }
        // A label in the middle of a routine finds that routine's pushes on the stack.
        boolean whole = atlas.isCalled(entry)
                || atlas.isStart(entry)
                || atlas.isHandler(entry)
                || (callers.isEmpty()
                        && (suspicion.level() < 2
                                || atlas.entries()
                                        .noneSatisfy(each ->
                                                atlas.traits(each).usage().escapes())));
        return whole && (own || isFirstToAnswerFor(suspicion));
    }

    /** A shared tail's fault is reported for the tail, if that is called too. */
    private boolean isFirstToAnswerFor(Suspicion suspicion) {
        return atlas.closure(entry)
                .noneSatisfy(other -> other != entry
                        && atlas.traits(other).suspect()
                        && (atlas.isCalled(other) || suspicion.kind() == HazardKind.INTERRUPT_UNSAFE)
                        && atlas.body(other).instructions().contains(suspicion.site()));
    }

    private void confirm(Suspicion suspicion) {
        Seeker seeking = seeker.get();
        Testbed testbed = seeking.testbed();
        Predicate<IntUnaryOperator> shows = garbage -> {
            boolean[] shown = new boolean[1];
            seeking.run(garbage, Testbed.USUAL_BUDGET, new Observer() {
                @Override
                public void executed(int address, boolean taken, int next) {
                    int level =
                            testbed.register(Register.SP) - testbed.backstage().sp();
                    shown[0] |= testbed.position(address) == suspicion.site()
                            && (suspicion.kind() == HazardKind.INTERRUPT_UNSAFE
                                    ? testbed.register(Register.IFF1) != 0
                                    : (atlas.has(suspicion.site()) && suspicion.site() != entry && level != 2)
                                            || (taken && level == suspicion.level()));
                }
            });
            return shown[0];
        };
        ListingLine line = atlas.build().line(suspicion.site());
        if (!seeking.isImpossible(suspicion.when())) {
            seeking.find(suspicion.when(), DRAWN, shows)
                    .ifPresentOrElse(
                            pins -> hazards.add(new Hazard(
                                    suspicion.kind(), line, suspicion.summary(), seeking.sample(pins, shows))),
                            () -> unconfirmed.add(new Caveat(line, suspicion.summary())));
        }
    }

    private boolean endsAsAHandler() {
        return atlas.closure(entry)
                .anySatisfy(each -> atlas.body(each)
                        .instructions()
                        .anySatisfy(position -> atlas.build()
                                .decode(position)
                                .filter(code -> code.form().mnemonic().matches("ret[in]|ei"))
                                .isPresent()));
    }

    /** A game may keep the shadow registers for its handler alone. */
    private void handler(ImmutableList<Register> changed) {
        IntSet own = atlas.closure(entry);
        Predicate<Register> othersUse = register -> atlas.entries()
                .anySatisfy(other -> !own.contains(other)
                        && !atlas.isHandler(other)
                        && atlas.body(other).callees().noneSatisfy(atlas::isHandler)
                        && (atlas.traits(other).usage().changes(register)
                                || atlas.traits(other).usage().reads(register)));
        ImmutableList<Register> spoiled = changed.select(register -> register.compareTo(Register.SIGN) <= 0
                || (register.compareTo(Register.SHADOW_L) <= 0 && othersUse.test(register)));
        changes(
                HazardKind.INTERRUPT_UNSAFE,
                atlas.build().line(entry),
                spoiled,
                names -> "this handler changes " + names + ", under the code that it interrupts");
    }

    private void header(HeaderComment comment, ImmutableList<Register> changed) {
        Claims.of(comment, Locations.registers(atlas.build().cpu())).ifPresent(claims -> {
            ListingLine first = atlas.build().line(entry);
            Location where = new Location(comment.file(), comment.numbers().get(claims.line()), 0);
            changes(
                    HazardKind.STALE_HEADER,
                    new ListingLine(
                            first.address(),
                            first.bank(),
                            first.label(),
                            Optional.of(where),
                            ";" + comment.lines().get(claims.line())),
                    changed.select(claims.denied()::contains),
                    names -> "it changes " + names + ", and its header does not say so");
        });
    }

    /** Reports those of some registers that an input is found to change. */
    private void changes(
            HazardKind kind, ListingLine line, ImmutableList<Register> registers, UnaryOperator<String> summary) {
        if (registers.isEmpty()) {
            return;
        }
        Seeker seeking = seeker.get();
        Followed followed = seeking.followed();
        Function<Register, Expr> differs = register ->
                followed.results().getOrDefault(register, register.variable()).ne(register.variable());
        MutableList<Register> shown = Lists.mutable.empty();
        BiPredicate<IntUnaryOperator, ListIterable<Register>> changesAll = (garbage, wanted) -> {
            boolean returns = seeking.run(garbage, Testbed.USUAL_BUDGET, Observer.NONE) == Ending.RETURNED;
            shown.clear();
            registers.select(
                    register -> returns
                            && seeking.testbed().register(register)
                                    != GarbageNames.effective(
                                            Garbage.key(register), garbage.applyAsInt(Garbage.key(register))),
                    shown);
            return shown.notEmpty() && shown.containsAllIterable(wanted);
        };
        Optional<Pins> found = seeking.find(
                followed.returns()
                        .and(Expr.all(registers.collect(differs::apply).castToList())),
                0,
                garbage -> changesAll.test(garbage, registers));
        Expr any = followed.returns()
                .and(Expr.any(registers.collect(differs::apply).castToList()));
        found = found.or(() -> seeking.find(any, DRAWN, garbage -> changesAll.test(garbage, Lists.immutable.empty())));
        ImmutableList<Register> confirmed = shown.toImmutable();
        if (found.isPresent()) {
            hazards.add(new Hazard(
                    kind,
                    line,
                    summary.apply(names(confirmed)),
                    seeking.sample(found.get(), garbage -> changesAll.test(garbage, confirmed))));
        } else if (!seeking.isImpossible(any)) {
            unconfirmed.add(new Caveat(line, summary.apply(names(registers))));
        }
    }

    private static String names(ImmutableList<Register> registers) {
        return registers
                .collect(register -> register.isFlag() ? "the flags" : register.label())
                .distinct()
                .makeString(", ");
    }
}
