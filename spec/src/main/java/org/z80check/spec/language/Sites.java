package org.z80check.spec.language;

import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.text.InputException;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Scalar;
import org.z80check.spec.contract.Site;

/** Facts about storage that need no layout. */
final class Sites {
    private Sites() {}

    static boolean inMemory(Site site) {
        return site instanceof Site.Absolute || site instanceof Site.Stack || site instanceof Site.Pointer;
    }

    /** Some bytes of a site that is wide enough for them. */
    static Site part(Site site, int offset, int size) {
        if (site instanceof Site.Registers registers) {
            return new Site.Registers(
                    Lists.immutable.withAll(registers.lowFirst().castToList().subList(offset, offset + size)));
        } else if (site instanceof Site.Stack stack) {
            return new Site.Stack(stack.offset() + offset);
        } else if (site instanceof Site.Pointer pointer) {
            return new Site.Pointer(pointer.holder(), pointer.offset() + offset);
        } else if (site instanceof Site.Label label) {
            return new Site.Label(label.name(), label.offset() + offset, label.location());
        } else if (site instanceof Site.Address address) {
            return new Site.Address(address.address() + offset, address.location());
        }
        return site;
    }

    /** The registers or flag that a site consists of. Memory and ports have none. */
    static List<Register> registers(Site site) {
        if (site instanceof Site.Flag flag) {
            return List.of(flag.flag());
        }
        return site instanceof Site.Registers registers ? registers.lowFirst().castToList() : List.of();
    }

    /** How many bits a scalar has in a place. */
    static int bits(Place place, Scalar scalar) {
        if (place.site() instanceof Site.Flag) {
            return 1;
        }
        return place.bits().isPresent() ? place.bits().get().size() : 8 * scalar.bytes();
    }

    /** Refuses a place that is too wide or too narrow for {@code size} bytes of {@code what}. */
    static void checkFit(Place place, String what, int size, boolean scalar) {
        Site site = place.site();
        String takes = what + " takes " + size + (size == 1 ? " byte" : " bytes");
        int room =
                site instanceof Site.Registers registers ? registers.lowFirst().size() : inMemory(site) ? size : 1;
        if (site instanceof Site.Flag && (size != 1 || !scalar || place.bits().isPresent())) {
            throw new InputException(place.location(), "a flag is one bit, but " + takes, "Declare it as `bool`.");
        }
        if (room != size) {
            throw new InputException(
                    place.location(),
                    takes + ", but `" + place.text() + "` holds " + room,
                    "Change the place, or the type: `place NAME: TYPE ...` gives a variable another.");
        }
        if (place.bits().isPresent() && (!scalar || place.bits().get().end() > 8 * size)) {
            throw new InputException(
                    place.location(),
                    scalar
                            ? takes + ", which has no bit "
                                    + (place.bits().get().end() - 1)
                            : "only a single number can have `bits`");
        }
        if (site instanceof Site.Address address && address.address() + size > 0x10000) {
            throw new InputException(place.location(), takes + ", which runs past $FFFF");
        }
    }
}
