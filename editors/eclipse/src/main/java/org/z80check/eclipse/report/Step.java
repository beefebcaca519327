package org.z80check.eclipse.report;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instruction of a trace, or {@code folded} instructions that were left out. */
public record Step(
        long step,
        long cycles,
        String changes,
        long folded,
        @Nullable String file,
        int line,
        @Nullable String label,
        @Nullable String instruction,
        @Nullable String effects,
        boolean offending)
        implements Located {

    public String place() {
        return line > 0 ? String.valueOf(line) : Objects.requireNonNullElse(label, "");
    }

    public String text() {
        return Objects.requireNonNullElse(instruction, "(" + folded + " steps left out)");
    }
}
