package org.z80check.emulator.isa;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/** A processor and its instruction set. Other code asks it what it has, and never which one it is. */
@SuppressWarnings("ImmutableEnumChecker") // Its table is built when it is first needed.
public enum Cpu {
    Z80(EnumSet.range(Register.A, Register.Q), EnumSet.range(Register.CARRY, Register.SIGN), Z80Instructions::define),
    SM83(
            Lists.immutable
                    .withAll(EnumSet.range(Register.A, Register.SUBTRACT))
                    .newWithAll(List.of(Register.HALF_CARRY, Register.ZERO, Register.IFF1)),
            List.of(Register.CARRY, Register.HALF_CARRY, Register.SUBTRACT, Register.ZERO),
            Sm83Instructions::define),
    /** The Z80 of the ZX Spectrum Next. */
    Z80N(EnumSet.range(Register.A, Register.Q), EnumSet.range(Register.CARRY, Register.SIGN), Z80NInstructions::define);

    /** For messages. */
    public static final String CHOICES = "z80, z80n or sm83";

    private final ImmutableList<Register> registers;
    private final ImmutableList<Register> flags;

    private final Supplier<ImmutableList<Form>> definition;
    private volatile @Nullable Decoder decoder;

    Cpu(Iterable<Register> registers, Iterable<Register> flags, Supplier<ImmutableList<Form>> definition) {
        this.registers = Lists.immutable.withAll(registers);
        this.flags = Lists.immutable.withAll(flags);
        this.definition = definition;
    }

    public static Optional<Cpu> named(String name) {
        return Stream.of(values())
                .filter(cpu -> cpu.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it runs the programs of another. */
    public boolean extendsOrIs(Cpu other) {
        return this == other || (this == Z80N && other == Z80);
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
        return registers;
    }

    public boolean has(Register register) {
        return registers.contains(register);
    }

    /** The flags, lowest first. They fill F from {@link #lowestFlagBit} upward. */
    public ImmutableList<Register> flags() {
        return flags;
    }

    /** The SM83's F has no low nibble. */
    public int lowestFlagBit() {
        return Byte.SIZE - flags.size();
    }

    /** Whether it has I/O ports beside its memory. */
    public boolean hasPorts() {
        return forms().anySatisfy(form -> form.operands().anySatisfy(each -> each.kind() == Operand.Kind.PORT));
    }

    private Decoder decoder() {
        Decoder known = decoder;
        return known != null ? known : define();
    }

    private synchronized Decoder define() {
        Decoder known = decoder;
        if (known == null) {
            known = new Decoder(definition.get());
            decoder = known;
        }
        return known;
    }
}
