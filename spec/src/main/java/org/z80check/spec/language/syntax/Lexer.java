package org.z80check.spec.language.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;

/** Splits text into tokens, and decides where statements end. */
final class Lexer {
    private static final Set<String> PAIRS = Set.of("..", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||");
    private static final int LONGEST_WORD = 255;
    private static final String SINGLES = "+-*/%&|^~!<>=?:,.()[]{}@#\\";
    private static final String CONTINUING = "+-*/%&|^<>=?:,";

    private final String file;
    private final String text;
    private final boolean numbered;
    private final List<Token> tokens = new ArrayList<>();
    private final Deque<Token> open = new ArrayDeque<>();
    private final MutableIntObjectMap<String> comments = IntObjectMaps.mutable.empty();
    private int at;
    private int line = 1;
    private int lineStart;
    private int lastEnd = -1;

    /** Text from the command line is not {@code numbered}: its locations name only the flag. */
    Lexer(String file, String text, boolean numbered) {
        this.file = file;
        this.text = text;
        this.numbered = numbered;
    }

    Tokens run() {
        while (at < text.length()) {
            step(text.charAt(at));
        }
        if (!open.isEmpty()) {
            throw open.getFirst().error("this `" + open.getFirst().text() + "` is never closed");
        }
        tokens.add(new Token(Token.Kind.END, "", false, here()));
        return new Tokens(tokens, comments);
    }

    private void step(char next) {
        if (next == '\n') {
            endLine();
        } else if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
            at++;
        } else if (text.startsWith("//", at)) {
            comments.put(line, text.substring(at + 2, lineEnd()).strip());
            at = lineEnd();
        } else if (next == ';' || text.startsWith("/*", at)) {
            throw here().error(
                            "unexpected `" + next + "`",
                            "Comments start with `//`, and a statement ends with its line.");
        } else if (next == UserFiles.UNDECODED || text.startsWith("'" + UserFiles.UNDECODED, at)) {
            throw here().error(
                            "this character is not in UTF-8",
                            "Save the file as UTF-8. Only comments may be in another encoding.");
        } else if (next == '"') {
            string();
        } else if (next == '\''
                && at + 2 < text.length()
                && text.charAt(at + 2) == '\''
                && text.charAt(at + 1) >= ' ') {
            add(Token.Kind.NUMBER, text.substring(at, at + 3), at + 3);
        } else if (isWordPart(next)) {
            word(next == '$' || Character.isDigit(next) ? Token.Kind.NUMBER : Token.Kind.NAME);
        } else {
            symbol(next);
        }
    }

    private void endLine() {
        if (open.isEmpty() && !tokens.isEmpty()) {
            Token last = tokens.get(tokens.size() - 1);
            boolean continues = last.kind() == Token.Kind.SYMBOL
                    && (PAIRS.contains(last.text()) || CONTINUING.contains(last.text()));
            if (!continues && last.kind() != Token.Kind.END) {
                tokens.add(new Token(Token.Kind.END, "", false, here()));
            }
        }
        line++;
        lineStart = ++at;
    }

    private void word(Token.Kind kind) {
        int end = at;
        while (end < text.length() && isWordPart(text.charAt(end))) {
            end++;
        }
        if (end - at > LONGEST_WORD) {
            throw here().error("a name or number may have at most " + LONGEST_WORD + " characters");
        }
        if (kind == Token.Kind.NAME && text.startsWith("'", end)) {
            end++;
        }
        add(kind, text.substring(at, end), end);
    }

    private void string() {
        int end = at + 1;
        while (end < text.length() && text.charAt(end) != '"' && text.charAt(end) != '\n') {
            end++;
        }
        if (!text.startsWith("\"", end)) {
            throw here().error("this string has no closing `\"` on its line");
        }
        add(Token.Kind.STRING, text.substring(at + 1, end), end + 1);
    }

    private void symbol(char next) {
        String pair = text.substring(at, Math.min(at + 2, text.length()));
        if (PAIRS.contains(pair)) {
            add(Token.Kind.SYMBOL, pair, at + 2);
            return;
        }
        if (SINGLES.indexOf(next) < 0) {
            String shown = next > ' ' && next < 0x7F ? "`" + next + "`" : String.format("U+%04X", text.codePointAt(at));
            throw here().error("unexpected character " + shown);
        }
        Token token = add(Token.Kind.SYMBOL, String.valueOf(next), at + 1);
        if ("([{".indexOf(next) >= 0) {
            open.push(token);
        } else if (")]}".indexOf(next) >= 0) {
            open.poll();
        }
    }

    private Token add(Token.Kind kind, String spelling, int end) {
        Token token = new Token(kind, spelling, at == lastEnd, here());
        tokens.add(token);
        at = end;
        lastEnd = end;
        return token;
    }

    private int lineEnd() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    private Location here() {
        return numbered ? new Location(file, line, at - lineStart + 1) : Location.of(file);
    }

    private static boolean isWordPart(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$';
    }
}
