package org.z80check.analysis.flow;

import org.z80check.analysis.build.Position;
import org.z80check.base.InputException;

/** Something that could not be followed, at a {@link Position}. {@code reason} is a clause about the instruction there. */
public record Gap(int site, String reason) {
    private static final String UNDEFINED = "`, which is not defined";

    private static final String SET_ASIDE = "it needs a line that was set aside, ";

    private static final String UNEMULATED = "it may switch in a bank that only a contract's check emulates";

    static String unemulated() {
        return UNEMULATED;
    }

    static String setAside(InputException cause) {
        return SET_ASIDE + cause.location() + ": " + cause.problem();
    }

    static String undefined(String name) {
        return "it uses `" + name + UNDEFINED;
    }

    /** Whether a stand-in has taken the place of a name's value, of a line's bytes, or of a bank. */
    public boolean hasStandIn() {
        return reason.equals(UNEMULATED) || reason.endsWith(UNDEFINED) || reason.startsWith(SET_ASIDE);
    }
}
