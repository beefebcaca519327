package org.z80check.analysis.diff;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Hardware;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.InputNames;
import org.z80check.analysis.testbed.RamViews;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;

/** Runs both versions of a routine on one input, and tells how they differ. One thread may use it. */
final class Bout {
    /** Where one has returned, the other gets this many T-states before it counts as never returning. */
    private static final long LONG_BUDGET = 20_000_000;

    /** Something that the two leave otherwise. {@code detail} names the very cell or write. */
    record Contrast(
            String subject, String detail, Optional<Register> register, int old, int now, int oldSite, int newSite) {}

    private final Version old;
    private final Version now;
    private final Editions editions;
    private final Kinship kinship;
    private final Predicate<Register> counts;
    private final MutableIntSet reached = IntSets.mutable.empty();
    private Testbed oldBed;
    private Testbed newBed;
    private long spent;
    private Optional<String> doubt = Optional.empty();
    private Optional<String> otherPort = Optional.empty();

    Bout(
            Editions editions,
            Kinship kinship,
            Version old,
            Version now,
            Backstage backstage,
            Predicate<Register> counts) {
        this.editions = editions;
        this.kinship = kinship;
        this.old = old;
        this.now = now;
        this.counts = counts;
        IntPredicate isVariable = at -> {
            int there = editions.there().cell(at);
            boolean named = old.followed().named().get(Locations.cell(at))
                    || now.followed().named().get(Locations.cell(there));
            // A byte that nothing writes, and that the builds give otherwise, is a constant that has changed.
            return old.atlas().isPatched(at)
                    || now.atlas().isPatched(there)
                    || (named && old.build().byteAt(at) == now.build().byteAt(there));
        };
        oldBed = new Testbed(
                old.build(),
                old.entry(),
                backstage,
                at -> isVariable.test(at)
                        && (!old.atlas().isCode(at) || old.atlas().isPatched(at)));
        newBed = new Testbed(
                now.build(),
                now.entry(),
                backstage,
                at -> isVariable.test(editions.back().cell(at))
                        && (!now.atlas().isCode(at) || now.atlas().isPatched(at)));
    }

    Testbed testbed(boolean isNew) {
        return isNew ? newBed : oldBed;
    }

    void moveStack(int lowSp) {
        oldBed = oldBed.withLowSp(lowSp);
        newBed = newBed.withLowSp(lowSp);
    }

    /** The T-states that all runs have taken. */
    long spent() {
        return spent;
    }

    /** The new version's instructions that some input has run, and been compared on. */
    IntSet reached() {
        return reached;
    }

    /** A difference that was seen, and that a move to another bank would explain as well as a change. */
    Optional<String> doubt() {
        return doubt;
    }

    /** A port that only its high byte tells from the old one, which some machines ignore. */
    Optional<String> otherPort() {
        return otherPort;
    }

    /** It gives nothing if the input shows nothing, as when neither returns. */
    Optional<ImmutableList<Contrast>> run(IntUnaryOperator garbage) {
        Outing first = run(old, oldBed, garbage, Testbed.USUAL_BUDGET);
        if (first.isMeaningless()) {
            return Optional.empty();
        }
        Outing second = run(now, newBed, garbage, Testbed.USUAL_BUDGET);
        long longest = Math.max(
                Testbed.USUAL_BUDGET,
                Math.min(LONG_BUDGET, old.traits().cycles().min()));
        boolean slow = longest > Testbed.USUAL_BUDGET && first.ending() == Ending.TIMEOUT;
        if (first.ending() == Ending.TIMEOUT
                && (slow || second.ending() == Ending.RETURNED)
                && !second.isMeaningless()) {
            first = run(old, oldBed, garbage, LONG_BUDGET);
        }
        if (second.ending() == Ending.TIMEOUT && first.ending() == Ending.RETURNED) {
            second = run(now, newBed, garbage, 2 * LONG_BUDGET);
        }
        boolean oldReturns = first.ending() == Ending.RETURNED;
        boolean newReturns = second.ending() == Ending.RETURNED;
        if (first.isMeaningless()
                || second.isMeaningless()
                || (first.strayed() && second.strayed())
                || isMisled(first, second)
                || (!oldReturns && !newReturns)) {
            return Optional.empty();
        }
        reached.addAll(second.sites());
        otherPort = otherPort.isPresent() ? otherPort : otherPort(first, second);
        return Optional.of(
                oldReturns == newReturns
                        ? contrasts(first, second)
                        : Lists.immutable.of(new Contrast(
                                "returns",
                                "",
                                Optional.empty(),
                                oldReturns ? 1 : 0,
                                newReturns ? 1 : 0,
                                first.lastSite(),
                                second.lastSite())));
    }

    private static Optional<String> otherPort(Outing first, Outing second) {
        return first.widePorts()
                .zipInt(second.widePorts())
                .detectOptional(pair -> pair.getOne() != pair.getTwo() && (byte) pair.getOne() == (byte) pair.getTwo())
                .map(pair -> "it uses port " + Disassembler.hexWord(pair.getTwo()) + " where the old version uses "
                        + Disassembler.hexWord(pair.getOne()) + ", and a Spectrum tells those apart");
    }

    /** Whether one number has served both as the address of code, where the builds have different code. */
    private boolean isMisled(Outing first, Outing second) {
        return first.landings()
                .zipInt(second.landings())
                .anySatisfy(pair -> pair.getOne() == pair.getTwo() && !isInPlace(pair.getOne()));
    }

    private boolean isInPlace(int position) {
        return old.build()
                        .labels()
                        .around(position)
                        .filter(span -> editions.shareLabel(span.start(), span.start()))
                        .isPresent()
                && old.build()
                        .decode(position)
                        .map(Decoded::form)
                        .equals(now.build().decode(position).map(Decoded::form));
    }

