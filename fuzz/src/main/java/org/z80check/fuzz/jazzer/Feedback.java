package org.z80check.fuzz.jazzer;

/** Hears what a case did. Events and gauges are each numbered densely from 0. */
public interface Feedback {
    int MOST_EVENTS = 16_384;

    /** Each gauge is a libFuzzer module, as are each 32 events, and more than 4,096 modules crash it. */
    int MOST_GAUGES = 3_000;

    /** Something happened, about 2 to the {@code magnitude} times. That is from 0 to 7. */
    void event(int number, int magnitude);

    /** The case came within {@code distance} of something. {@code farthest} is the same each time for one gauge. */
    void gauge(int number, int distance, int farthest);
}
