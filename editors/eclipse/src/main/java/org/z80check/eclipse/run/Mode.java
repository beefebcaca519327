package org.z80check.eclipse.run;

import java.util.Locale;

/** The subcommands that the plug-in offers. */
public enum Mode {
    CHECK,
    PROVE,
    FUZZ,
    SURVEY,
    DIFF;

    public Topic topic() {
        return switch (this) {
            case CHECK, PROVE, FUZZ -> Topic.CONTRACT;
            case SURVEY -> Topic.SURVEY;
            case DIFF -> Topic.DIFF;
        };
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
