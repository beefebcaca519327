package org.z80check.analysis.flow;

import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.IntObjectMap;
import org.z80check.analysis.result.CycleRange;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.symbolic.Elapsed;

/** Does to a strand what a routine's {@link Traits} say, up to its return. {@code sp} is as the routine finds it. */
record CalleeEffects(Run run, Strand strand, Expr sp, int site) {
    /** Gives the return address, unless it never returns. */
    Optional<Expr> apply(Traits callee) {
        Usage usage = callee.usage();
        Expr returnAddress = run.top(strand, site);
        read(usage.reads());
        usage.leaks().stream().forEach(location -> run.seen().leaks.add(new Sightings.Sink(value(location), site)));
        Substitution inCallersTerms = new Substitution(variable ->
                variable.hasSlot() ? value(variable.slot()) : run.mint().unknown(variable.min(), variable.max()));
        // A routine that is known to be incomplete is not worth much more work.
        boolean hurried = run.seen().escapes && run.seen().work > run.care().frugalAfter() / 2;
        IntList locations = callee.leftovers()
                .keySet()
                .reject(at -> hurried && Locations.isCell(at))
                .toSortedList();
        ListIterable<Expr> results = locations.collect(
                location -> result(location, callee.leftovers().get(location), inCallersTerms));

        ImmutableList<PointerUse> pointers = hurried ? Lists.immutable.empty() : usage.pointers();
        ImmutableList<Optional<Expr>> addresses =
                pointers.collect(use -> use.address().map(inCallersTerms::apply));
        // Reads go by the values before it, and writes over those after it, whatever their real order.
        pointers.forEachWithIndex((use, i) -> withBanks(
                usage.escapes() || use.write() ? IntObjectMaps.immutable.empty() : use.switched(),
                inCallersTerms,
                () -> access(use, addresses.get(i), false)));
        overwrite(usage, locations);
        locations.forEachWithIndex((location, i) -> set(location, results.get(i)));
        pointers.forEachWithIndex((use, i) -> access(use, addresses.get(i), true));
        if (hurried) {
            strand.forgetNumbers();
        }
        account(callee);
        pointers.forEachWithIndex(
                (use, i) -> addresses.get(i).filter(at -> use.write()).ifPresent(at -> refuseAlias(at, use, usage)));
        callee.rise().ifPresent(rise -> run.moveSp(strand, sp.add(rise).and(0xFFFF)));
        return callee.rise().isPresent() ? Optional.of(returnAddress) : Optional.empty();
    }

    private void read(BitSet reads) {
        Sightings seen = run.seen();
        BitSet untouched = (BitSet) reads.clone();
        untouched.clear(0, Locations.FIRST_PORT);
        seen.named.or(untouched);
        reads.get(0, Locations.FIRST_PORT).stream().forEach(location -> seen.use(value(location), site));
        if (!strand.ramSwitched) {
            untouched.andNot(strand.holdings.filled());
        }
        for (int location : strand.holdings.listed()) {
            if (Locations.isCell(location) && reads.get(location)) {
                seen.use(strand.holdings.get(location), site);
                untouched.set(location, strand.ramSwitched);
            }
        }
        seen.reads.or(untouched);
    }

    private Expr result(int location, Leftover left, Substitution inCallersTerms) {
        Mint mint = run.mint();
        if (left instanceof Leftover.Exactly exactly) {
            return inCallersTerms.apply(exactly.value());
        }
        Leftover.Roughly rough = (Leftover.Roughly) left;
        long max = Math.min(rough.max(), mint.max(location));
        if (rough.lost()) {
            return mint.perhapsLost(value(location), max);
        }
        Expr value = rough.min() == max ? Expr.of(max) : mint.unknown(rough.min(), max);
        return rough.mayKeep() ? mint.perhaps(value, value(location)) : value;
    }

    private void overwrite(Usage usage, IntList withValues) {
        BitSet others = (BitSet) usage.changes().clone();
        others.clear(0, Locations.FIRST_PORT);
        run.seen().named.or(others);
        withValues.each(others::clear);
        run.seen().changes.or(others);
        others.clear(0, Locations.FIRST_CELL);
        BitSet surely =
                strand.ramSwitched ? new BitSet() : (BitSet) usage.fills().clone();
        surely.and(others);
        strand.holdings.overwrite(others, surely);
    }

