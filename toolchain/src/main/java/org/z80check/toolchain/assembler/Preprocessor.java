package org.z80check.toolchain.assembler;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.SourceFile;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.files.Sources;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Separators;
import org.z80check.toolchain.syntax.Snippet;

/** Hands out statements with includes, macros, repeats, conditionals and text replacement already carried out. */
final class Preprocessor {
    private static final Set<Directive> NAME_THEIR_SUBJECT = EnumSet.of(
            Directive.DEF,
            Directive.REDEF,
            Directive.DEFINE_TEXT,
            Directive.DEFINE_ARRAY,
            Directive.DEFINE_FLAGS,
            Directive.DEFINE_VALUE,
            Directive.IF_DEFINED,
            Directive.IF_UNDEFINED,
            Directive.UNDEFINE,
            Directive.EXPORT,
            Directive.MACRO,
            Directive.UNSUPPORTED_NAMES);
    private static final Set<Directive> OWN = EnumSet.of(
            Directive.INCLUDE,
            Directive.MACRO,
            Directive.REPEAT,
            Directive.FOR,
            Directive.WHILE,
            Directive.BREAK,
            Directive.CONTINUE,
            Directive.EXIT_MACRO,
            Directive.SHIFT,
            Directive.SCRIPT,
            Directive.IGNORED_BLOCK);
    private static final Pattern COUNT_FIRST = Pattern.compile("\\.(\\d\\w*|\\([^()]*\\))\\s+(?=\\S)");

    private final Assembly assembly;
    private final Sources sources;
    private final StatementReader reader;
    private final Separators separators;
    private final Input input;
    private final Bodies bodies;
    private final Macros macros;
    private final Repeats repeats;
    private final Substitutions substitutions;
    private final Conditions conditions;
    private final BiConsumer<AsmStatement, InputException> setAside;
    private final MutableMap<String, ImmutableList<Snippet>> statementsOfFile;
    private final MutableSet<String> opened = Sets.mutable.empty();
    private @Nullable AsmStatement afterLabel;
    private @Nullable AsmStatement current;
    private @Nullable AsmStatement lastRead;
    private int openBlocks;

    /** {@code setAside} gets each statement that may or may not be read. */
    Preprocessor(
            Assembly assembly,
            Pass pass,
            Predicate<String> isMnemonic,
            Predicate<String> isStruct,
            BiConsumer<AsmStatement, InputException> setAside) {
        this.assembly = assembly;
        this.sources = pass.sources();
        this.statementsOfFile = pass.statementsOfFile();
        this.setAside = setAside;
        this.input = new Input(assembly.budget());
        this.conditions = new Conditions(assembly, input, sources);
        this.bodies = new Bodies(assembly, input, this::read);
        this.macros = new Macros(assembly, input, bodies, conditions);
        this.repeats = new Repeats(assembly, input, bodies, conditions, this::abandon);
        this.reader = new StatementReader(assembly.grammar(), isMnemonic, isStruct.or(macros::has));
        this.separators = new Separators(assembly.grammar(), isMnemonic);
        this.substitutions = new Substitutions(assembly, input, macros);
    }

    Macros macros() {
        return macros;
    }

    Snippet withTexts(Snippet text) {
        return substitutions.withTexts(text);
    }

    /** A line is mostly read twice in a row: once its arguments are in place, and when its turn comes. */
    AsmStatement read(Snippet line) {
        if (lastRead == null || !lastRead.line().equals(line)) {
            lastRead = reader.read(line);
        }
        return lastRead;
    }

    ImmutableList<Snippet> split(Snippet line) {
        return separators.split(line);
    }

    /** The statements that one which was set aside may stand for, by way of macros and of names for text. */
    MutableList<AsmStatement> behind(AsmStatement call, InputException cause) {
        MutableList<AsmStatement> all = Lists.mutable.of(call);
        MutableSet<String> seen = Sets.mutable.empty();
        for (int i = 0; i < all.size(); i++) {
            AsmStatement statement = all.get(i);
            Snippet name = statement.is(Directive.FILTERED)
                    ? statement.operands().word()
                    : statement.body().isEmpty() && !statement.colon() ? statement.label() : statement.word();
            if (seen.add(name.text())) {
                macros.mayCall(name, cause).collect(this::read, all);
                // An argument may name a macro that the first one calls.
                if (macros.has(name.text())) {
                    statement
                            .operands()
                            .items()
                            .select(item -> macros.has(item.text()))
                            .collect(this::read, all);
                }
                assembly.names()
                        .text(name.text())
                        .ifPresent(text ->
                                separators.splitLines(name.withText(text)).collect(this::read, all));
            }
        }
        assembly.budget().spend(AsmLimits.STATEMENTS, all.size() - 1, call.location());
        return all.drop(1);
    }

