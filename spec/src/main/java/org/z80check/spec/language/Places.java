package org.z80check.spec.language;

import java.util.List;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Scalar;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;

/** Facts about storage that need no layout. */
final class Places {
    private Places() {}

    /** The registers or flag that a place consists of. Memory and ports have none. */
    static List<Register> registers(Place place) {
        if (place instanceof Place.Flag flag) {
            return List.of(flag.flag());
        }
        return place instanceof Place.Registers registers ? registers.lowFirst().castToList() : List.of();
    }

    /** How many bits a scalar has in a place. */
    static int bits(PlaceClause clause, Scalar scalar) {
        if (clause.place() instanceof Place.Flag) {
            return 1;
        }
        return clause.bits().isPresent() ? clause.bits().get().size() : 8 * scalar.bytes();
    }

    /** Refuses a place that is too wide or too narrow for {@code size} bytes of {@code what}. */
    static void checkFit(PlaceClause clause, String what, int size, boolean scalar) {
        Place place = clause.place();
        String takes = what + " takes " + size + (size == 1 ? " byte" : " bytes");
        int room = place instanceof Place.Registers registers
                ? registers.lowFirst().size()
                : place instanceof Place.Flag ? 1 : size;
        if (place instanceof Place.Flag
                && (size != 1 || !scalar || clause.bits().isPresent())) {
            throw clause.error("a flag is one bit, but " + takes, "Declare it as `bool`.");
        }
        if (room != size) {
            throw clause.error(
                    takes + ", but `" + clause.text() + "` holds " + room,
                    "Change the place, or the type: `place NAME: TYPE ...` gives a variable another.");
        }
        clause.bits().ifPresent(bits -> {
            if (!scalar) {
                throw clause.error("only a single number can have `bits`");
            }
            if (bits.end() > 8 * size) {
                throw clause.error(takes + ", which has no bit " + (bits.end() - 1));
            }
        });
        if (place instanceof Place.Address address && address.address() + size > 0x10000) {
            throw clause.error(takes + ", which runs past $FFFF");
        }
    }
}
