package org.z80check.toolchain.syntax;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.toolchain.dialect.Arithmetic;
import org.z80check.toolchain.dialect.AsmOperators;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Infix;
import org.z80check.toolchain.dialect.Prefix;

/** Reads an expression by one dialect's operator table. */
final class ExpressionParser {
    private static final int LONGEST_OPERATOR = 3;
    private static final Set<String> OF_STRINGS = Set.of("++", "===", "!==");
    private static final Set<Infix> BITWISE = EnumSet.of(Infix.AND, Infix.OR, Infix.XOR);

    private final Snippet source;
    private final String text;
    private final Dialect dialect;
    private final AsmOperators operators;
    private final Names names;
    private final Use use;
    private final Terms terms;
    private int position;
    private int depth;
    private int operatorCount;

    /** WLA-DX's {@code !} is logical after all if the expression also tests something. */
    private boolean flips;

    private boolean tests;

    /** The operators within the innermost parentheses. */
    private Set<String> ungrouped = new HashSet<>();

    ExpressionParser(Snippet source, Dialect dialect, Names names, Use use) {
        this.source = source;
        this.text = source.text();
        this.dialect = dialect;
        this.operators = dialect.notation().operators();
        this.names = names;
        this.use = use;
        this.terms = new Terms(source, dialect, names, use == Use.TARGET);
    }

    AsmExpr whole() {
        return numeric(wholeOrText());
    }

    AsmExpr wholeOrText() {
        AsmExpr expr = expression(0);
        if (position < text.length()) {
            throw new Unreadable(position, "unexpected " + source.from(position).quoted());
        }
        if (dialect.has(Feature.NOT_COMPLEMENTS) && ((flips && tests) || !complementsOnlyMask(expr, true))) {
            throw new Unreadable(0, "`~` and `!` flip as many bits as the operand has, so they can only make a mask");
        }
        return expr;
    }

    /** Whether the upper bits of each complement are left out of the lower bits of the result. */
    private static boolean complementsOnlyMask(AsmExpr expr, boolean bitwise) {
        if (expr instanceof AsmExpr.Binary binary) {
            boolean still = bitwise && BITWISE.contains(binary.operator());
            return complementsOnlyMask(binary.left(), still) && complementsOnlyMask(binary.right(), still);
        }
        return !(expr instanceof AsmExpr.Unary unary)
                || ((bitwise || unary.operator() != Prefix.COMPLEMENT)
                        && complementsOnlyMask(unary.operand(), unary.operator() == Prefix.LOW));
    }

    /** The length of the expression that the text starts with. */
    int lengthOfFirst() {
        expression(0);
        return position;
    }

    private AsmExpr expression(int lowest) {
        AsmLimits.NESTING.check(++depth, source.location());
        AsmExpr left = operand(lowest);
        while (true) {
            String spelling = spelling(operators.infixes()::containsKey);
            AsmOperators.Ranked<Infix> infix = operators.infixes().get(spelling);
            if (infix == null || infix.level() < lowest) {
                depth--;
                return left;
            }
            AsmLimits.OPERATORS.check(++operatorCount, source.location());
            position += spelling.length();
            noteOperator(spelling);
            tests |= infix.operator().compareTo(Infix.BOTH) >= 0;
            boolean groupsRight = spelling.equals("**");
            left = combined(spelling, infix.operator(), left, expression(infix.level() + (groupsRight ? 0 : 1)));
        }
    }

    private AsmExpr combined(String spelling, Infix operator, AsmExpr left, AsmExpr right) {
        boolean onStrings = OF_STRINGS.contains(spelling);
        boolean compares = operator == Infix.EQUAL || operator == Infix.UNEQUAL;
        if (left instanceof AsmExpr.Text one
                && right instanceof AsmExpr.Text other
                && (onStrings || (compares && dialect.has(Feature.COMPARES_STRINGS)))) {
            AsmLimits.LINE_LENGTH.check(
                    (long) one.value().length() + other.value().length(), source.location());
            return compares
                    ? new AsmExpr.Literal(one.equals(other) == (operator == Infix.EQUAL) ? 1 : 0)
                    : new AsmExpr.Text(one.value() + other.value());
        } else if (onStrings) {
            throw new Unreadable(position, "`" + spelling + "` needs two strings");
        }
        return new AsmExpr.Binary(operator, numeric(left), numeric(right));
    }

