package org.z80check.optimizer.code;

/** A place that jumps lead to. Two are equal only if they are the same. */
public final class Label implements Line {
    private static final int INSIDE = -1;

    private final int origin;
    private final boolean frozen;
    private final int address;

    private Label(int origin, boolean frozen, int address) {
        this.origin = origin;
        this.frozen = frozen;
        this.address = address;
    }

    public static Label fresh() {
        return before(FRESH, false);
    }

    public static Label before(int instruction, boolean frozen) {
        return new Label(instruction, frozen, INSIDE);
    }

    /** Other code, which the original's instruction {@code namedBy} leads to. It is no line of the routine. */
    public static Label outside(int address, int namedBy) {
        return new Label(namedBy, true, address);
    }

    public boolean isOutside() {
        return address != INSIDE;
    }

    public int address() {
        return address;
    }

    @Override
    public int origin() {
        return origin;
    }

    @Override
    public boolean frozen() {
        return frozen;
    }
}
