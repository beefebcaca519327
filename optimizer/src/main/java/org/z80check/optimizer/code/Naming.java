package org.z80check.optimizer.code;

/**
 * An expression with a name in it, which the routine has as an operand.
 *
 * @param usual its value in the usual layout
 * @param reusable whether its text means the same on a new line
 * @param additive whether a number may be added to its text, and a byte taken of the sum
 */
public record Naming(String text, boolean isWord, int usual, boolean reusable, boolean additive, Mobility mobility) {
    /** How examples change its value, so that no variant relies on what it happens to be. */
    public enum Mobility {
        NONE,
        ADDRESS,
        NUMBER
    }
}
