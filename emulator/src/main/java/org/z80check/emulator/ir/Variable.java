package org.z80check.emulator.ir;

/** A named value. In a {@link Block}, one that has a slot means the slot's value when the block starts. */
public final class Variable extends Expr {
    private static final int NO_SLOT = -1;

    private final String name;
    private final int slot;

    private Variable(String name, int slot, long min, long max) {
        super(Range.of(min, max), 0, name.hashCode() * 31 + slot);
        this.name = name;
        this.slot = slot;
    }

    public static Variable inSlot(String name, int slot, long min, long max) {
        return (Variable) Interner.intern(new Variable(name, slot, min, max));
    }

    public static Variable free(String name, long min, long max) {
        return inSlot(name, NO_SLOT, min, max);
    }

    public String name() {
        return name;
    }

    public int slot() {
        return slot;
    }

    public boolean hasSlot() {
        return slot != NO_SLOT;
    }

    @Override
    boolean isBuiltLike(Expr other) {
        return other instanceof Variable that
                && that.slot == slot
                && that.name.equals(name)
                && that.range().equals(range());
    }

    @Override
    public String toString() {
        return name;
    }
}
