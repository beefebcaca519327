package org.z80check.spec.binding;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Role;
import org.z80check.spec.contract.Site;

/** What the caller puts in each register and cell: inputs, pointers and the return address, over garbage. */
final class EntryState {
    /** Some bits of a byte, and what they belong to. */
    record Part(int mask, Expr bits, String owner, boolean kept) {}

    private final Map<Storage, MutableList<Part>> parts = new LinkedHashMap<>();
    private final Map<Variable, Expr> shared = new LinkedHashMap<>();
    private final MutableList<Expr> sharedInRange = Lists.mutable.empty();

    EntryState(
            Contract contract, ImmutableList<Home> homes, Addresses addresses, Furnishing furnishing, Layout layout) {
        int popped = 2 + contract.convention().pops();
        put(
                furnishing.storage(new Site.Stack(0), 2, false),
                0xFFFF,
                Expr.of(addresses.returnAddress()),
                "the return address",
                false,
                contract.location());
        for (Home home : homes.select(each -> each.site() instanceof Site.Pointer)
                .distinctBy(each -> ((Site.Pointer) each.site()).holder())) {
            Site holder = ((Site.Pointer) home.site()).holder();
            boolean kept = !(holder instanceof Site.Stack stack && stack.offset() < popped);
            put(
                    furnishing.storage(holder, 2, false),
                    0xFFFF,
                    Expr.of(addresses.pointers().get(holder)),
                    "the pointer to " + home.declaration().name(),
                    kept,
                    home.location());
        }
        for (Home home : homes) {
            Variable value = home.field().entry();
            if (home.declaration().role().hasEntryValue() && !furnishing.fixed().containsKey(value)) {
                ImmutableList<Storage> storage = furnishing.storage(home);
                if (layout.shared().isPresent()
                        && home.site() instanceof Site.Pointer
                        && storage.anySatisfy(parts::containsKey)) {
                    share(home, storage);
                }
                boolean kept = home.declaration().role() == Role.INPUT
                        && !home.field().clobbered()
                        && !(home.site() instanceof Site.Stack stack && stack.offset() < popped);
                put(storage, home.mask(), home.encode(value), home.declaration().name(), kept, home.location());
            }
        }
    }

    Set<Storage> storage() {
        return parts.keySet();
    }

    ListIterable<Part> parts(Storage storage) {
        return parts.getOrDefault(storage, Lists.mutable.empty());
    }

    /** What a register or cell holds on entry. Garbage is read only if some of it shows. */
    Expr value(Storage storage, BlockBuilder code) {
        int open = storage instanceof Storage.InRegister in
                ? (int) in.register().variable().range().ones()
                : 0xFF;
        Expr value = Expr.ZERO;
        for (Part part : parts(storage)) {
            value = value.or(part.bits());
            open &= ~part.mask();
        }
        int key = storage instanceof Storage.InRegister in
                ? Garbage.key(in.register())
                : ((Storage.Cell) storage).address();
        return open == 0
                ? value
                : value.or(code.read(Access.Kind.GARBAGE, Expr.of(key)).and(open));
    }

    /** Inputs that lie in another record's memory, each with the value that it has there. */
    Map<Variable, Expr> shared() {
        return shared;
    }

    /** Whether those values are in their declared ranges. */
    Expr sharedInRange() {
        return Expr.all(sharedInRange);
    }

    private void share(Home home, ImmutableList<Storage> storage) {
        Variable own = home.field().entry();
        Expr stored = home.encode(own);
        for (int i = 0; i < storage.size(); i++) {
            for (Part part : parts(storage.get(i))) {
                stored = stored.and(0xFFFFFFFFL & ~((long) part.mask() << (8 * i)))
                        .or(part.bits().shl(8 * i));
            }
        }
        Expr value = home.decode(stored);
        Expr inRange = value.within(own.min(), own.max());
        sharedInRange.add(inRange);
        shared.put(own, value.clamp(own.min(), own.max()));
    }

    private void put(
            ImmutableList<Storage> storage, long mask, Expr stored, String owner, boolean kept, Location location) {
        for (int i = 0; i < storage.size(); i++) {
            int own = (int) (mask >> (8 * i)) & 0xFF;
            MutableList<Part> others = parts.computeIfAbsent(storage.get(i), unused -> Lists.mutable.empty());
            for (Part other : others) {
                if ((other.mask() & own) != 0 && shared.isEmpty()) {
                    throw new InputException(
                            location,
                            "`" + owner + "` and `" + other.owner() + "` are in the same place",
                            "Check their places and sizes against the program's symbols.");
                }
            }
            others.add(new Part(own, stored.shr(8 * i).and(own), owner, kept));
        }
    }
}
