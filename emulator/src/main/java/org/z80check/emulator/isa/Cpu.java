package org.z80check.emulator.isa;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** A processor and its instruction set. */
public enum Cpu {
    Z80,
    SM83;

    private static final class Z80Table {
        static final Decoder DECODER = new Decoder(Z80Instructions.define());
    }

    private static final class Sm83Table {
        static final Decoder DECODER = new Decoder(Sm83Instructions.define());
    }

    public static Optional<Cpu> named(String name) {
        return Stream.of(values())
                .filter(cpu -> cpu.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public ImmutableList<Form> forms() {
        return decoder().forms();
    }

    /** The form at an address. It reads only the bytes that hold opcodes. */
    public Form decode(IntUnaryOperator memory, int address) {
        return decoder().decode(memory, address);
    }

    /** The registers and flags that hold a value between instructions, apart from SP and PC. */
    public ImmutableList<Register> registers() {
        return this == Z80
                ? Lists.immutable.withAll(EnumSet.range(Register.A, Register.Q))
                : Lists.immutable
                        .<Register>withAll(EnumSet.range(Register.A, Register.SUBTRACT))
                        .newWithAll(List.of(Register.HALF_CARRY, Register.ZERO, Register.IFF1));
    }

    /** The flags, lowest first. They fill F from {@link #lowestFlagBit} upward. */
    public ImmutableList<Register> flags() {
        return this == Z80
                ? Lists.immutable.withAll(EnumSet.range(Register.CARRY, Register.SIGN))
                : Lists.immutable.of(Register.CARRY, Register.HALF_CARRY, Register.SUBTRACT, Register.ZERO);
    }

    /** The SM83's F has no low nibble. */
    public int lowestFlagBit() {
        return this == Z80 ? 0 : 4;
    }

    private Decoder decoder() {
        return this == Z80 ? Z80Table.DECODER : Sm83Table.DECODER;
    }
}