    void open(SourceFile file, Location from) {
        opened.add(file.name());
        input.push(
                new Input.File(file.name()),
                statementsOfFile.getIfAbsentPut(file.name(), () -> separators.statements(file)),
                from);
    }

    /** Reads no more of the open files. */
    void close() {
        input.clear();
        conditions.closeTo(0);
    }

    boolean isInMacro() {
        return input.call().isPresent();
    }

    /** Has statements read next, as if the source had them. */
    void insert(ImmutableList<Snippet> lines, Location from) {
        input.push(new Input.Expansion(true), lines, from);
    }

    /** The statement that was last taken up, which is the one to blame for a failure. */
    Optional<AsmStatement> current() {
        return Optional.ofNullable(current);
    }

    Optional<AsmStatement> next() {
        if (afterLabel != null) {
            current = afterLabel;
            afterLabel = null;
            execute(current);
        }
        for (Optional<Snippet> line = input.next(); line.isPresent(); line = input.next()) {
            Optional<AsmStatement> statement = process(line.get());
            if (statement.isPresent()) {
                current = statement.get();
                return statement;
            }
        }
        conditions.requireClosed();
        return Optional.empty();
    }

    /** The next statement of a block that {@code opening} starts. A line that cannot be read fails the block. */
    AsmStatement nextOfBlock(AsmStatement opening) {
        openBlocks++;
        try {
            return next().orElseThrow(opening::unended);
        } finally {
            openBlocks--;
        }
    }

