package org.z80check.toolchain.syntax;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Feature;

/** Reads the smallest parts of an expression: numbers, characters, names and anonymous labels. */
record Terms(Snippet source, Dialect dialect, Names names, boolean jumpTarget) {
    private static final Pattern SIGNS = Pattern.compile("(\\++|-+)\\s*(?=$|[),])");
    private static final Pattern COLON_SIGNS = Pattern.compile(":(\\++|-+)");
    private static final Pattern SIGNS_UNDERSCORE = Pattern.compile("(\\++|-+|)_(?![\\w.])");
    private static final Pattern NUMBERED = Pattern.compile("(?i)(\\d+)(_?)([fb])");
    private static final Pattern DOLLAR_LOCAL = Pattern.compile("\\d+\\$");
    private static final Pattern FRACTION = Pattern.compile("\\d{1,9}\\.\\d{1,20}");
    private static final Pattern FIXED_POINT =
            Pattern.compile("(\\d[\\d_]{0,12}\\.[\\d_]{0,30})(?:[qQ]\\.?([12]?\\d|3[01]))?");
    private static final String LENGTH = ".length";

    /** A term, and the index after it. */
    record Atom(AsmExpr expr, int end) {}

    Optional<Atom> anonymousLabel(int start) {
        if (start >= source.text().length() || "+-:_".indexOf(source.text().charAt(start)) < 0) {
            return Optional.empty();
        }
        return match(Feature.SIGN_LABELS, SIGNS, start)
                .map(found -> new Atom(names.anonymous(found.group(1), direction(found.group(1))), found.end()))
                .or(() -> match(Feature.COLON_LABELS, COLON_SIGNS, start).map(found -> counted(":", found)))
                .or(() -> match(Feature.UNDERSCORE_LABELS, SIGNS_UNDERSCORE, start)
                        .map(found -> counted("_", found)));
    }

    private Optional<Matcher> match(Feature feature, Pattern pattern, int start) {
        String text = source.text();
        return dialect.has(feature)
                ? Optional.of(pattern.matcher(text).region(start, text.length()))
                        .filter(Matcher::lookingAt)
                : Optional.empty();
    }

    private Atom counted(String family, Matcher found) {
        String signs = found.group(1);
        return new Atom(names.anonymous(family, direction(signs) * Math.max(1, signs.length())), found.end());
    }

    private static int direction(String signs) {
        return signs.startsWith("-") ? -1 : 1;
    }

    Atom term(int start) {
        String text = source.text();
        if (start >= text.length()) {
            throw new Unreadable(start, "expected a value");
        }
        int quote = Snippet.endOfQuote(text, start);
        if (quote > start) {
            return string(source.slice(start, quote + 1), start, quote + 1);
        }
        if (dialect.has(Feature.OPEN_CHARACTERS)
                && text.charAt(start) == '\''
                && start + 1 < text.length()
                && Snippet.isNamePart(text.charAt(start + 1))) {
            return new Atom(new AsmExpr.Literal(text.charAt(start + 1)), start + 2);
        }
        Optional<Atom> own = dialect == Dialect.RGBDS ? ownDigits(start).or(() -> hashed(start)) : Optional.empty();
        if (own.isPresent()) {
            return own.get();
        }
        if (dialect.has(Feature.NAMES_PAGES) && text.startsWith("$$", start) && !text.startsWith("$$$", start)) {
            int end = source.endOfName(start + 2);
            return new Atom(names.page(source.slice(start + 2, end)), end);
        }
        boolean marked = "#%&`".indexOf(text.charAt(start)) >= 0;
        int end = source.endOfName(marked ? start + 1 : start);
        if (end == start) {
            throw new Unreadable(
                    start, "expected a value, not " + source.from(start).quoted());
        }
        while (dialect.has(Feature.APOSTROPHES_IN_NUMBERS)
                && !Character.isLetter(text.charAt(start))
                && text.startsWith("'", end)
                && source.endOfName(end + 1) > end + 1) {
            end = source.endOfName(end + 1);
        }
        String token = text.substring(start, end).replace("'", "");
        return new Atom(
                label(token).or(() -> number(token)).orElseGet(() -> name(token, start)),
                dialect.has(Feature.NAMES_TAKE_COLONS) && text.startsWith(":", end) ? end + 1 : end);
    }

    /** A string, where a number is needed, stands for its one character. */
    static AsmExpr numeric(AsmExpr expr, int index, Dialect dialect, Names names) {
        return expr instanceof AsmExpr.Text text
                ? new AsmExpr.Literal(
                        only(names.literals().values(text.value(), dialect.has(Feature.MAPS_EVERY_STRING)), index))
                : expr;
    }

    static int only(IntList values, int index) {
        if (values.size() != 1 || values.contains(Dialect.UNKNOWN_BYTE)) {
            throw new Unreadable(index, "a string that stands for a number must hold one character");
        }
        return values.getFirst();
    }

