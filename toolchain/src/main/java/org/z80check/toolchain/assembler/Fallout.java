package org.z80check.toolchain.assembler;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.emulator.program.Segment;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Loss;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Snippet;

/** Sets a line aside, and puts in doubt all that it may have decided. */
final class Fallout {
    private static final Pattern WORD = Pattern.compile("[\\w.@#?]+");
    private static final Pattern PIECE = Pattern.compile("\\\\(?:<[^>]*>|.)|\\{.*}");
    private static final Set<Directive> NAME_FIRST_OPERAND = EnumSet.of(
            Directive.DEF,
            Directive.REDEF,
            Directive.DEFINE_VALUE,
            Directive.DEFINE_ARRAY,
            Directive.DEFINE_TEXT,
            Directive.NUMBERED_CONSTANT,
            Directive.FUNCTION,
            Directive.MACRO,
            Directive.FOR,
            Directive.STRUCT);
    private static final Set<Directive> NAME_ANY_OPERAND = EnumSet.of(
            Directive.DEFINE_CONSTANTS, Directive.DEFINE_FLAGS, Directive.UNDEFINE, Directive.UNSUPPORTED_NAMES);
    private static final Set<Directive> MAY_DEFINE_TEXT = EnumSet.of(
            Directive.TEXT_CONSTANT,
            Directive.DEFINE_TEXT,
            Directive.DEFINE_ARRAY,
            Directive.DEFINE_VALUE,
            Directive.UNSUPPORTED_NAMES);

    private static final Set<Directive> REDEFINE =
            EnumSet.of(Directive.REDEF, Directive.UNDEFINE, Directive.DEFINE_VALUE, Directive.DEFINE_TEXT);
    private static final Set<Directive> END_WITH_THEIR_MACRO = EnumSet.of(
            Directive.SHIFT,
            Directive.BREAK,
            Directive.CONTINUE,
            Directive.EXIT_MACRO,
            Directive.END_BODY,
            Directive.LOCAL,
            Directive.UNION,
            Directive.NEXT_IN_UNION,
            Directive.END_UNION);

    private final Assembly assembly;
    private final Preprocessor preprocessor;
    private final Directives directives;
    private final Predicate<String> isMnemonic;
    private final Consumer<InputException> causes;

    Fallout(
            Assembly assembly,
            Preprocessor preprocessor,
            Directives directives,
            Predicate<String> isMnemonic,
            Consumer<InputException> causes) {
        this.assembly = assembly;
        this.preprocessor = preprocessor;
        this.directives = directives;
        this.isMnemonic = isMnemonic;
        this.causes = causes;
    }

    /** For a fault that affects no other line. */
    void note(InputException cause) {
        if (cause.isFatal()) {
            throw cause;
        }
        assembly.budget().spend(AsmLimits.SET_ASIDE, 1, cause.location());
        causes.accept(cause);
    }

    /** The statement has failed, or is in a branch or a repeat that may or may not be read. */
    void setAside(AsmStatement statement, InputException cause) {
        note(cause);
        Loss loss = lossOf(statement);
        if (loss == Loss.BYTES || loss == Loss.ANYTHING) {
            Segment.Content content = statement.directive().isEmpty() ? Segment.Content.CODE : Segment.Content.DATA;
            assembly.output().hole(statement.body(), content, cause);
        }
        // A macro's lines add no bytes to those of its call, but may decide all else.
        MutableList<AsmStatement> behind = preprocessor
                .behind(statement, cause)
                .reject(line -> Conditions.handles(line)
                        || line.directive()
                                .filter(END_WITH_THEIR_MACRO::contains)
                                .isPresent());
        spoil(statement, cause);
        behind.each(line -> spoil(line, cause));
        behind.select(Fallout::redefinesAnArgument)
                .collect(line -> line.operands().text().split("[\\s=,]", 2)[0])
                .reject(name -> PIECE.matcher(name).replaceAll("").isEmpty())
                .each(name -> assembly.names()
                        .spoilAll(
                                Pattern.compile(Stream.of(PIECE.split(name, -1))
                                        .map(Pattern::quote)
                                        .collect(Collectors.joining(".*"))),
                                statement.body(),
                                cause));
        if (behind.anySatisfy(Fallout::redefinesAnArgument)) {
            behind.with(statement)
                    .flatCollect(line -> line.directive().isEmpty() ? words(line.operands()) : List.of())
                    .select(word -> assembly.names().isDefined(word.text()))
                    .each(word -> assembly.names().spoil(word, false, cause));
        }
    }