    private void noteOperator(String spelling) {
        if (dialect.has(Feature.UNKNOWN_PRECEDENCE)
                && ungrouped.add(spelling)
                && ungrouped.size() > 1
                && !Set.of("+", "-", "*", "/").containsAll(ungrouped)) {
            throw new Unreadable(
                    position, "the order of " + dialect + "'s operators is not known here, so this needs parentheses");
        }
    }

    private AsmExpr numeric(AsmExpr expr) {
        return Terms.numeric(expr, position, dialect, names);
    }

    private AsmExpr operand(int lowest) {
        skipSpace();
        Optional<Terms.Atom> anonymous = terms.anonymousLabel(position);
        if (anonymous.isPresent()) {
            return take(anonymous.get());
        }
        String spelling = spelling(operators.prefixes()::containsKey);
        AsmOperators.Ranked<Prefix> prefix = operators.prefixes().get(spelling);
        if (prefix != null) {
            return prefixed(prefix, spelling, lowest);
        }
        if (accept('(')) {
            Set<String> outer = ungrouped;
            ungrouped = new HashSet<>();
            AsmExpr inner = closed(expression(0));
            ungrouped = outer;
            return inner;
        }
        if (dialect.has(Feature.HASH_IMMEDIATES) && accept('#')) {
            return expression(Integer.MAX_VALUE);
        }
        if (dialect.has(Feature.COLON_IS_BANK) && accept(':')) {
            return new AsmExpr.Unary(Prefix.BANK, numeric(take(terms.term(position))));
        }
        int end = source.endOfName(position);
        String word = text.substring(position, end).toLowerCase(Locale.ROOT);
        if (word.equals("defined") && text.startsWith(" ", end)) {
            position = end;
            return isDefined();
        }
        // In a list with no commas, a value in parentheses may follow a name.
        int open = end;
        while (open < text.length() && text.charAt(open) <= ' ' && dialect.has(Feature.INTERPOLATES)) {
            open++;
        }
        if (text.startsWith("(", open)
                && !word.isEmpty()
                && (Character.isLetter(word.charAt(0)) || word.charAt(0) == '_')) {
            return function(text.substring(position, end), open + 1);
        }
        return take(terms.term(position));
    }

    private AsmExpr prefixed(AsmOperators.Ranked<Prefix> prefix, String spelling, int lowest) {
        // pasmo's signs bind loosely, and it refuses them after an operator that binds more tightly.
        if (prefix.level() < lowest && dialect.notation().arithmetic() == Arithmetic.SIXTEEN_BITS) {
            throw new Unreadable(position, "`" + spelling + "` needs parentheses here");
        }
        AsmLimits.OPERATORS.check(++operatorCount, source.location());
        position += spelling.length();
        noteOperator(spelling);
        boolean stacked = !spelling(operators.prefixes()::containsKey).isEmpty();
        if (stacked && dialect.has(Feature.NOT_COMPLEMENTS)) {
            throw new Unreadable(position, "`" + spelling + "` needs parentheses around this");
        }
        AsmExpr operand = numeric(expression(prefix.level()));
        if (prefix.operator() == Prefix.NOT && dialect.has(Feature.NOT_COMPLEMENTS) && use != Use.CONDITION) {
            flips = true;
            return new AsmExpr.Unary(Prefix.COMPLEMENT, operand);
        }
        if (prefix.operator() == Prefix.HIGH
                && dialect.has(Feature.LATE_HIGH_BYTE)
                && !(operand instanceof AsmExpr.Literal)
                && !spelling(operators.infixes()::containsKey).isEmpty()) {
            throw new Unreadable(position, "the linker may take the high byte before or after this; write `>(...)`");
        }
        return new AsmExpr.Unary(prefix.operator(), operand);
    }