    private Outing run(Version version, Testbed testbed, IntUnaryOperator garbage, long budget) {
        Outing outing = new Outing(version, testbed, garbage, budget);
        spent += 200 + testbed.machine().cycles();
        return outing;
    }

    private ImmutableList<Contrast> contrasts(Outing first, Outing second) {
        MutableList<Contrast> all = Lists.mutable.empty();
        int sp = oldBed.register(Register.SP);
        if (sp != newBed.register(Register.SP)) {
            int base = oldBed.backstage().sp();
            all.add(new Contrast(
                    "sp",
                    "sp, counted from its value on entry,",
                    Optional.empty(),
                    sp - base,
                    newBed.register(Register.SP) - base,
                    first.lastSite(),
                    second.lastSite()));
        }
        for (Register register : Locations.registers(old.build().cpu())) {
            int before = oldBed.register(register);
            int after = newBed.register(register);
            if (before != after
                    && !isKin(
                            before, after, Halves.of(register, oldBed::register), Halves.of(register, newBed::register))
                    && counts.test(register)) {
                all.add(new Contrast(
                        register.label(),
                        register.label(),
                        Optional.of(register),
                        before,
                        after,
                        first.writer(register),
                        second.writer(register)));
            }
        }
        all.addAllIterable(memory(first, second));
        signal(first, second).ifPresent(all::add);
        Predicate<Contrast> doubtful =
                contrast -> !contrast.subject().equals("sp") && kinship.mayBeBank(contrast.old(), contrast.now());
        doubt = doubt.or(() -> all.detectOptional(doubtful::test)
                .map(one -> one.detail() + " is " + one.old() + " in the old build and " + one.now()
                        + " in the new, which may be the number of a bank whose contents have moved"));
        return all.reject(doubtful::test).distinctBy(Contrast::subject).toImmutable();
    }

    /** It ends by showing each bank of RAM that either has written. */
    private MutableList<Contrast> memory(Outing first, Outing second) {
        MutableList<Contrast> all = Lists.mutable.empty();
        int sp = Math.max(oldBed.register(Register.SP), newBed.register(Register.SP));
        IntList cells = IntSets.mutable
                .withAll(first.written())
                .withAll(second.written().collectInt(now::shared, IntSets.mutable.empty()))
                .toSortedList()
                .reject(cell -> oldBed.backstage().room().contains(cell) && cell < sp);
        cells.each(cell -> cell(cell, first, second, "").ifPresent(all::add));
        Hardware hardware = old.build().hardware();
        IntList banked = cells.select(cell -> hardware.isBankedRam(cell)
                && hardware.isBankedRam(editions.there().cell(cell)));
        for (int view : first.ram().written().union(second.ram().written()).toSortedArray()) {
            first.ram().show(view);
            second.ram().show(view);
            banked.each(cell -> cell(cell, first, second, RamViews.words(view)).ifPresent(all::add));
        }
        return all;
    }

    private Optional<Contrast> cell(int cell, Outing first, Outing second, String bank) {
        int there = editions.there().cell(cell);
        int before = oldBed.machine().load(cell);
        int after = newBed.machine().load(there);
        if (before == after || isKin(before, after, words(oldBed, cell), words(newBed, there))) {
            return Optional.empty();
        }
        // A variable that only one build has is known by the build that writes it.
        boolean ownName = editions.there().isShared(cell) || !second.written().contains(there);
        Build build = ownName ? old.build() : now.build();
        int at = ownName ? cell : there;
        String detail = new InputNames(build, oldBed.backstage()).cell(at);
        String subject = oldBed.backstage().room().contains(at)
                ? detail
                : build.labels().variableAt(at).orElse("memory");
        return Optional.of(new Contrast(
                subject, detail + bank, Optional.empty(), before, after, first.writer(cell), second.writer(there)));
    }

    private Optional<Contrast> signal(Outing first, Outing second) {
        Outing.Signal none = new Outing.Signal(-1, -1, 0);
        for (int i = 0; i < Math.max(first.signals().size(), second.signals().size()); i++) {
            Outing.Signal before = i < first.signals().size() ? first.signals().get(i) : none;
            Outing.Signal after = i < second.signals().size() ? second.signals().get(i) : none;
            boolean samePlace =
                    Outlets.place(old.build(), before.address()) == Outlets.place(now.build(), after.address());
            if (!samePlace
                    || (before.value() != after.value()
                            && !kinship.renumbered(Expr.of(before.value())).is(after.value()))) {
                int address = before.address() < 0 ? after.address() : before.address();
                String name = Outlets.name(old.build(), address);
                String detail = "hardware write " + (i + 1) + ", "
                        + (samePlace || after.address() < 0 || before.address() < 0
                                ? "to " + name + ","
                                : "to " + name + " and not " + Outlets.name(now.build(), after.address()) + " as now,");
                return Optional.of(new Contrast(
                        name,
                        detail,
                        Optional.empty(),
                        before.value(),
                        samePlace || before.address() < 0 ? after.value() : -1,
                        before.address() < 0 ? first.lastSite() : before.site(),
                        after.address() < 0 ? second.lastSite() : after.site()));
            }
        }
        return Optional.empty();
    }

    private static List<Expr> words(Testbed testbed, int cell) {
        return Halves.around(cell, at -> Expr.of(testbed.machine().load(at)));
    }

    private boolean isKin(int before, int after, List<Expr> oldWords, List<Expr> newWords) {
        return kinship.renumbered(Expr.of(before)).is(after)
                || IntStream.range(0, oldWords.size())
                        .anyMatch(i -> kinship.areOneAddress(oldWords.get(i), newWords.get(i))
                                .is(1));
    }
}