    private void spoil(AsmStatement statement, InputException cause) {
        Loss loss = lossOf(statement);
        if (loss == Loss.THE_FILE) {
            throw cause.fatal();
        }
        spoilNames(statement, cause);
        words(statement.operands()).each(word -> assembly.names().doubts().mentionUse(word.text(), cause));
        boolean instruction = isMnemonic.test(statement.word().lower());
        if (loss == Loss.ANYTHING
                || (loss == Loss.BYTES && statement.directive().isEmpty() && !instruction)) {
            spoilAsMacro(statement.body(), cause);
        } else if (statement.is(Directive.BINARY_FILE) || statement.is(Directive.LAYOUT_INSTANCE)) {
            mention(statement.operands(), cause);
        }
        if (loss == Loss.PLACE || statement.is(Directive.DEVICE)) {
            assembly.pages().spoil(statement, cause);
        }
        switch (loss) {
            case PLACE -> directives.losePlace(statement, cause);
            case CHARACTERS -> directives.characters().spoil(statement, cause);
            case ANYTHING -> {
                assembly.names().doubts().mentionAnything(cause);
                directives.characters().spoil(statement, cause);
            }
            default -> {}
        }
    }

    /** For a line of a block of variables, which adds no bytes. */
    void mention(Snippet text, InputException cause) {
        words(text).each(word -> assembly.names().doubts().mention(word.text(), cause));
    }

    private static Loss lossOf(AsmStatement statement) {
        Loss loss = statement
                .directive()
                .map(Directive::loss)
                .orElse(statement.body().isEmpty() ? Loss.NOTHING : Loss.BYTES);
        // An assignment to the current address is an origin.
        return loss == Loss.NAMES && statement.label().text().matches("[.$]") ? Loss.PLACE : loss;
    }

    /** A macro that is not at hand may define what it is given, and may count with any variable, and may map pages. */
    private void spoilAsMacro(Snippet call, InputException cause) {
        mention(call, cause);
        assembly.names().spoilVariables(words(call), cause);
        assembly.output().pages().forget();
    }

    private void spoilNames(AsmStatement statement, InputException cause) {
        Directive directive = statement.directive().orElse(Directive.IGNORED);
        Snippet operands = statement.operands().without("+").without("#").withFirstUnquoted();
        boolean exported = directive == Directive.EXPORT && operands.word().is("def");
        boolean prefixed = statement.label().isEmpty() && directive.followsName();
        MutableList<Snippet> subjects = Lists.mutable.of(statement.label());
        if (NAME_ANY_OPERAND.contains(directive)) {
            subjects.addAllIterable(words(operands));
        } else if (NAME_FIRST_OPERAND.contains(directive) || exported || prefixed) {
            subjects.add((exported ? operands.afterWord() : operands).word());
        }
        ImmutableList<String> all = words(statement.body()).collect(Snippet::lower);
        boolean text = MAY_DEFINE_TEXT.contains(directive)
                || all.contains("equs")
                || (directive == Directive.VARIABLE && assembly.grammar().all(Feature.SPACE_SEPARATES));
        for (Snippet subject : subjects.reject(Snippet::isEmpty)) {
            preprocessor.macros().remove(subject.text());
            assembly.names().spoil(subject, text, cause);
        }
        if (directive.loss() == Loss.NAMES) {
            // Its name is made of pieces, or it moves a counter on.
            if (hasNameInPieces(statement)) {
                assembly.names().spoilVariables(Lists.immutable.empty(), cause);
                assembly.names().doubts().mentionAnything(cause);
            }
            if (directive == Directive.NUMBERED_CONSTANT
                    || all.anySatisfy(word -> word.matches("r[bwl]|rs(?:re)?set"))) {
                assembly.names().spoil(operands.withText(NameDirectives.COUNTER), false, cause);
            }
        }
    }

    private static boolean redefinesAnArgument(AsmStatement line) {
        return line.directive().filter(REDEFINE::contains).isPresent() && hasNameInPieces(line);
    }

    private static boolean hasNameInPieces(AsmStatement definition) {
        return StringUtils.containsAny(definition.line().text().split("=|(?i)\\sequs?\\s", -1)[0], "{\\");
    }

    private static ImmutableList<Snippet> words(Snippet text) {
        return Lists.immutable.fromStream(WORD.matcher(text.text().replaceAll("\"[^\"]*\"", " "))
                .results()
                .map(word -> text.withText(word.group())));
    }
}
