package org.z80check.eclipse.report;

import java.util.List;

/** What a run concludes about one source or image. */
public sealed interface Outcome extends Item permits Result, Survey, Diff {
    @Override
    String file();

    List<Problem> problems();

    /** Whether a problem that it does not list can be taken as mended. */
    boolean conclusive();
}
