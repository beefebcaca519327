package org.z80check.emulator.isa;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;

/** One opcode: its spelling, its encoding and its meaning. The assembler, disassembler and back ends all use it. */
public final class Form {
    /** Stands in a pattern for a byte of an operand. */
    public static final int OPERAND = -1;

    private final String mnemonic;
    private final ImmutableList<Operand> operands;
    private final ImmutableIntList pattern;
    private final boolean canonical;
    private final Function<Form, Behaviour> definition;
    private volatile @Nullable Behaviour behaviour;

    Form(
            String mnemonic,
            ImmutableList<Operand> operands,
            ImmutableIntList pattern,
            boolean canonical,
            Function<Form, Behaviour> definition) {
        this.mnemonic = mnemonic;
        this.operands = operands;
        this.pattern = pattern;
        this.canonical = canonical;
        this.definition = definition;
    }

    public String mnemonic() {
        return mnemonic;
    }

    public ImmutableList<Operand> operands() {
        return operands;
    }

    /** The encoded bytes. Operand bytes come in operand order, and words low byte first. */
    public ImmutableIntList pattern() {
        return pattern;
    }

    public int length() {
        return pattern.size();
    }

    /** False for a duplicate or undefined encoding, which no assembler picks. */
    public boolean canonical() {
        return canonical;
    }

    /** Built on first use, since a routine needs few of the forms. */
    public Behaviour behaviour() {
        Behaviour known = behaviour;
        if (known == null) {
            known = definition.apply(this);
            behaviour = known;
        }
        return known;
    }

    /** Gives each operand byte's offset to {@code fetch}, with the register that must receive it. */
    public void forEachOperandByte(java.util.function.ObjIntConsumer<Register> fetch) {
        Register next = Register.OPERAND0;
        for (int offset = 1; offset < pattern.size(); offset++) {
            if (pattern.get(offset) == OPERAND) {
                fetch.accept(next, offset);
                next = Register.OPERAND1;
            }
        }
    }

    /** Where it can go next, as far as its own bytes tell. */
    public int[] fixedTargets(IntUnaryOperator memory, int address) {
        Substitution known = new Substitution().replace(Register.PC.variable(), Expr.of(address));
        forEachOperandByte((register, offset) ->
                known.replace(register.variable(), Expr.of(memory.applyAsInt((address + offset) & 0xFFFF))));
        return Stream.of(behaviour().taken(), behaviour().notTaken())
                .map(arm -> known.apply(arm.assigned(Register.PC)))
                .filter(Expr::isConstant)
                .mapToInt(target -> (int) target.min())
                .distinct()
                .toArray();
    }

    @Override
    public String toString() {
        return (mnemonic + " " + operands.collect(Operand::text).makeString(",")).trim();
    }

    /** Whether it has this mnemonic, and starts with operands that are spelled so. */
    public boolean is(String name, String... first) {
        return mnemonic.equals(name)
                && operands.take(first.length).collect(Operand::text).equals(List.of(first));
    }
}