    private Optional<AsmStatement> process(Snippet line) {
        AsmStatement raw = read(line);
        current = raw;
        assembly.output().beginStatement(line.location());
        boolean done = input.isExpanded();
        if (Conditions.handles(raw)) {
            boolean labelled = raw.marksAddress() && !conditions.isSkipping();
            boolean asWritten = done || raw.is(Directive.IF_ARGUMENT) || raw.is(Directive.IF_NO_ARGUMENT);
            conditions.execute(raw, () -> asWritten ? raw : read(withTexts(read(substitutions.withArguments(line)))));
            return labelled ? Optional.of(raw.labelAlone()) : Optional.empty();
        }
        if (conditions.isSkipping()) {
            conditions.doubt().ifPresent(cause -> skip(raw, cause));
            return Optional.empty();
        }
        if (!done && expand(raw)) {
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

    /** If replacing changes the line, the result is read next. */
    private boolean expand(AsmStatement raw) {
        Snippet line = raw.line();
        if (assembly.grammar().all(Feature.STATEMENT_PREFIXES) && repeatsItself(line)) {
            return true;
        }
        try {
            Snippet withArguments = substitutions.withArguments(line);
            AsmStatement statement = withArguments.equals(line) ? raw : read(withArguments);
            current = statement;
            // In RGBDS, a name at the start may stand for whole statements, and those are read afresh.
            Snippet first = statement.label().isEmpty() || statement.colon() ? statement.word() : statement.label();
            Optional<String> start = assembly.names()
                    .text(first.text())
                    .filter(text -> assembly.grammar().all(Feature.INTERPOLATES)
                            && !text.equals(first.text())
                            && !statement.is(Directive.TEXT_CONSTANT));
            boolean lines = withArguments.text().contains("\n");
            Snippet text = start.map(replacement -> replacing(withArguments, first, replacement))
                    .orElseGet(() -> lines ? withArguments : withTexts(statement));
            if (!text.equals(line)) {
                input.push(
                        new Input.Expansion(start.isEmpty() && !lines), separators.splitLines(text), line.location());
            }
            return !text.equals(line);
        } catch (InputException e) {
            if (raw.directive().filter(Directive::opensBody).isEmpty()) {
                throw e;
            }
            if (raw.is(Directive.MACRO)) {
                skip(raw, e);
            } else {
                abandon(Lists.immutable.of(line).newWithAll(bodies.read(raw)), e);
            }
            return true;
        }
    }

    /** sjasmplus's {@code .3 nop}. */
    private boolean repeatsItself(Snippet line) {
        Matcher count = COUNT_FIRST.matcher(line.text());
        if (line.location().column() <= 1 || !count.lookingAt()) {
            return false;
        }
        ImmutableList<String> repeat = Lists.immutable.of(
                "dup " + count.group(1), line.from(count.end()).text(), "edup");
        input.push(new Input.Expansion(false), repeat.collect(line::withText), line.location());
        return true;
    }

    private static Snippet replacing(Snippet line, Snippet part, String replacement) {
        int start = part.location().column() - line.location().column();
        return line.withText(line.text().substring(0, start)
                + replacement
                + line.text().substring(start + part.text().length()));
    }

    private Snippet withTexts(AsmStatement statement) {
        Grammar grammar = assembly.grammar();
        Snippet line = statement.line();
        boolean passesNames =
                grammar.all(Feature.INTERPOLATES) && macros.has(statement.word().text());
        boolean assigns = statement.is(Directive.VARIABLE) && grammar.all(Feature.ARGUMENTS_ARE_DEFINITIONS);
        return passesNames
                        || assigns
                        || statement
                                .directive()
                                .filter(NAME_THEIR_SUBJECT::contains)
                                .isPresent()
                ? line
                : substitutions.withTexts(line);
    }

    /** A statement in a branch that may or may not be read. */
    private void skip(AsmStatement raw, InputException cause) {
        if (openBlocks > 0) {
            throw cause;
        }
        if (raw.is(Directive.MACRO)) {
            macros.readBody(raw);
        }
        abandon(Lists.immutable.of(raw.line()), cause);
    }

    private void abandon(ImmutableList<Snippet> lines, InputException cause) {
        if (openBlocks > 0) {
            throw cause.fatal();
        }
        for (Snippet line : lines) {
            AsmStatement statement;
            try {
                statement = read(substitutions.withArguments(line));
            } catch (InputException e) {
                statement = read(line);
            }
            boolean structure =
                    statement.is(Directive.END_BODY) || (Conditions.handles(statement) && !statement.marksAddress());
            if (!structure) {
                setAside.accept(statement, cause);
            }
        }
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
            case REPEAT, FOR, WHILE -> repeats.repeat(statement);
            case BREAK, CONTINUE -> repeats.leave(statement);
            case EXIT_MACRO -> macros.exit(statement);
            case SHIFT -> macros.shift(statement);
            case SCRIPT -> {
                if (statement.word().lower().endsWith("lua")
                        && !statement.word().lower().contains("include")) {
                    skipBlock(statement, "\\.?endlua\\b.*");
                }
                throw statement.unsupported("Lua");
            }
            default -> skipBlock(statement, statement.word().is(".endasm") ? "\\.asm" : "(?:\\.end|#endcomment).*");
        }
    }

    private void include(AsmStatement statement) {
        boolean onceFirst = statement.operands().word().is("once");
        Snippet name = onceFirst ? statement.operands().afterWord() : statement.operands();
        boolean computed = assembly.grammar().all(Feature.MAPS_EVERY_STRING);
        Snippet quoted = computed
                ? name.withText('"' + assembly.values().requireText(name) + '"')
                : assembly.values().first(name);
        boolean once = !computed
                && quoted.isString()
                && name.from(quoted.text().length()).is("once");
        if (!computed && quoted.isString() && !once && !quoted.equals(name)) {
            throw name.unsupported(name.from(quoted.text().length()).quoted() + " after a file's name");
        }
        SourceFile file = sources.include(once || computed ? quoted : name);
        if (!(once || onceFirst) || !opened.contains(file.name())) {
            open(file, name.location());
        }
    }

    private void skipBlock(AsmStatement opening, String end) {
        MutableList<Snippet> kept = Lists.mutable.empty();
        for (Snippet line = input.nextOfBlock(opening); !line.lower().matches(end); line = input.nextOfBlock(opening)) {
            if (opening.word().is(".gbheader") && line.word().is("cartridgetype")) {
                kept.add(line.withText(" ." + line.text()));
            }
        }
        input.push(new Input.Expansion(false), kept.toImmutable(), opening.location());
    }
}
