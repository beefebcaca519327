package org.z80check.api;

import java.util.List;

/** One way in which a routine breaks its contract. */
public interface Fault {
    /** As in the JSON report, such as {@code wrong-result} or {@code stray-write}. */
    String kind();

    /** The boundaries that the case lies on, such as {@code touching-edges}. */
    List<String> boundaries();

    /** The case that shows it. */
    Inputs inputs();

    /** What went wrong and where, for people. The wording may change. */
    String message();
}
