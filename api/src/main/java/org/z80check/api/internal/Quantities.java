package org.z80check.api.internal;

import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Addresses and times as users write them, in flags and in project files. */
public final class Quantities {
    private static final Pattern ADDRESS =
            Pattern.compile("(?i)(?:0x|\\$|#|&)([0-9a-f]{1,8})|([0-9a-f]{1,8})h|([0-9]{1,8})");
    private static final Pattern TIME = Pattern.compile("(?i)([0-9]{1,6}(?:\\.[0-9]{1,6})?) ?(ms|s|m|min|h)?");

    private Quantities() {}

    public static Optional<Integer> address(String text) {
        Matcher match = ADDRESS.matcher(text.strip());
        if (!match.matches()) {
            return Optional.empty();
        }
        long value = match.group(3) != null
                ? Long.parseLong(match.group(3))
                : Long.parseLong(Objects.requireNonNullElse(match.group(1), match.group(2)), 16);
        return value <= 0xFFFF ? Optional.of((int) value) : Optional.empty();
    }

    /** A number without a unit is seconds. */
    public static Optional<Duration> duration(String text) {
        Matcher match = TIME.matcher(text.strip());
        if (!match.matches()) {
            return Optional.empty();
        }
        long unit =
                switch (Objects.requireNonNullElse(match.group(2), "s").toLowerCase(Locale.ROOT)) {
                    case "ms" -> 1;
                    case "s" -> 1000;
                    case "h" -> 3_600_000;
                    default -> 60_000;
                };
        return Optional.of(Duration.ofMillis(Math.round(Double.parseDouble(match.group(1)) * unit)))
                .filter(time -> !time.isZero());
    }
}
