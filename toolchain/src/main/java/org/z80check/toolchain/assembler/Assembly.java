package org.z80check.toolchain.assembler;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.syntax.AsmBudget;
import org.z80check.toolchain.syntax.AsmValue;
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
        ImmutableSet<String> given) {

    /** {@code constants} hold where the source defines nothing by their name. */
    static Assembly start(
            Cpu cpu,
            Grammar grammar,
            MutableList<Section> sections,
            AsmBudget budget,
            Location file,
            ImmutableMap<String, Long> constants,
            AsmGuesses guesses) {
        SymbolTable symbols = new SymbolTable(sections, budget, grammar.all(Feature.NAMES_IGNORE_CASE), guesses);
        Output output = new Output(sections, symbols, budget, cpu, file);
        Scopes scopes = new Scopes(grammar, output::place);
        Namespace names = new Namespace(cpu, grammar, symbols, scopes, output);
        constants.forEachKeyValue(
                (name, value) -> symbols.offer(name, AsmValue.of(value.doubleValue(), new Snippet(name, file)), false));
        return new Assembly(
                cpu,
                grammar,
                budget,
                symbols,
                scopes,
                names,
                new ValueReader(grammar, names),
                output,
                constants.keysView().toImmutableSet());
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
            throw statement.word().error(statement.word().quoted() + " lacks a value");
        }
        if (items.size() > most) {
            throw items.get(most)
                    .unsupported(items.get(most).quoted() + " after "
                            + statement.word().quoted());
        }
        return items;
    }

    Snippet operand(AsmStatement statement) {
        return operands(statement, 1, 1).get(0);
    }
}
