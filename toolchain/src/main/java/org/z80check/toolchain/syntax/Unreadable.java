package org.z80check.toolchain.syntax;

/** A dialect does not take an expression. Others often do, so this is cheap to throw. */
final class Unreadable extends RuntimeException {
    private final int index;

    Unreadable(int index, String problem) {
        super(problem, null, false, false);
        this.index = index;
    }

    int index() {
        return index;
    }
}
