package org.z80check.optimizer.code;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An opcode with its operands.
 *
 * @param opaque whether examples replay what it did in the original, as they must for a port or a computed jump
 */
public record Instruction(
        Opcode opcode,
        Immediate first,
        Immediate second,
        @Nullable Label target,
        int origin,
        boolean opaque,
        boolean frozen)
        implements Line {
    public static Instruction of(Opcode opcode) {
        return of(opcode, Immediate.NONE);
    }

    public static Instruction of(Opcode opcode, Immediate value) {
        return new Instruction(
                opcode, opcode.values().isEmpty() ? Immediate.NONE : value, Immediate.NONE, null, FRESH, false, false);
    }

    public static Instruction to(Opcode opcode, Label target) {
        return of(opcode).withTarget(target);
    }

    /** Whether the search may put something else in its place. */
    public boolean isFree() {
        return !opaque && !frozen;
    }

    public boolean is(Opcode.Control control) {
        return opcode.control() == control;
    }

    /** The other opcode takes what operands it has a use for. */
    public Instruction withOpcode(Opcode other) {
        int count = other.values().size();
        return new Instruction(
                other,
                count > 0 ? first : Immediate.NONE,
                count > 1 ? second : Immediate.NONE,
                other.hasTarget() ? target : null,
                origin,
                false,
                false);
    }

    public Instruction withValues(Immediate one, Immediate other) {
        return new Instruction(opcode, one, other, target, origin, false, false);
    }

    public Instruction withTarget(Label other) {
        return new Instruction(opcode, first, second, other, origin, false, false);
    }

    /** Wherever the two came from. */
    public boolean doesAs(Instruction other) {
        return opcode.equals(other.opcode)
                && first.equals(other.first)
                && second.equals(other.second)
                && Objects.equals(target, other.target)
                && isFree()
                && other.isFree();
    }
}
