package org.z80check.toolchain.assembler;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Location;
import org.z80check.emulator.program.SourceFile;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.files.Sources;
import org.z80check.toolchain.syntax.Separators;
import org.z80check.toolchain.syntax.Snippet;

/** Hands out statements with includes, macros, repeats, conditionals and text replacement already carried out. */
final class Preprocessor {
    private static final Set<Directive> NAME_THEIR_SUBJECT = EnumSet.of(
            Directive.DEF,
            Directive.REDEF,
            Directive.DEFINE_TEXT,
            Directive.DEFINE_FLAGS,
            Directive.IF_DEFINED,
            Directive.IF_UNDEFINED,
            Directive.UNDEFINE,
            Directive.MACRO);
    private static final Set<Directive> OWN = EnumSet.of(
            Directive.INCLUDE,
            Directive.MACRO,
            Directive.REPEAT,
            Directive.FOR,
            Directive.SHIFT,
            Directive.IGNORED_BLOCK);

    private final Assembly assembly;
    private final Sources sources;
    private final StatementReader reader;
    private final Separators separators;
    private final Input input;
    private final Macros macros;
    private final Substitutions substitutions;
    private final Conditions conditions;
    private final MutableMap<String, ImmutableList<Snippet>> statementsOfFile = Maps.mutable.empty();
    private @Nullable AsmStatement afterLabel;

    Preprocessor(Assembly assembly, Sources sources, Predicate<String> isMnemonic, Predicate<String> isStruct) {
        this.assembly = assembly;
        this.sources = sources;
        this.input = new Input(assembly.budget());
        this.macros = new Macros(assembly, input, this::read);
        this.reader = new StatementReader(assembly.grammar(), isMnemonic, isStruct.or(macros::has));
        this.separators = new Separators(assembly.grammar(), isMnemonic);
        this.substitutions = new Substitutions(assembly, input, macros);
        this.conditions = new Conditions(assembly);
        open(sources.main(), Location.of(sources.main().name()));
    }

    Macros macros() {
        return macros;
    }

    Snippet withTexts(Snippet text) {
        return substitutions.withTexts(text);
    }

    AsmStatement read(Snippet line) {
        return reader.read(line);
    }

    ImmutableList<Snippet> split(Snippet line) {
        return separators.split(line);
    }

    Optional<AsmStatement> next() {
        if (afterLabel != null) {
            AsmStatement statement = afterLabel;
            afterLabel = null;
            execute(statement);
        }
        for (Optional<Snippet> line = input.next(); line.isPresent(); line = input.next()) {
            Optional<AsmStatement> statement = process(line.get());
            if (statement.isPresent()) {
                return statement;
            }
        }
        conditions.requireClosed();
        return Optional.empty();
    }

    /** The next statement of a block that {@code opening} starts. */
    AsmStatement nextOfBlock(AsmStatement opening) {
        return next().orElseThrow(opening::unended);
    }

    private Optional<AsmStatement> process(Snippet line) {
        AsmStatement raw = read(line);
        assembly.output().beginStatement(line.location());
        boolean done = input.isExpanded();
        if (Conditions.handles(raw)) {
            boolean labelled = raw.marksAddress() && !conditions.isSkipping();
            conditions.execute(raw, () -> done ? raw : read(expanded(line)));
            return labelled ? Optional.of(raw.labelAlone()) : Optional.empty();
        }
        if (conditions.isSkipping()) {
            return Optional.empty();
        }
        Snippet text = done ? line : expanded(line);
        if (!text.equals(line)) {
            input.push(new Input.Expansion(), separators.splitLines(text), line.location());
            return Optional.empty();
        }
        if (raw.directive().filter(OWN::contains).isEmpty()
                && !macros.has(raw.word().text())) {
            return Optional.of(raw);
        }
        if (raw.marksAddress()) {
            afterLabel = raw.unlabelled();
            return Optional.of(raw.labelAlone());
        }
        execute(raw);
        return Optional.empty();
    }

    private Snippet expanded(Snippet line) {
        Snippet text = substitutions.withArguments(line);
        AsmStatement statement = read(text);
        boolean passesNames =
                macros.has(statement.word().text()) && assembly.grammar().all(Feature.INTERPOLATES);
        boolean namesSubject =
                statement.directive().filter(NAME_THEIR_SUBJECT::contains).isPresent();
        return passesNames || namesSubject ? text : substitutions.withTexts(text);
    }

    private void execute(AsmStatement statement) {
        if (macros.has(statement.word().text())) {
            macros.call(statement);
            return;
        }
        assembly.grammar().requireAgreed(statement.word().lower(), statement.location());
        switch (statement.directive().orElseThrow()) {
            case INCLUDE -> include(statement);
            case MACRO -> macros.define(statement);
            case REPEAT, FOR -> macros.repeat(statement);
            case SHIFT -> macros.shift(statement);
            default -> skipBlock(statement);
        }
    }

    private void include(AsmStatement statement) {
        Snippet name = statement.operands();
        Snippet quoted = assembly.values().first(name);
        boolean once = quoted.isString() && name.from(quoted.text().length()).is("once");
        if (quoted.isString() && !once && !quoted.equals(name)) {
            throw name.unsupported(name.from(quoted.text().length()).quoted() + " after a file's name");
        }
        SourceFile file = sources.include(once ? quoted : name);
        if (!once || !statementsOfFile.containsKey(file.name())) {
            open(file, name.location());
        }
    }

    private void open(SourceFile file, Location from) {
        input.push(
                new Input.File(file.name()),
                statementsOfFile.getIfAbsentPut(file.name(), () -> separators.statements(file)),
                from);
    }

    private void skipBlock(AsmStatement opening) {
        String line;
        do {
            line = input.nextOfBlock(opening).lower();
        } while (!line.startsWith(".end") && !line.startsWith("#endcomment"));
    }
}
