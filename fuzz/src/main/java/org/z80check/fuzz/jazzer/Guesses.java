package org.z80check.fuzz.jazzer;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.fuzz.Dice;

/**
 * Inputs that may meet a comparison in one step, by carrying its difference back to an input's byte or word. libFuzzer
 * does the like for native code, but Jazzer has no public way to tell it of a comparison of bytes.
 */
final class Guesses {
    private static final int MOST_WAITING = 4_096;
    private static final int MOST_PLACES = 32;

    private final Deque<Guess> waiting = new ArrayDeque<>();
    private final int length;
    private final Dice dice;

    @SuppressWarnings("ArrayRecordComponent") // Guesses share the array, and are never compared.
    private record Guess(byte[] from, int at, int width, long value) {}

    Guesses(int length, Dice dice) {
        this.length = length;
        this.dice = dice;
    }

    /** The latest come out first, so that a chain of comparisons is followed to its end. */
    void add(byte[] input, ListIterable<Mismatch> mismatches) {
        if (mismatches.isEmpty()) {
            return;
        }
        byte[] from = Arrays.copyOf(input, length);
        int places = length - InputCodec.INPUTS;
        for (Mismatch mismatch : mismatches.toList().distinct().take(MOST_PLACES)) {
            int width = (mismatch.left() | mismatch.right()) > 0xFF ? 2 : 1;
            int difference = mismatch.right() - mismatch.left();
            for (int i = 0; i < Math.min(places, MOST_PLACES); i++) {
                int at = InputCodec.INPUTS + (places > MOST_PLACES ? dice.below(places) : i);
                long old = InputCodec.read(from, at, width);
                for (long value :
                        new long[] {old - difference, old + difference, old ^ mismatch.left() ^ mismatch.right()}) {
                    offer(new Guess(from, at, width, value));
                }
            }
        }
        mismatches.toList().distinct().take(MOST_PLACES).each(mismatch -> addCopies(from, mismatch));
    }

    Optional<byte[]> next() {
        return Optional.ofNullable(waiting.pollFirst()).map(guess -> {
            byte[] bytes = guess.from().clone();
            InputCodec.write(bytes, guess.at(), Math.min(guess.width(), length - guess.at()), guess.value());
            return bytes;
        });
    }

    /** The likeliest guess: an input that was compared as it stands. */
    private void addCopies(byte[] from, Mismatch mismatch) {
        int width = (mismatch.left() | mismatch.right()) > 0xFF ? 2 : 1;
        for (int at = InputCodec.INPUTS, found = 0; at < length && found < MOST_PLACES; at++) {
            long old = InputCodec.read(from, at, width);
            if (old == mismatch.left() || old == mismatch.right()) {
                offer(new Guess(from, at, width, old ^ mismatch.left() ^ mismatch.right()));
                found++;
            }
        }
    }

    private void offer(Guess guess) {
        waiting.addFirst(guess);
        if (waiting.size() > MOST_WAITING) {
            waiting.removeLast();
        }
    }
}
