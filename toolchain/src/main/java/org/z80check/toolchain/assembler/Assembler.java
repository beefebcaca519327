package org.z80check.toolchain.assembler;

import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SourceFile;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;
import org.z80check.emulator.text.Suggestions;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Evidence;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.instruction.Instructions;
import org.z80check.toolchain.link.AssembledProgram;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.syntax.Budget;
import org.z80check.toolchain.syntax.Comments;
import org.z80check.toolchain.syntax.Separators;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Value;

/** Reads a source once, from top to bottom. Values that later lines supply are left to the linker. */
public final class Assembler {
    private final MutableList<Section> sections = Lists.mutable.empty();
    private final Assembly assembly;
    private final Instructions instructions;
    private final StatementReader reader;
    private final DataDirectives data;
    private final MutableList<Snippet> doubtfulLabels = Lists.mutable.empty();

    private Assembler(Cpu cpu, Grammar grammar, String name) {
        assembly = Assembly.start(cpu, grammar, sections, new Budget(), Location.of(name));
        instructions = new Instructions(cpu, grammar, assembly.names(), assembly.values());
        reader = new StatementReader(grammar, instructions.mnemonics()::contains, word -> false);
        data = new DataDirectives(assembly);
    }

    public static Program assemble(String name, String text, Settings settings) {
        Optional<Cpu> wanted = settings.cpu();
        Optional<Dialect> dialect = settings.dialect();
        SourceFile file = new SourceFile(name, Lists.immutable.fromStream(text.lines()));
        Evidence evidence = new Evidence(Comments.strip(file, false));
        Cpu cpu = wanted.orElseGet(() -> evidence.cpu(dialect));
        Grammar grammar =
                dialect.map(only -> new Grammar(Lists.immutable.of(only), true)).orElseGet(() -> evidence.grammar(cpu));
        return new Assembler(cpu, grammar, name).run(file, settings.constants());
    }

    private Program run(SourceFile file, ImmutableMap<String, Long> constants) {
        Location start = Location.of(file.name());
        constants.forEachKeyValue((name, value) ->
                assembly.symbols().offer(name, Value.of(value.doubleValue(), new Snippet(name, start)), false));
        for (Snippet line : new Separators(assembly.grammar(), reader.isMnemonic()).statements(file)) {
            Statement statement = reader.read(line);
            if (statement.is(Directive.END)) {
                break;
            }
            execute(statement);
        }
        for (Snippet label : doubtfulLabels.reject(label -> assembly.names().isMentioned(label.text()))) {
            throw unknown(label);
        }
        if (sections.allSatisfy(section -> section.size() == 0)) {
            throw new InputException(start, "there is no code in this file", "Name the file that holds the routine.");
        }
        Platform platform = assembly.cpu() == Cpu.SM83 ? Platform.GAME_BOY : Platform.PLAIN;
        return new AssembledProgram(
                new AssembledProgram.Origin(
                        file.name(),
                        assembly.cpu(),
                        platform,
                        Lists.immutable.of(file),
                        assembly.output().literals()),
                sections.toImmutable(),
                assembly.symbols().finish(List.of()));
    }

    private void execute(Statement statement) {
        assembly.output().beginStatement(statement.body().location());
        Snippet label = statement.label();
        if (!label.isEmpty()
                && statement.directive().filter(Directive::followsName).isEmpty()) {
            assembly.names().label(label);
            if (!statement.colon()
                    && label.location().column() > 1
                    && Character.isLetter(label.text().charAt(0))) {
                doubtfulLabels.add(label);
            }
        }
        if (statement.directive().isPresent()) {
            assembly.grammar()
                    .requireAgreed(statement.word().lower(), statement.word().location());
            directive(statement.directive().get(), statement);
        } else if (instructions.mnemonics().contains(statement.word().lower())) {
            instructions
                    .encode(statement.body())
                    .forEach(pieces -> assembly.output().instruction(statement.body(), pieces));
        } else if (!statement.body().isEmpty()) {
            throw unknown(statement.word().isEmpty() ? statement.body() : statement.word());
        }
    }

    private void directive(Directive directive, Statement statement) {
        switch (directive) {
            case BYTES -> data.values(statement, 1);
            case WORDS -> data.values(statement, 2);
            case SPACE -> data.space(statement, 1, false);
            case ORIGIN -> data.origin(statement);
            case ALIGN -> data.align(statement);
            case CONSTANT ->
                assembly.names().constant(statement.label(), assembly.values().read(statement.operands()));
            case VARIABLE ->
                assembly.names().variable(statement.label(), assembly.values().read(statement.operands()));
            case IGNORED -> {}
            default -> throw statement.word().unsupported(statement.word().quoted());
        }
    }

    private InputException unknown(Snippet word) {
        String advice = instructions.adviceOnForeign(word.lower());
        advice = advice.isEmpty() ? assembly.grammar().adviceOnForeign(word.lower()) : advice;
        advice = advice.isEmpty() ? Suggestions.didYouMean(word.lower(), instructions.mnemonics()) : advice;
        return word.error(
                word.quoted() + " is no " + assembly.cpu().name() + " instruction, directive or macro", advice);
    }
}
