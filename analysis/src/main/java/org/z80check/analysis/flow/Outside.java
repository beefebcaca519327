package org.z80check.analysis.flow;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.analysis.build.Build;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Banking;
import org.z80check.proof.symbolic.Lookup;

/** An instruction's accesses to what a strand holds no value for: hardware, and memory behind pointers. */
record Outside(Run run, Strand strand, int site) {
    private static final int MOST_PORTS = 16;
    private static final int LARGEST_ADDRESS = 60;

    void usePort(Expr address, boolean write) {
        Sightings seen = run.seen();
        Expr number = address.and(0xFF);
        seen.use(number, site);
        seen.varies |= !number.isConstant();
        run.aiming()
                .lookup(number, strand)
                .map(Lookup::addresses)
                .filter(all -> all.size() <= MOST_PORTS)
                .ifPresentOrElse(
                        all -> all.each(port -> (write ? seen.changes : seen.reads).set(Locations.port(port))),
                        () -> seen.pointers.add(new PointerUse(
                                site,
                                write,
                                "port (c)",
                                OptionalInt.empty(),
                                Optional.empty(),
                                false,
                                false,
                                IntObjectMaps.immutable.empty())));
    }

    /** The Sega mapper's registers are written through to the RAM behind them. */
    Expr readRegister(int address) {
        Optional<Banking.Control> control = run.build().banking().controlAt(address);
        if (control.isPresent()) {
            return strand.holdings.get(Locations.bank(control.get().window())).and(0xFF);
        }
        run.seen().reads.set(Locations.cell(address));
        return run.mint()
                .fetch(new Mint.Fetched(Expr.of(address), () -> run.build().spell(address), false));
    }

    void writeRegister(int address, Expr value) {
        run.build()
                .banking()
                .controlAt(address)
                .ifPresentOrElse(
                        control -> switchBank(control, value),
                        () -> run.seen().changes.set(Locations.cell(address)));
        if (run.build().hardware().switchesRam(address)) {
            run.seen().switchesRam = true;
            strand.ramSwitched = true;
        }
    }

    /** Gives the pointer's name, if the address is behind one. */
    Optional<String> follow(Expr address, Aim aim, boolean write) {
        if (aim instanceof Aim.Behind behind) {
            return Optional.of(usePointer(address, behind.pointers(), write));
        }
        OptionalInt start = ((Aim.Astray) aim).start();
        if (start.isPresent()) {
            walk(start.getAsInt(), write);
        } else {
            loseTrack(write);
        }
        return Optional.empty();
    }

    void loseTrack(boolean write) {
        run.seen().pointerSites.add(site);
        run.seen().gap(site, "the address that it " + (write ? "writes" : "reads") + " could not be followed");
    }

    /** An address may be the sum of two pointers, or either. It is known by each. */
    private String usePointer(Expr address, ImmutableList<Variable> pointers, boolean write) {
        Expr first = run.mint().atFirst(address);
        boolean given = pointers.allSatisfy(Variable::hasSlot);
        boolean small =
                first.depth() < LARGEST_ADDRESS && Walk.nodes(List.of(first)).size() <= LARGEST_ADDRESS;
        OptionalInt table =
                pointers.size() == 1 ? run.aiming().table(address, strand, run.tables()) : OptionalInt.empty();
        table.ifPresentOrElse(
                start -> run.seen().origins.add(Route.edge(site, start)),
                () -> run.seen().pointerSites.add(site));
        table.stream()
                .filter(start -> !write && run.tables().isSteady(start, strand))
                .forEach(start -> run.seen().walk(site, start));
        table.stream()
                .filter(start ->
                        write && run.build().hasByteAt(start) && !run.build().isRom(start))
                .forEach(start -> run.seen().changes.set(Locations.cell(start)));
        ImmutableList<PointerUse> uses = pointers.collect(pointer -> new PointerUse(
                site,
                write,
                run.aiming().name(table, pointer),
                given ? OptionalInt.of(pointer.slot()) : OptionalInt.empty(),
                given ? Optional.of(small ? first : run.aiming().word(pointer.slot())) : Optional.empty(),
                !small || !first.sameAs(address),
                run.mint().isCallersChoice(address),
                switchedBanks()));
        uses.each(run.seen().pointers::add);
        return uses.getFirst().name();
    }

    private ImmutableIntObjectMap<Expr> switchedBanks() {
        MutableIntObjectMap<Expr> switched = IntObjectMaps.mutable.empty();
        for (int window = 0; window < run.build().banking().windows().size(); window++) {
            int location = Locations.bank(window);
            Expr bank = strand.holdings.get(location);
            if (run.build().hasChoice(window) && !bank.sameAs(run.mint().onEntry(location))) {
                switched.put(location, bank);
            }
        }
        return switched.toImmutable();
    }

    /** Text and packed data in ROM end where their bytes say, and reading them is no use of a variable. */
    private void walk(int start, boolean write) {
        Build build = run.build();
        OptionalInt position = run.tables().position(start, strand);
        position.ifPresent(at -> run.seen().origins.add(Route.edge(site, at)));
        position.ifPresentOrElse(
                run.seen().walks::add,
                () -> run.seen()
                        .use(strand.holdings.get(Locations.bank(build.banking().windowAt(start))), site));
        if (!write && position.isPresent() && run.tables().isSteady(position.getAsInt(), strand)) {
            run.seen().walk(site, position.getAsInt());
        } else if (write || !build.isRom(build.position(0, start))) {
            int first = build.canonical(start);
            (write ? run.seen().changes : run.seen().reads).set(Locations.cell(first));
            run.seen()
                    .gap(
                            site,
                            "it " + (write ? "writes" : "reads") + " on from "
                                    + build.labels().describe(first) + ", and no end was found");
        }
    }

    private void switchBank(Banking.Control control, Expr value) {
        int location = Locations.bank(control.window());
        Expr field = value.and(control.mask());
        Expr chosen = control.zeroMeansOne() ? field.greatest(Expr.ONE) : field;
        Expr others =
                strand.holdings.get(location).and(run.mint().lastBank() & ~((long) control.mask() << control.shift()));
        strand.holdings.set(
                location, others.or(chosen.shl(control.shift())).and(run.mint().lastBank()));
        if (value.isConstant()) {
            run.seen().bankNumbers.add((int) value.min());
        }
    }
}
