package org.z80check.eclipse.run;

import java.util.Locale;

/** The subcommands that the plug-in offers. */
public enum Mode {
    CHECK,
    PROVE,
    FUZZ;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
