package org.z80check.emulator.isa;

import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.emulator.ir.Expr;

/** The 256 opcodes behind one prefix, as they are being defined. Capitals in a spelling mark its operand values. */
record Page(Cpu cpu, MutableList<Form> forms, ImmutableIntList prefix, boolean canonical) {
    /** The unprefixed page of a new instruction set. */
    Page(Cpu cpu) {
        this(cpu, Lists.mutable.empty(), IntLists.immutable.empty(), true);
    }

    /** Another page of the same set. */
    Page behind(int... bytes) {
        return new Page(cpu, forms, IntLists.immutable.of(bytes), true);
    }

    /** This page, or a view of it for encodings that no assembler picks. */
    Page canonicalIf(boolean picked) {
        return new Page(cpu, forms, prefix, picked);
    }

    /** {@code states} is the cost of the whole instruction when its condition fails, or when it has none. */
    void define(int opcode, String spelling, int states, Consumer<Semantics> meaning) {
        ImmutableList<String> words =
                Lists.immutable.of(spelling.replace(',', ' ').split(" ", -1));
        ImmutableList<Operand> operands = words.drop(1).collect(Operand::parse);
        MutableIntList pattern = IntLists.mutable.withAll(prefix).with(opcode);
        if (!prefix.contains(Form.OPERAND)) {
            for (Operand operand : operands) {
                for (int i = 0; i < operand.kind().bytes(); i++) {
                    pattern.add(Form.OPERAND);
                }
            }
        }
        String mnemonic = words.get(0);
        forms.add(new Form(mnemonic, operands, pattern.toImmutable(), canonical, form -> lower(form, states, meaning)));
    }

    private Behaviour lower(Form form, int states, Consumer<Semantics> meaning) {
        return Behaviour.define(cpu, form.length(), cpuState -> {
            cpuState.tick(states);
            if (cpu.has(Register.R)) {
                // R counts opcode fetches in its low seven bits. The last byte of DD CB d op is not fetched as one.
                Expr refresh = cpuState.get(Register.R);
                Expr counted = refresh.add(prefix.isEmpty() ? 1 : 2).and(0x7F);
                cpuState.set(Register.R, refresh.and(0x80).or(counted));
            }
            meaning.accept(cpuState);
        });
    }
}
