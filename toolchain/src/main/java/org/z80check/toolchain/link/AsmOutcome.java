package org.z80check.toolchain.link;

/** What is known of a value. */
public sealed interface AsmOutcome {
    /** A number. */
    record Known(double value) implements AsmOutcome {
        public long whole() {
            return (long) value;
        }
    }

    /** A place in a section that has no address yet. */
    record Relative(int section, int offset) implements AsmOutcome {}

    /** It depends in some other way on an address that is not fixed yet. */
    record Unplaced() implements AsmOutcome {}

    /** It needs a name that is not defined. */
    record Missing(String name) implements AsmOutcome {}
}
