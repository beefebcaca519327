package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.contract.Role;

/** Refuses two values on entry, or two outputs, that are declared in the same bits. */
final class Sharing {
    private record Occupant(String owner, int mask) {}

    private record Spot(Place place, OptionalInt bank) {}

    private final Map<Spot, List<Occupant>> claims = new HashMap<>();

    private Sharing() {}

    static void check(ImmutableList<Variables.StoredField> fields) {
        Sharing entry = new Sharing();
        Sharing exit = new Sharing();
        Set<Place> holders = new HashSet<>();
        for (Variables.StoredField stored : fields) {
            PlaceClause clause = stored.clause();
            String name = "`" + stored.field().name() + "`";
            if (clause.place() instanceof Place.Pointer pointer && holders.add(pointer.holder())) {
                entry.claim(pointer.holder(), 2, -1, "the pointer to " + name, clause);
            }
            long mask = clause.bits()
                    .map(bits -> ((1L << bits.size()) - 1) << bits.start())
                    .orElse(-1L);
            if (stored.role() != Role.SCRATCH) {
                Sharing side = stored.role() == Role.OUTPUT ? exit : entry;
                side.claim(clause.place(), stored.field().type().bytes(), mask, name, clause);
            }
        }
    }

    private void claim(Place place, int size, long mask, String owner, PlaceClause clause) {
        for (int i = 0; i < size; i++) {
            Place part = place instanceof Place.Flag flag ? new Place.Flag(flag.flag(), false) : place.part(i, 1);
            Occupant claim = new Occupant(owner, (int) (mask >> (8 * i)) & 0xFF);
            List<Occupant> earlier =
                    claims.computeIfAbsent(new Spot(part, clause.bank()), unused -> new ArrayList<>(1));
            for (Occupant other : earlier) {
                if ((other.mask() & claim.mask()) != 0) {
                    throw clause.error(
                            owner + " shares its place with " + other.owner(),
                            "Move one of them. For the value of a pointer, write `address(NAME)`.");
                }
            }
            if (claim.mask() != 0) {
                earlier.add(claim);
            }
        }
    }
}