    private Atom string(Snippet string, int start, int end) {
        AsmExpr.Text text = new AsmExpr.Text(Strings.text(string, dialect));
        if (string.startsWith("\"") && dialect.has(Feature.STRINGS_ARE_NOT_NUMBERS)) {
            throw new Unreadable(start, "a character that stands for a number needs single quotes");
        }
        IntList bytes = names.literals().values(text.value(), false);
        if (dialect.has(Feature.COMPARES_STRINGS) && source.text().startsWith(LENGTH, end)) {
            return new Atom(new AsmExpr.Literal(bytes.size()), end + LENGTH.length());
        } else if (dialect.has(Feature.PACKS_CHARACTERS) && bytes.size() > 1 && bytes.size() <= Integer.BYTES) {
            return new Atom(
                    new AsmExpr.Literal(bytes.primitiveStream().reduce(0, (high, low) -> high << Byte.SIZE | low)),
                    end);
        }
        return new Atom(string.startsWith("'") ? numeric(text, start, dialect, names) : text, end);
    }

    /** A binary number or a row of pixels, in the digits that the source has chosen or in the usual ones. */
    private Optional<Atom> ownDigits(int start) {
        String text = source.text();
        boolean pixels = text.charAt(start) == '`';
        if (!pixels && text.charAt(start) != '%') {
            return Optional.empty();
        }
        Literals.Digits chosen = names.literals().digits();
        String digits = pixels ? chosen.pixels() + "0123" : chosen.binary() + "01";
        int value = 0;
        int end = start + 1;
        for (; end < text.length() && (digits + "_").indexOf(text.charAt(end)) >= 0; end++) {
            int digit = digits.indexOf(text.charAt(end)) % (pixels ? 4 : 2);
            value = digit < 0 ? value : value << 1 | (digit & 1) | (digit & 2) << 7;
        }
        int count = text.substring(start + 1, end).replace("_", "").length();
        return Optional.of(new Atom(new AsmExpr.Literal(value), end))
                .filter(unused -> count > 0 && count <= (pixels ? Byte.SIZE : Integer.SIZE));
    }

    /** {@code #name} is a name that may be a keyword, or the string that it stands for. */
    private Optional<Atom> hashed(int start) {
        int end = source.endOfName(start + 1);
        String name = source.text().substring(start + 1, end);
        if (source.text().charAt(start) != '#' || name.isEmpty() || Character.isDigit(name.charAt(0))) {
            return Optional.empty();
        }
        return Optional.of(
                new Atom(names.text(name).<AsmExpr>map(AsmExpr.Text::new).orElseGet(() -> names.reference(name)), end));
    }

    /** The labels that look like numbers. */
    private Optional<AsmExpr> label(String token) {
        if (!Character.isDigit(token.charAt(0)) || Character.isDigit(token.charAt(token.length() - 1))) {
            return Optional.empty();
        }
        if (dialect.has(Feature.DOLLAR_LOCALS) && DOLLAR_LOCAL.matcher(token).matches()) {
            return Optional.of(names.reference(token));
        }
        Matcher numbered = NUMBERED.matcher(token);
        if (dialect.has(Feature.NUMBER_LABELS) && numbered.matches() && (jumpTarget || token.contains("_"))) {
            return Optional.of(
                    names.anonymous(numbered.group(1), numbered.group(3).equalsIgnoreCase("f") ? 1 : -1));
        }
        return Optional.empty();
    }

    private Optional<AsmExpr> number(String token) {
        if (Character.isLetter(token.charAt(0))) {
            return Optional.empty();
        }
        OptionalLong number = dialect.notation().number(token);
        if (number.isPresent()) {
            return Optional.of(new AsmExpr.Literal((int) number.getAsLong()));
        }
        Matcher fixed = FIXED_POINT.matcher(token);
        if (dialect == Dialect.RGBDS && fixed.matches()) {
            int bits =
                    fixed.group(2) == null ? names.literals().digits().precision() : Integer.parseInt(fixed.group(2));
            return Optional.of(new AsmExpr.Literal((int)
                    Math.round(Math.scalb(Double.parseDouble(fixed.group(1).replace("_", "")), bits))));
        }
        if (dialect == Dialect.WLA
                && (token.equals("$") || FRACTION.matcher(token).matches())) {
            // To WLA-DX a lone $ is a hexadecimal number with no digits.
            return Optional.of(new AsmExpr.Literal(token.equals("$") ? 0 : Double.parseDouble(token)));
        }
        return Optional.empty();
    }

    private AsmExpr name(String token, int start) {
        if (dialect.notation().here().anySatisfy(token::equalsIgnoreCase)) {

            return dialect.has(Feature.HERE_ADVANCES) ? names.position() : names.here();
        }
        char first = token.charAt(0);
        // WLA-DX takes a name that starts with a digit, where it is not a number.
        boolean digitFirst = Character.isDigit(first) && dialect == Dialect.WLA && names.isDefined(token);
        if (!digitFirst
                && !Character.isLetter(first)
                && first != '_'
                && (token.length() == 1 || ".@?".indexOf(first) < 0)) {
            throw new Unreadable(start, source.withText(token).quoted() + " is not a number");
        }
        if (names.isRegister(token)) {
            throw new Unreadable(start, "the register `" + token + "` cannot be part of a value");
        }
        return names.reference(token);
    }
}
