package org.z80check.optimizer.code;

/** An operand's value: a plain number, or a part of one of the routine's {@link Naming}s with something added. */
public record Immediate(int name, Part part, int offset) {
    private static final int NO_NAME = -1;
    /** For an instruction that has no value. As a jump's operand, it leads elsewhere than to the next instruction. */
    public static final Immediate NONE = of(0x10);

    public enum Part {
        WHOLE,
        LOW,
        HIGH
    }

    public static Immediate of(int number) {
        return new Immediate(NO_NAME, Part.WHOLE, number);
    }

    public static Immediate named(int name, int offset) {
        return new Immediate(name, Part.WHOLE, offset);
    }

    public boolean isNamed() {
        return name != NO_NAME;
    }

    /** Only the bits that fit the operand count. */
    public int value(int[] names) {
        int whole = isNamed() ? names[name] + offset : offset;
        return part == Part.HIGH ? whole >> Byte.SIZE : whole;
    }

    public Immediate plus(int more) {
        return new Immediate(name, part, offset + more);
    }

    /** A byte of a word. */
    public Immediate half(Part which) {
        return isNamed()
                ? new Immediate(name, which, offset)
                : of((which == Part.HIGH ? offset >> Byte.SIZE : offset) & 0xFF);
    }
}
