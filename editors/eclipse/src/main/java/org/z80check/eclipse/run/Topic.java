package org.z80check.eclipse.run;

/** What a run asks about a file. It replaces the rows and markers of earlier runs on the same topic, and no others. */
public enum Topic {
    CONTRACT,
    SURVEY,
    DIFF
}
