package org.z80check.emulator.isa;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Spells instructions. */
public final class Disassembler {
    private Disassembler() {}

    /** The instruction at an address. {@code names} spells the addresses that it mentions. */
    public static String text(Cpu cpu, IntUnaryOperator memory, int address, IntFunction<String> names) {
        Form form = cpu.decode(memory, address);
        Deque<Integer> bytes = new ArrayDeque<>();
        form.forEachOperandByte((register, offset) -> bytes.add(memory.applyAsInt((address + offset) & 0xFFFF)));
        StringJoiner text = new StringJoiner(",", form.mnemonic() + " ", "").setEmptyValue(form.mnemonic());
        for (Operand operand : form.operands()) {
            int value = 0;
            for (int i = 0; i < operand.kind().bytes(); i++) {
                value |= bytes.remove() << (8 * i);
            }
            String signed = ((byte) value < 0 ? "" : "+") + (byte) value;
            boolean smallNumber =
                    !form.mnemonic().equals("rst") && !form.mnemonic().equals("db");
            text.add(
                    switch (operand.kind()) {
                        case NAME -> operand.text();
                        case NUMBER -> smallNumber ? operand.text() : hexByte(Integer.parseInt(operand.text()));
                        case BYTE -> hexByte(value);
                        case WORD -> names.apply(value);
                        case SWAPPED_WORD -> names.apply(Character.reverseBytes((char) value));
                        case ADDRESS -> "(" + names.apply(value) + ")";
                        case PORT -> "(" + hexByte(value) + ")";
                        case HIGH_PAGE -> "(" + names.apply(0xFF00 + value) + ")";
                        case RELATIVE -> names.apply((address + form.length() + (byte) value) & 0xFFFF);
                        case INDEXED, STACK_OFFSET -> operand.text().replace("+d", signed);
                        case SIGNED -> Integer.toString((byte) value);
                    });
        }
        return text.toString();
    }

    public static String hexByte(int value) {
        return "$" + HexFormat.of().withUpperCase().toHexDigits((byte) value);
    }

    public static String hexWord(int value) {
        return "$" + HexFormat.of().withUpperCase().toHexDigits((short) value);
    }
}
