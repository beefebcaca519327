package org.z80check.toolchain.instruction;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.toolchain.dialect.CpuProfile;

/** A CPU's forms, by {@link Written#key}. Forms that share a key differ in a number that is part of the opcode. */
final class FormIndex {
    private static final Map<Cpu, FormIndex> BY_CPU = new ConcurrentHashMap<>();

    private final MutableMap<String, MutableList<Form>> byKey = Maps.mutable.empty();
    private final MutableSet<String> mnemonics = Sets.mutable.empty();

    private FormIndex(Cpu cpu) {
        for (Form form : cpu.forms().select(Form::canonical)) {
            String key = Written.key(form.mnemonic(), form.operands().collect(FormIndex::shape));
            byKey.getIfAbsentPut(key, Lists.mutable::empty).add(form);
            mnemonics.add(form.mnemonic());
        }
        mnemonics.addAllIterable(CpuProfile.of(cpu).otherMnemonics());
    }

    static FormIndex of(Cpu cpu) {
        return BY_CPU.computeIfAbsent(cpu, FormIndex::new);
    }

    private static String shape(Operand operand) {
        return switch (operand.kind()) {
            case NAME, INDEXED, STACK_OFFSET -> operand.text();
            case NUMBER, BYTE, WORD, SWAPPED_WORD, RELATIVE, SIGNED -> Argument.IMMEDIATE;
            case ADDRESS, PORT, HIGH_PAGE -> Argument.MEMORY;
        };
    }

    List<Form> forms(Written written) {
        return byKey.getIfAbsent(written.key(), Lists.mutable::empty);
    }

    boolean has(Written written) {
        return has(written.key());
    }

    boolean has(String key) {
        return byKey.containsKey(key);
    }

    Set<String> mnemonics() {
        return mnemonics;
    }

    Iterable<String> keys() {
        return byKey.keysView();
    }
}
