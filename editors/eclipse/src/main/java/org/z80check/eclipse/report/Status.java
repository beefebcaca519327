package org.z80check.eclipse.report;

import com.google.gson.annotations.SerializedName;
import org.z80check.eclipse.report.Item.Severity;

/** What a diff says of a routine, the most pressing first. */
public enum Status {
    @SerializedName("differs")
    DIFFERS("differs", Severity.ERROR),
    @SerializedName("unknown")
    UNKNOWN("unknown (not proved)", Severity.WARNING),
    @SerializedName("passed")
    PASSED("passed (not proved)", Severity.WARNING),
    @SerializedName("affected")
    AFFECTED("affected", Severity.WARNING),
    @SerializedName("equivalent")
    EQUIVALENT("equivalent", Severity.FINE),
    @SerializedName("added")
    ADDED("added", Severity.FINE),
    @SerializedName("removed")
    REMOVED("removed", Severity.FINE),
    @SerializedName("unchanged")
    UNCHANGED("unchanged", Severity.FINE);

    final String words;
    final Severity severity;

    Status(String words, Severity severity) {
        this.words = words;
        this.severity = severity;
    }
}
