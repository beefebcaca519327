package org.z80check.kernel.problem;

import org.z80check.emulator.machine.Trip;

/** What findings are grouped by. */
public record RuleId(FindingKind kind, String subject) {

    /** For an access, which is known by the instruction that made it. */
    public static RuleId ofInstruction(FindingKind kind, Trip trip, Listing listing) {
        return new RuleId(kind, listing.line(trip.instruction()).cite());
    }
}
