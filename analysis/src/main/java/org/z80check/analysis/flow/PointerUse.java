package org.z80check.analysis.flow;

import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.z80check.emulator.ir.Expr;

/**
 * An access through a pointer that the routine is given, or finds in memory.
 *
 * @param name such as {@code [hl]}
 * @param holder the {@link Locations location} of the pointer's high byte on entry; absent if it was fetched on the way
 * @param address over the values on entry, and other variables that may be anything; absent if there is no holder
 * @param walks whether a loop moves the address on from there
 * @param callersChoice whether what the caller passes decides where it points
 * @param switched by location, the banks that the routine has switched in by then, in the same terms as the address
 */
public record PointerUse(
        int site,
        boolean write,
        String name,
        OptionalInt holder,
        Optional<Expr> address,
        boolean walks,
        boolean callersChoice,
        ImmutableIntObjectMap<Expr> switched) {
    PointerUse walking() {
        return new PointerUse(site, write, name, holder, address, true, callersChoice, switched);
    }
}
