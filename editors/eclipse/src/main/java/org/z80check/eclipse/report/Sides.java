package org.z80check.eclipse.report;

import com.google.gson.annotations.SerializedName;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value in the old build and in the new. A side is null where its build has none. */
public record Sides<T>(
        @SerializedName("old") @Nullable T before,
        @SerializedName("new") @Nullable T after) {
    T latest() {
        return Objects.requireNonNull(after == null ? before : after);
    }

    /** Such as {@code old 4, new 3}. */
    String text(Function<T, String> words) {
        return "old " + (before == null ? "-" : words.apply(before)) + ", new "
                + (after == null ? "-" : words.apply(after));
    }
}
