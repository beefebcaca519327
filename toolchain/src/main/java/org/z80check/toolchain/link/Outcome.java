package org.z80check.toolchain.link;

/** What is known of a value. */
public sealed interface Outcome {
    /** A number. */
    record Known(double value) implements Outcome {
        public long whole() {
            return (long) value;
        }
    }

    /** A place in a section that has no address yet. */
    record Relative(int section, int offset) implements Outcome {}

    /** It depends in some other way on an address that is not fixed yet. */
    record Unplaced() implements Outcome {}

    /** It needs a name that is not defined. */
    record Missing(String name) implements Outcome {}
}
