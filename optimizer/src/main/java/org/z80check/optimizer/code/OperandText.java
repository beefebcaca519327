package org.z80check.optimizer.code;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.toolchain.syntax.Snippet;

/** How an instruction's values are written. */
public final class OperandText {
    private static final Pattern QUOTED = Pattern.compile("'(?:\\\\.|[^'])*'|\"(?:\\\\.|[^\"])*\"");
    private static final Pattern NAME = Pattern.compile("(?<![\\w$%.@])[A-Za-z_.@][\\w.@#?]*|\\d+\\$");
    private static final Pattern HERE = Pattern.compile("(?i)(?<![\\w.@$\\\\])(?:[$@.]|asmpc|caddr)(?![\\w.@$])");
    private static final Pattern ANONYMOUS = Pattern.compile("(?i):?[-+]+_?|_[bf]?|\\d+_?[bf]");
    private static final Pattern INDEX = Pattern.compile("(?i)^i[xy]\\s*\\+?|\\(i[xy]\\)$");

    private OperandText() {}

    /** Each operand that has a value or a target, without the brackets or the index register around that. It is "" where that cannot be told. */
    public static ImmutableList<String> of(Form form, String instruction) {
        ImmutableList<Snippet> items =
                new Snippet(instruction, Location.of("")).afterWord().items();
        // An accumulator that is implied, or is named needlessly, comes first.
        int spare = items.size() - form.operands().size();
        return form.operands()
                .collectWithIndex((operand, i) -> operand.kind() == Operand.Kind.NAME
                        ? Optional.<String>empty()
                        : Optional.of(i + spare < 0 || spare > 1 ? "" : bare(operand.kind(), items.get(i + spare))))
                .collectIf(Optional::isPresent, Optional::orElseThrow);
    }

    public static boolean hasName(String text) {
        return NAME.matcher(unquoted(text)).find();
    }

    public static ImmutableList<String> names(String text) {
        return Lists.immutable.fromStream(NAME.matcher(unquoted(text)).results().map(MatchResult::group));
    }

    public static boolean hasCurrentAddress(String text) {
        return HERE.matcher(unquoted(text)).find();
    }

    /** Whether it means the nearest label of a kind, as {@code +} and {@code :-} do. */
    public static boolean isAnonymous(String text) {
        return ANONYMOUS.matcher(text).matches();
    }

    /** Whether it means something else on another line. */
    public static boolean dependsOnPlace(String text) {
        return text.isEmpty() || isAnonymous(text) || hasCurrentAddress(text);
    }

    private static String unquoted(String text) {
        return QUOTED.matcher(text).replaceAll("0");
    }

    private static String bare(Operand.Kind kind, Snippet item) {
        boolean bracketed = kind == Operand.Kind.ADDRESS
                || kind == Operand.Kind.HIGH_PAGE
                || kind == Operand.Kind.INDEXED
                || kind == Operand.Kind.PORT;
        String text = (bracketed ? item.inside('(').or(() -> item.inside('[')).orElse(item) : item).text();
        if (kind == Operand.Kind.INDEXED) {
            return StringUtils.defaultIfEmpty(
                    INDEX.matcher(text).replaceFirst("").strip(), "0");
        }
        return kind == Operand.Kind.STACK_OFFSET ? text.replaceFirst("(?i)^sp\\s*\\+?", "") : text;
    }
}