    private AsmExpr function(String written, int firstArgument) {
        int start = position;
        String name = written.toLowerCase(Locale.ROOT);
        position = firstArgument;
        if (name.equals("def") || name.equals("defined")) {
            return closed(isDefined());
        }
        boolean ofHere = source.from(firstArgument).startsWith("@")
                && source.from(firstArgument).from(1).startsWith(")");
        MutableList<AsmExpr> arguments = Lists.mutable.empty();
        while (!accept(')')) {
            if (arguments.notEmpty() && !accept(',')) {
                throw new Unreadable(position, "expected `)`");
            }
            arguments.add(expression(0));
        }
        Invocation call = new Invocation(name, arguments.toImmutable(), source, start, dialect, names);
        if (name.equals("bank")) {
            return new AsmExpr.Unary(
                    Prefix.BANK,
                    ofHere
                            ? names.stored()
                            : call.argument(0) instanceof AsmExpr.Text section
                                    ? names.section(section.value(), true)
                                    : call.argument(0));
        }
        return builtIn(call)
                .or(() -> names.call(written, call.arguments()))
                .orElseThrow(() ->
                        new Unreadable(start, "the built-in assembler does not support the function `" + name + "`"));
    }

    private Optional<AsmExpr> builtIn(Invocation call) {
        if (dialect == Dialect.WLA) {
            return NumberFunctions.real(call);
        } else if (dialect != Dialect.RGBDS) {
            return Optional.empty();
        }
        return switch (call.name()) {
            case "startof", "sizeof" ->
                Optional.of(
                        call.argument(0) instanceof AsmExpr.Name region
                                ? names.region(
                                        source.withText(region.keys().getLast()),
                                        call.name().equals("startof"))
                                : names.section(call.text(0), call.name().equals("startof")));
            case "isconst" ->
                Optional.of(new AsmExpr.Literal(
                        names.isKnown(new AsmValue(
                                        Lists.immutable.of(new AsmValue.DialectReading(dialect, call.value(0))),
                                        source))
                                ? 1
                                : 0));
            default -> StringFunctions.apply(call).or(() -> NumberFunctions.fixedPoint(call));
        };
    }

    private AsmExpr isDefined() {
        skipSpace();
        int start = dialect.has(Feature.HASH_IN_NAMES) && text.startsWith("#", position) ? position + 1 : position;
        position = source.endOfName(start);
        AsmExpr defined = new AsmExpr.Literal(names.testDefined(source.slice(start, position)) ? 1 : 0);
        return new AsmExpr.Binary(Infix.EQUAL, defined, new AsmExpr.Literal(1));
    }

    private AsmExpr closed(AsmExpr inner) {
        if (!accept(')')) {
            throw new Unreadable(position, "expected `)`");
        }
        return inner;
    }

    private AsmExpr take(Terms.Atom term) {
        position = term.end();
        return term.expr();
    }

    /** The longest known spelling at the position, or "". */
    private String spelling(Predicate<String> known) {
        skipSpace();
        if (position == text.length()
                || "()".indexOf(text.charAt(position)) >= 0
                || Character.isDigit(text.charAt(position))) {
            return "";
        } else if (Character.isLetter(text.charAt(position))) {
            String word = text.substring(position, source.endOfName(position)).toLowerCase(Locale.ROOT);
            return known.test(word) ? word : "";
        }
        for (int end = Math.min(text.length(), position + LONGEST_OPERATOR); end > position; end--) {
            if (known.test(text.substring(position, end))) {
                return text.substring(position, end);
            }
        }
        return "";
    }

    private boolean accept(char wanted) {
        skipSpace();
        boolean found = position < text.length() && text.charAt(position) == wanted;
        position += found ? 1 : 0;
        return found;
    }

    private void skipSpace() {
        while (position < text.length() && text.charAt(position) <= ' ') {
            position++;
        }
    }
}
