package org.z80check.spec.binding;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Garbage;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Place;

/** What the caller puts in each register and cell: inputs, pointers and the return address, over garbage. */
final class EntryState {
    /** Some bits of a byte. They differ for the set-up routine only in a table that it fills. */
    private record Part(int mask, Expr forSetup, Expr forRoutine, String owner) {}

    private final Map<Storage, MutableList<Part>> parts = new LinkedHashMap<>();
    private final Map<Variable, Expr> shared = new LinkedHashMap<>();
    private final MutableList<Expr> sharedInRange = Lists.mutable.empty();

    EntryState(Binding binding, Addresses addresses, Furnishing furnishing, LayoutPlan layout) {
        ImmutableList<PlacedField> placedFields = binding.placedFields();
        Location contract = binding.contract().location();
        putWord(
                furnishing.storage(new Place.Stack(0), 2),
                addresses.linked().returnAddress(),
                "the return address",
                contract);
        for (PlacedField placed : FieldPlacer.onePerPointer(placedFields)) {
            Place holder = placed.place().holderOrSelf();
            String owner = "the pointer to " + placed.variable();
            putWord(
                    furnishing.holder(placed),
                    addresses.pointers().get(holder),
                    owner,
                    placed.clause().location());
        }
        Set<Variable> filled =
                furnishing.leftToSetup().collect(PlacedField::entry).toSet();
        for (PlacedField placed : placedFields.select(each -> each.role().hasEntryValue())) {

            Expr given = furnishing.fixed().get(placed.entry());
            ImmutableList<Storage> storage = furnishing.storage(placed);
            if (layout.shared().isPresent()
                    && placed.place() instanceof Place.Pointer
                    && storage.anySatisfy(parts::containsKey)) {
                share(placed, storage);
            }
            Expr first = placed.encode(given == null ? placed.entry() : given);
            Expr later = filled.contains(placed.entry()) ? placed.encode(placed.exit()) : first;
            storage.forEachWithIndex((each, i) -> {
                int mask = placed.mask(i);
                if (given == null || (each instanceof Storage.Cell cell && furnishing.isShared(placed, cell))) {
                    Expr forSetup = first.shr(8 * i).and(mask);
                    Part part = new Part(mask, forSetup, later.shr(8 * i).and(mask), placed.variable());
                    put(each, part, placed.clause().location());
                }
            });
        }
    }

    Set<Storage> storage() {
        return parts.keySet();
    }

    /** What a register or cell holds when the routine starts. Garbage is read only if some of it shows. */
    Expr value(Storage storage, BlockBuilder code) {
        return value(storage, code, part -> code.current(part.forRoutine()), storage.garbageKey());
    }

    /** The set-up routine gets the same inputs, and other garbage. */
    Expr valueForSetup(Storage storage, BlockBuilder code) {
        return value(storage, code, Part::forSetup, Garbage.forSetup(storage.garbageKey()));
    }

    /** Inputs that lie in another record's memory, each with the value that it has there. */
    Map<Variable, Expr> shared() {
        return shared;
    }

    /** Whether those values are in their declared ranges. */
    Expr sharedInRange() {
        return Expr.all(sharedInRange);
    }

    private Expr value(Storage storage, BlockBuilder code, Function<Part, Expr> bits, int key) {
        int open = storage instanceof Storage.InRegister in
                ? (int) in.register().variable().range().ones()
                : 0xFF;
        Expr value = Expr.ZERO;
        for (Part part : parts(storage)) {
            value = value.or(bits.apply(part));
            open &= ~part.mask();
        }
        return open == 0
                ? value
                : value.or(code.read(Access.Kind.GARBAGE, Expr.of(key)).and(open));
    }

    private ListIterable<Part> parts(Storage storage) {
        return parts.getOrDefault(storage, Lists.mutable.empty());
    }

    private void share(PlacedField placed, ImmutableList<Storage> storage) {
        Variable own = placed.entry();
        Expr stored = placed.encode(own);
        for (int i = 0; i < storage.size(); i++) {
            for (Part part : parts(storage.get(i))) {
                stored = stored.and(0xFFFFFFFFL & ~((long) part.mask() << (8 * i)))
                        .or(part.forSetup().shl(8 * i));
            }
        }
        Expr value = placed.decode(stored);
        sharedInRange.add(value.within(own.min(), own.max()));
        shared.put(own, value.clamp(own.min(), own.max()));
    }

    private void putWord(ImmutableList<Storage> storage, int word, String owner, Location location) {
        storage.forEachWithIndex((each, i) -> {
            Expr value = Expr.of(word >> (8 * i) & 0xFF);
            put(each, new Part(0xFF, value, value, owner), location);
        });
    }

    private void put(Storage storage, Part part, Location location) {
        MutableList<Part> others = parts.computeIfAbsent(storage, unused -> Lists.mutable.empty());
        for (Part other : others) {
            if ((other.mask() & part.mask()) != 0 && shared.isEmpty()) {
                throw location.error(
                        "`" + part.owner() + "` and `" + other.owner() + "` are in the same place",
                        "Check their places and sizes against the program's symbols.");
            }
        }
        others.add(part);
    }
}
