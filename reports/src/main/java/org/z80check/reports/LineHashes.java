package org.z80check.reports;

import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.MutableLongList;

/**
 * GitHub's fingerprint of a source line, which follows the line when others are added above it. Its upload action
 * works out the same, and warns if the two differ.
 */
final class LineHashes {
    private static final int WINDOW = 100;
    private static final int BASE = 37;
    private static final char END_OF_FILE = 0xFFFF;

    private LineHashes() {}

    /** A hash of the text from the line on, without blanks, and which of the lines with that hash it is. */
    static Optional<String> of(String source, int line) {
        String text = source.replaceAll("\r\n?", "\n").replaceAll("[ \t]", "") + END_OF_FILE;
        MutableLongList hashes = LongLists.mutable.empty();
        for (int start = 0; hashes.size() < line && start < text.length(); start++) {
            if (start == 0 || text.charAt(start - 1) == '\n') {
                long hash = 0;
                for (int at = start; at < start + WINDOW; at++) {
                    hash = hash * BASE + (at < text.length() ? text.charAt(at) : 0);
                }
                hashes.add(hash);
            }
        }
        return line < 1 || hashes.size() < line
                ? Optional.empty()
                : Optional.of(
                        Long.toHexString(hashes.getLast()) + ":" + hashes.count(hash -> hash == hashes.getLast()));
    }
}
