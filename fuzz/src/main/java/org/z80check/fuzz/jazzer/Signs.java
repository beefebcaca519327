package org.z80check.fuzz.jazzer;

import org.eclipse.collections.api.factory.primitive.LongIntMaps;
import org.eclipse.collections.api.map.primitive.MutableLongIntMap;
import org.z80check.emulator.machine.Garbage;

/** Collects one case's events and gauges under any keys, and passes them on under dense numbers. */
final class Signs {
    private final Table events = new Table(Feedback.MOST_EVENTS);
    private final Table gauges = new Table(Feedback.MOST_GAUGES);
    private final int[] farthest = new int[Feedback.MOST_GAUGES];

    /** A value for each key, which is 0 until the case touches it. */
    private static final class Table {
        private final MutableLongIntMap numbers = LongIntMaps.mutable.empty();
        private final int[] values;
        private final int[] touched;
        private int count;

        Table(int size) {
            values = new int[size];
            touched = new int[size];
        }

        /** It gives -1 for a new key once {@code room} numbers are taken. */
        int touch(long given, int room) {
            // Keys differ in few bits, which the map's own hash spreads badly.
            long key = Garbage.mix(given);
            int number = numbers.getIfAbsent(key, -1);
            if (number < 0 && numbers.size() < room) {
                number = numbers.size();
                numbers.put(key, number);
            }
            if (number >= 0 && values[number] == 0) {
                touched[count++] = number;
            }
            return number;
        }
    }

    /** Says how often it has happened in this case. */
    int count(long key) {
        int number = events.touch(key, Feedback.MOST_EVENTS);
        return number < 0 ? 1 : ++events.values[number];
    }

    /** The nearest reading of a case counts. A {@code minor} gauge leaves half the room to the others. */
    void measure(long key, int distance, int limit, boolean minor) {
        int number = gauges.touch(key, minor ? Feedback.MOST_GAUGES / 2 : Feedback.MOST_GAUGES);
        if (number >= 0) {
            farthest[number] = farthest[number] == 0 ? limit : farthest[number];
            gauges.values[number] = Math.max(gauges.values[number], 1 + Math.max(0, farthest[number] - distance));
        }
    }

    void flush(Feedback... listeners) {
        while (events.count > 0) {
            int number = events.touched[--events.count];
            int hits = events.values[number];
            for (Feedback listener : listeners) {
                listener.event(number, hits <= 3 ? hits - 1 : Math.min(7, bits(hits)));
            }
            events.values[number] = 0;
        }
        while (gauges.count > 0) {
            int number = gauges.touched[--gauges.count];
            for (Feedback listener : listeners) {
                listener.gauge(number, farthest[number] + 1 - gauges.values[number], farthest[number]);
            }
            gauges.values[number] = 0;
        }
    }

    static int bits(long magnitude) {
        return Long.SIZE - Long.numberOfLeadingZeros(magnitude);
    }
}
