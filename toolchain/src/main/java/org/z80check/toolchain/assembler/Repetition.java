package org.z80check.toolchain.assembler;

import java.util.function.LongConsumer;

/** A repeat while its body is being read. */
final class Repetition implements Input.Origin {
    private final long count;
    private final LongConsumer begin;
    private final Runnable end;
    private long round;

    private Repetition(long count, LongConsumer begin, Runnable end) {
        this.count = count;
        this.begin = begin;
        this.end = end;
    }

    /** Begins the first of {@code count} rounds. Each gets its number, from 0. */
    static Repetition start(long count, LongConsumer begin, Runnable end) {
        begin.accept(0);
        return new Repetition(count, begin, end);
    }

    @Override
    public boolean again() {
        end.run();
        if (++round >= count) {
            return false;
        }
        begin.accept(round);
        return true;
    }
}
