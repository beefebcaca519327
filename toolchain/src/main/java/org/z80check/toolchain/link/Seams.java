package org.z80check.toolchain.link;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.z80check.base.InputException;

/**
 * The lines of unknown size in a section. One byte stands in for each, so no distance across one is known, and nor is an
 * address that the source would otherwise fix.
 */
final class Seams {
    /** By the offset of the byte that stands in. */
    private final NavigableMap<Integer, InputException> causes = new TreeMap<>();

    /** For data that runs into one, the offset of its label, and that of the seam. */
    private final NavigableMap<Integer, Integer> broken = new TreeMap<>();

    void add(int offset, InputException cause) {
        causes.putIfAbsent(offset, cause);
    }

    void breakData(int label, int seam) {
        broken.put(label, seam);
    }

    Optional<InputException> between(int one, int other) {
        Map.Entry<Integer, InputException> first = causes.ceilingEntry(Math.min(one, other));
        return first == null || first.getKey() >= Math.max(one, other)
                ? Optional.empty()
                : Optional.of(first.getValue());
    }

    /** An index from such an offset could pass over the stand-in, and read what is not there. */
    Optional<InputException> inDataAt(int offset) {
        return Optional.ofNullable(broken.floorEntry(offset))
                .filter(data -> offset <= data.getValue())
                .map(data -> causes.get(data.getValue()));
    }

    void forEach(BiConsumer<Integer, InputException> action) {
        causes.forEach(action);
    }

    Optional<InputException> first() {
        return causes.values().stream().findFirst();
    }

    int count() {
        return causes.size();
    }

    /** The first seam from an offset on, or else {@code limit}. */
    int endOfRun(int offset, int limit) {
        return Math.min(limit, Objects.requireNonNullElse(causes.ceilingKey(offset), limit));
    }
}
