package org.z80check.eclipse.report;

import org.jspecify.annotations.Nullable;

/** An instruction. In an image with no source, it has only its label. */
public record Place(@Nullable String file, int line, String label, String instruction) implements Located {
    String text() {
        return cite() + "   " + instruction;
    }
}
