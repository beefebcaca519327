package org.z80check.base;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Numbers and times as users write them, in contracts, flags and project files. */
public final class Numerals {
    public static final String FORMS = "$2A, 0x2A, 2Ah or %101010";
    private static final Pattern NUMBER =
            Pattern.compile("(?i)(?:\\$|0x)([0-9a-f]+)|([0-9][0-9a-f]*)h|(?:%|0b)([01]+)|([0-9]+)");
    private static final int[] RADIXES = {16, 16, 2, 10};
    private static final Pattern TIME = Pattern.compile("(?i)([0-9]{1,6}(?:\\.[0-9]{1,6})?) ?(ms|s|m|min|h)?");

    private Numerals() {}

    /** Decimal, or one of the {@link #FORMS}. */
    public static Optional<BigInteger> number(String text) {
        Matcher match = NUMBER.matcher(text);
        return IntStream.range(0, match.matches() ? RADIXES.length : 0)
                .filter(i -> match.group(i + 1) != null)
                .mapToObj(i -> new BigInteger(match.group(i + 1), RADIXES[i]))
                .findFirst();
    }

    /** It may also be written as in {@code #C000}, {@code &C000} or {@code C000h}. */
    public static Optional<Integer> address(String text) {
        return number(text.strip().replaceFirst("^[#&]", "\\$").replaceFirst("(?i)^[a-f].*h$", "0$0"))
                .filter(value -> value.bitLength() <= Character.SIZE)
                .map(BigInteger::intValue);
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
