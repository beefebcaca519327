package org.z80check.analysis.build;

import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;

/**
 * The instruction at a {@link Position}.
 *
 * @param operand its operand bytes, the first lowest, but for the word of a Z80N's {@code push}
 * @param targets the addresses where it can go next, as far as its own bytes tell; the taken arm's comes first
 */
public record Decoded(int position, Form form, int operand, ImmutableIntList targets) {
    public static Decoded at(Cpu cpu, IntUnaryOperator bytes, int position) {
        int address = Position.address(position);
        Form form = cpu.decode(bytes, address);
        int[] operand = new int[1];
        form.forEachOperandByte((register, offset) ->
                operand[0] |= bytes.applyAsInt((address + offset) & 0xFFFF) << (register == Register.OPERAND0 ? 0 : 8));
        boolean swapped = form.operands().anySatisfy(each -> each.kind() == Operand.Kind.SWAPPED_WORD);
        return new Decoded(
                position,
                form,
                swapped ? Character.reverseBytes((char) operand[0]) : operand[0],
                IntLists.immutable.of(form.fixedTargets(bytes, address)));
    }

    public Behaviour behaviour() {
        return form.behaviour();
    }

    public boolean isCall() {
        return behaviour().flow() == Behaviour.Flow.CALL;
    }

    /** The address of the instruction that follows it. */
    public int nextAddress() {
        return Position.address(position + form.length());
    }

    /** In the order in which they are stored. */
    public int operandByte(int index) {
        return operand >> (8 * (has(Operand.Kind.SWAPPED_WORD) ? 1 - index : index)) & 0xFF;
    }

    /** The byte that it has as a value, beside any displacement. */
    public OptionalInt immediate() {
        return has(Operand.Kind.BYTE)
                ? OptionalInt.of(has(Operand.Kind.INDEXED) ? operand >> 8 : operand)
                : OptionalInt.empty();
    }

    public boolean has(Operand.Kind kind) {
        return form.operands()
                .anySatisfy(each ->
                        each.kind() == kind || (kind == Operand.Kind.WORD && each.kind() == Operand.Kind.SWAPPED_WORD));
    }
}
