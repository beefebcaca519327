package org.z80check.spec.binding;

import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.Symbols;
import org.z80check.kernel.hardware.BankedRam;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.contract.Role;

/**
 * What a contract has in a window onto banked RAM.
 *
 * @param switchable whether the routine or its handler may choose the bank
 * @param declared whether a variable is in the register that chooses it
 * @param banks those that hold its variables, in the order of their declarations
 */
public record RamUse(BankedRam ram, boolean switchable, boolean declared, ImmutableIntList banks) {
    private record Spot(PlacedField placed, int address, int bank) {}

    static ImmutableList<RamUse> of(
            Contract contract, Program program, ImmutableList<PlacedField> fields, Symbols symbols) {
        ImmutableList<Spot> spots =
                fields.flatCollect(placed -> spot(placed, symbols).stream().toList());
        ImmutableList<BankedRam> windows = BankedRam.of(program.platform());
        spots.each(spot -> checkBank(spot, program.platform(), contract));
        return windows.collect(ram -> {
            boolean declared = spots.anySatisfy(
                    spot -> ram.register().stream().anyMatch(new Span(spot.address, spot.placed.size())::contains));
            boolean byHandler = contract.machinery().runningHandler().isPresent()
                    && symbols.byKey()
                            .anySatisfy(symbol -> ram.span().contains((int) symbol.value())
                                    && ram.bank(symbol.bank()) != ram.firstBank());
            return new RamUse(
                    ram,
                    ram.isInCartridge() ? contract.environment().bankSwitching() : declared || byHandler,
                    declared,
                    spots.select(spot -> ram.span().contains(spot.address) && isInRam(ram, spot.placed, contract))
                            .collectInt(spot -> ram.bank(spot.bank))
                            .distinct());
        });
    }

    /** The Sega mapper shows RAM in place of ROM, so there it goes by what a variable is for. */
    static boolean isInRam(BankedRam ram, PlacedField placed, Contract contract) {
        return ram != BankedRam.SEGA_CARTRIDGE
                || (contract.environment().bankSwitching()
                        && (placed.role() != Role.TABLE
                                || placed.clause().bank().isPresent()));
    }

    /** Otherwise, the window is plain memory. */
    public boolean isEmulated() {
        return switchable || banks.size() > 1;
    }

    /** The bank that shows on entry, unless its register says otherwise. */
    public int home() {
        return banks.isEmpty() ? ram.firstBank() : banks.getFirst();
    }

    private static Optional<Spot> spot(PlacedField placed, Symbols symbols) {
        Place place = placed.place().holderOrSelf();
        OptionalInt stated = placed.clause().bank();
        if (place instanceof Place.Label label) {
            Optional<Symbol> symbol = symbols.find(label.name());
            return symbol.isEmpty() && stated.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Spot(
                            placed,
                            symbol.map(known -> (int) known.value() + label.offset())
                                    .orElse(-1),
                            stated.orElse(symbol.map(Symbol::bank).orElse(0))));
        }
        return place instanceof Place.Address address
                ? Optional.of(new Spot(placed, address.address(), stated.orElse(0)))
                : Optional.empty();
    }

    private static void checkBank(Spot spot, Platform platform, Contract contract) {
        PlaceClause clause = spot.placed.clause();
        if (clause.bank().isPresent()) {
            BankedRam ram = BankedRam.of(platform)
                    .detectOptional(each -> each.span().contains(spot.address) && isInRam(each, spot.placed, contract))
                    .orElseThrow(
                            () -> clause.error(
                                    "`" + spot.placed.variable() + "` is not in RAM that has banks",
                                    "That is a Game Boy's $8000..$BFFF and $D000..$DFFF, and with `allow bank-switching`, the Sega mapper's $8000..$BFFF."));
            if (spot.bank < ram.firstBank() || spot.bank > ram.lastBank(platform)) {
                throw clause.error("the banks of " + ram.label() + " are " + ram.firstBank() + ".."
                        + ram.lastBank(platform) + ", not " + spot.bank);
            }
        }
    }
}
