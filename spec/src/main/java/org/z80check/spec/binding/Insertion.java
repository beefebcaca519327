package org.z80check.spec.binding;

import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.Cartridge;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.contract.Place;

/** Chooses the banks of ROM that one layout starts with, and connects the mapper if anything may write to it. */
record Insertion(Binding binding, Addresses addresses) {
    private static final long LAST_CALLERS_BANK = 7;

    /** {@code bank} is the one that the contract states. Of two places that need different banks in one window, the first wins. */
    Cartridge load(MemoryMap.Builder builder, Optional<Expr> bank) {
        Contract contract = binding.contract();
        Program program = binding.program();
        Environment environment = contract.environment();
        Machinery machinery = contract.machinery();

        // A routine that may switch banks must do so itself.
        ImmutableList<Place> named = binding.placedFields()
                .collect(PlacedField::place)
                .newWithAll(environment.stubs().collect(Environment.Stub::at))
                .select(place -> place instanceof Place.Label && !environment.bankSwitching());
        ImmutableList<Place.Absolute> others = Lists.immutable.fromStream(
                Stream.concat(contract.convention().setup().stream(), machinery.runningHandler().stream()));
        ImmutableList<Place> wanted =
                Lists.immutable.<Place>of(binding.entry()).newWithAll(named).newWithAll(others);
        Cartridge inserted = new Cartridge(
                program.platform(),
                addresses.image(),
                window -> bank.filter(stated -> stated.isConstant()
                                && window.equals(EntryBank.window(program.platform()))
                                && !window.contains(addresses.of(binding.entry())))
                        .map(stated -> (int) stated.min())
                        .orElseGet(() -> wanted.select(place -> window.contains(addresses.of(place)))
                                .collectInt(addresses::bankOf)
                                .detectIfNone(own -> own > 0, 0)));
        inserted.load(builder);
        if (environment.bankSwitching()) {
            inserted.requireMapper(contract.location(), "allows bank switching");
        }
        machinery
                .bank()
                .map(Machinery.Stated::location)
                .or(machinery::keepsBank)
                .ifPresent(where -> inserted.requireMapper(where, "speaks of the bank"));
        if (bank.filter(stated -> !stated.isConstant()).isPresent()) {
            builder.expectSwitching();
        }
        // A set-up routine and a handler may write anywhere, so they may switch banks too.
        boolean switches = inserted.connect(
                builder, environment.bankSwitching() || bank.isPresent() || others.notEmpty(), lastBank(bank));
        others.select(place -> !switches || machinery.handler().equals(Optional.of(place)))
                .each(place -> requireShown(inserted, addresses, place, place.location()));
        return inserted;
    }

    static void requireShown(Cartridge inserted, Addresses addresses, Place place, Location where) {
        if (place instanceof Place.Label label && !inserted.shows(addresses.of(place), addresses.bankOf(place))) {
            throw where.error(
                    "`" + label.name() + "` is in bank " + addresses.bankOf(place)
                            + ", which is not switched in on entry",
                    "The entry's bank comes first, then those of the contract's tables in order.");
        }
    }

    /** Source may be a part of a game, whose callers are in banks that it does not have. */
    private int lastBank(Optional<Expr> stated) {
        long callers = stated.map(Expr::max)
                .orElse(binding.contract().machinery().keepsBank().isPresent() ? LAST_CALLERS_BANK : 1);
        return binding.program().isSource() ? (int) Math.max(1, Math.min(callers, EntryBank.LARGEST)) : 1;
    }
}
