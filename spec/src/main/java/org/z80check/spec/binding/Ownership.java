package org.z80check.spec.binding;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Place;

/**
 * Gives each bit of a register or cell one owner: a table, or else an output, or else an input or a pointer, or else
 * scratch. The caller owns the rest. The owner decides whether the bit may differ on return.
 */
final class Ownership {
    /** The subject of a finding about stack bytes that hold no argument. */
    private static final String CALLERS_STACK = "the caller's stack";

    /** In order of precedence. */
    private enum Claim {
        TABLE,
        /** An output, an input that may change, or bytes that the routine pops. */
        CHANGING,
        KEPT,
        SCRATCH,
        /** A byte that shares a word with an argument, so that code pops and pushes the two together. */
        BESIDE_ARGUMENT;

        boolean mayChange() {
            return this == CHANGING || this == SCRATCH;
        }
    }

    private record Share(Claim claim, int mask, String owner) {}

    /** The bits of a writable cell that must be as they were on return. {@code subject} names a finding about them. */
    record Guard(Storage.Cell cell, int mask, String subject) {}

    private final Map<Storage, MutableList<Share>> shares = new LinkedHashMap<>();
    private final ImmutableList<Guard> guards;

    Ownership(Contract contract, ImmutableList<PlacedField> placedFields, Furnishing furnishing) {
        int popped = 2 + contract.convention().pops();
        furnishing.storage(new Place.Stack(0), popped).each(cell -> claim(cell, Claim.CHANGING, 0xFF, CALLERS_STACK));
        for (PlacedField placed : FieldPlacer.onePerPointer(placedFields)) {
            ImmutableList<Storage> holder = furnishing.holder(placed);
            holder.each(part -> claim(part, Claim.KEPT, 0xFF, "the pointer to " + placed.variable()));
        }
        for (PlacedField placed : placedFields.reject(each -> each.place() instanceof Place.Port)) {
            ImmutableList<Storage> storage = furnishing.storage(placed);
            storage.forEachWithIndex((part, i) -> claim(part, claimOf(placed), placed.mask(i), placed.variable()));
        }
        furnishing
                .storage(new Place.Stack(popped), Groups.argumentWords(contract, placedFields) - popped)
                .each(cell -> claim(cell, Claim.BESIDE_ARGUMENT, shares.containsKey(cell) ? 0 : 0xFF, CALLERS_STACK));
        guards = cells().select(cell -> isWritable(cell) && changeable(cell) != 0xFF)
                .collect(cell -> new Guard(cell, 0xFF & ~changeable(cell), subject(cell)));
    }

    /** Every cell that has a bit with an owner. */
    ImmutableList<Storage.Cell> cells() {
        return Lists.immutable.withAll(shares.keySet()).selectInstancesOf(Storage.Cell.class);
    }

    /** A bit-field is written with its whole byte, so only a byte that holds nothing but tables is read-only. */
    boolean isWritable(Storage.Cell cell) {
        return bitsOf(cell, claim -> claim != Claim.TABLE) != 0;
    }

    /** The bits that may differ on return. */
    int changeable(Storage storage) {
        return bitsOf(storage, Claim::mayChange);
    }

    /** The bits in which scratch is declared, whoever owns them. */
    int scratch(Storage storage) {
        return shares.getOrDefault(storage, Lists.mutable.empty())
                .select(share -> share.claim() == Claim.SCRATCH)
                .injectIntoInt(0, (bits, share) -> bits | share.mask());
    }

    ImmutableList<Guard> guards() {
        return guards;
    }

    private String subject(Storage.Cell cell) {
        MutableList<Share> all = requireNonNull(shares.get(cell));
        return all.detectOptional(share -> !share.claim().mayChange())
                .orElse(all.getFirst())
                .owner();
    }

    private int bitsOf(Storage storage, Predicate<Claim> wanted) {
        int taken = 0;
        int bits = 0;
        MutableList<Share> all = shares.getOrDefault(storage, Lists.fixedSize.empty());
        for (Share share : all.size() < 2 ? all : all.toSortedListBy(Share::claim)) {
            bits |= wanted.test(share.claim()) ? share.mask() & ~taken : 0;
            taken |= share.mask();
        }
        return bits;
    }

    private void claim(Storage storage, Claim claim, int mask, String owner) {
        if (mask != 0) {
            shares.computeIfAbsent(storage, unused -> Lists.mutable.empty()).add(new Share(claim, mask, owner));
        }
    }

    private static Claim claimOf(PlacedField placed) {
        return switch (placed.role()) {
            case TABLE -> placed.inMemory() ? Claim.TABLE : Claim.KEPT;
            case OUTPUT -> Claim.CHANGING;
            case INPUT -> placed.field().clobbered() ? Claim.CHANGING : Claim.KEPT;
            case SCRATCH -> Claim.SCRATCH;
        };
    }
}
