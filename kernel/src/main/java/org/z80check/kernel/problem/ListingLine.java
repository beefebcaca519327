package org.z80check.kernel.problem;

import java.util.Optional;
import org.z80check.base.Location;

/**
 * An instruction, as a report shows it. {@code address} is that of the usual layout. {@code label} is such as {@code
 * collision+12}, or an address. {@code text} is the source as written, or else the disassembly.
 */
public record ListingLine(int address, int bank, String label, Optional<Location> location, String text) {
    /** Its line, where that is known, or else its label. */
    public String cite() {
        return location.map(known -> known.file() + ":" + known.line()).orElse(label);
    }
}