    private void access(PointerUse use, Optional<Expr> address, boolean write) {
        if (use.write() != write) {
            return;
        }
        Mint mint = run.mint();
        FlowBus bus = new FlowBus(run, strand, use.site(), false);
        if (address.isPresent()) {
            Expr at = use.walks() ? address.get().add(drift()).and(0xFFFF) : address.get();
            if (write) {
                // It need not write there on every path.
                bus.store(at, isHeld(at) ? mint.perhaps(mint.unknown(0, 0xFF), bus.load(at)) : mint.unknown(0, 0xFF));
            } else {
                run.seen().use(bus.load(at), site);
            }
        } else if (use.callersChoice()) {
            new Outside(run, strand, use.site()).loseTrack(write);
        } else {
            run.seen().pointerSites.add(use.site());
            run.seen().pointers.add(use);
        }
        if (write && address.isEmpty()) {
            strand.forgetNumbers();
        }
    }

    /** The callee reads with the banks that it has switched in, unless it has lost track of its code, which is taken to put them back. */
    private void withBanks(IntObjectMap<Expr> switched, Substitution inCallersTerms, Runnable read) {
        IntList locations = switched.keySet().toList();
        ListIterable<Expr> own = locations.collect(strand.holdings::get);
        ListIterable<Expr> theirs = locations.collect(location -> inCallersTerms.apply(switched.get(location)));
        locations.forEachWithIndex((location, i) -> strand.holdings.set(location, theirs.get(i)));
        read.run();
        locations.forEachWithIndex((location, i) -> strand.holdings.set(location, own.get(i)));
    }

    /** Its traits take a pointer to miss the variables that it names, and this caller knows better. */
    private void refuseAlias(Expr address, PointerUse use, Usage usage) {
        if (address.isConstant() && usage.reads().get(Locations.cell((int) address.min()))) {
            run.seen()
                    .gap(
                            use.site(),
                            "it writes through a pointer to "
                                    + run.build().labels().describe((int) address.min())
                                    + ", which it also reads by name");
            strand.endless = true;
            strand.elapsed = Elapsed.NONE;
        }
    }

    private boolean isHeld(Expr address) {
        return address.isConstant()
                ? !run.build().hardware().isRegister((int) address.min())
                : run.aiming().level(address) != Strand.ADRIFT;
    }

    private Expr drift() {
        Variable drift = run.mint().merge(Expr.ZERO, 0xFFFF);
        run.mint().merged(drift).add(drift.add(1).and(0xFFFF));
        return drift;
    }

    private void account(Traits callee) {
        Sightings seen = run.seen();
        CycleRange cycles = callee.cycles();
        boolean bounded = cycles.max().orElse(Strand.MOST_CYCLES) < Strand.MOST_CYCLES - strand.elapsed.most();
        long max = bounded ? cycles.max().getAsLong() : cycles.min();
        strand.elapsed = strand.elapsed.plus(
                max == cycles.min()
                        ? Expr.of(Math.min(max, Strand.MOST_CYCLES))
                        : run.mint().unknown(cycles.min(), max));
        strand.endless |= !bounded;
        strand.doubtful |= callee.usage().escapes();
        strand.ramSwitched |= callee.usage().switchesRam();
        seen.switchesRam |= callee.usage().switchesRam();
        seen.escapes |= callee.usage().escapes();
        seen.bottomless |= callee.stack().isEmpty();
        new StackWatch(seen).reach(strand, callee.stack().orElse(0));
        callee.gaps().getFirstOptional().ifPresent(gap -> seen.gap(gap.site(), gap.reason()));
        if (callee.toll().needsCaller() && callee.gaps().isEmpty()) {
            seen.escapes = true;
            seen.gap(
                    strand.position,
                    "where it returns to depends on its caller, and it could not be followed with that");
        }
        // A callee that waits has let interrupts run.
        if (!bounded) {
            strand.forgetNumbers();
        }
    }

    private Expr value(int location) {
        if (location == Register.SP.slot()) {
            return sp;
        } else if (Locations.isArgument(location) && strand.level == Strand.ADRIFT) {
            return run.mint().unknown(0, 0xFF);
        }
        return inMemory(location).map(run.bus(strand, site)::load).orElseGet(() -> strand.holdings.get(location));
    }

    private void set(int location, Expr value) {
        inMemory(location)
                .ifPresentOrElse(
                        address -> run.bus(strand, site).store(address, value),
                        () -> strand.holdings.set(location, value));
    }

    private Optional<Expr> inMemory(int location) {
        if (Locations.isCell(location)) {
            return Optional.of(Expr.of(Locations.address(location)));
        }
        return Locations.isArgument(location)
                ? Optional.of(sp.add(location - Locations.stack(0)).and(0xFFFF))
                : Optional.empty();
    }
}
