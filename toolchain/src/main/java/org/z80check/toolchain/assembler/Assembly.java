package org.z80check.toolchain.assembler;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.emulator.isa.Cpu;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmBudget;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.ValueReader;

/** The state that all parts of the assembler share while one source is read. */
record Assembly(
        Cpu cpu,
        Grammar grammar,
        AsmBudget budget,
        SymbolTable symbols,
        Scopes scopes,
        Namespace names,
        ValueReader values,
        Output output,
        ImmutableMap<String, Long> given) {

    DataDirectives data() {
        return new DataDirectives(this);
    }

    PageDirectives pages() {
        return new PageDirectives(this);
    }

    /** See {@link Grammar#decide}. */
    boolean decide(Feature feature, Snippet source, String with, String without) {
        return grammar.decide(feature, source.location(), source.text(), with, without);
    }

    /** A value that must be known at this line. */
    long number(Snippet text) {
        return (long) symbols.required(values.read(text));
    }

    /** As {@link #number}, within bounds. {@code what} names its role, such as "a size". */
    int number(Snippet text, int least, int most, String what) {
        long number = number(text);
        if (number < least || number > most) {
            throw text.error(
                    text.quoted() + " comes to " + number + ", but " + what + " must be in " + least + ".." + most);
        }
        return (int) number;
    }

    int size(Snippet text) {
        return number(text, 0, 0x10000, "a size");
    }

    int address(Snippet text) {
        return number(text, 0, 0xFFFF, "an address");
    }

    /** A statement's operands, of which there must be {@code least} to {@code most}. */
    ImmutableList<Snippet> operands(AsmStatement statement, int least, int most) {
        ImmutableList<Snippet> items = values.items(statement.operands());
        if (items.size() < least) {
            throw statement.misuse("lacks a value");
        }
        if (items.size() > most) {
            Snippet extra = items.get(most);
            throw extra.unsupported(
                    extra.quoted() + " after " + statement.word().quoted());
        }
        return items;
    }

    Snippet operand(AsmStatement statement) {
        return operands(statement, 1, 1).get(0);
    }
}
