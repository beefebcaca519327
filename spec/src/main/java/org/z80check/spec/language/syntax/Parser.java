package org.z80check.spec.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;

/** Parses contract files, and the pieces of the language that the command line takes. */
public final class Parser {
    private static final String PATH_SYMBOLS = "..-/\\:";

    private Parser() {}

    public static Document document(String file, String text) {
        Tokens tokens = new Lexer(file, text, true).run();
        if (tokens.exhausted()) {
            throw Location.of(file).error("the contract is empty", "Start it with `contract NAME`.");
        }
        if (!tokens.accept("contract")) {
            throw tokens.expected("`contract`", "A contract starts with `contract NAME`.");
        }
        Token name = tokens.word("the contract's name", "-.");
        String description = description(tokens);
        if (tokens.sees(Token.Kind.END) && tokens.peek(1).is("extends")) {
            tokens.next();
        }
        Optional<Token> parent = tokens.accept("extends")
                ? Optional.of(tokens.word("a built-in contract or a file", PATH_SYMBOLS))
                : Optional.empty();
        description = description.isEmpty() ? description(tokens) : description;
        endStatement(tokens);
        StatementParser parser = new StatementParser(tokens);
        List<Statement> statements = new ArrayList<>();
        while (!tokens.exhausted()) {
            statements.add(parser.statement());
            endStatement(tokens);
        }
        return new Document(name, description, parent, statements);
    }

    /** The value of {@code --set}, {@code --require}, {@code --place} or {@code --entry}. */
    public static Statement flag(String flag, String text) {
        Tokens tokens = new Lexer("--" + flag, text.strip(), false).run();
        Statement statement = new StatementParser(tokens).flag(flag);
        if (!tokens.exhausted()) {
            throw tokens.expected("nothing more", tokens.sees("=") ? "To compare, write `==`." : "");
        }
        return statement;
    }

    private static String description(Tokens tokens) {
        return tokens.sees(Token.Kind.STRING) ? tokens.next().text() : "";
    }

    private static void endStatement(Tokens tokens) {
        if (!tokens.sees(Token.Kind.END)) {
            List<String> keywords = List.of("extends", "typical", "aligned", "when", "for", "bits", "in", "at");
            String advice = tokens.sees("=")
                    ? "To compare, write `==`."
                    : tokens.sees("if")
                            ? "Did you mean `when`?"
                            : Suggestions.didYouMean(tokens.peek().text(), keywords);
            throw tokens.expected("the end of the line", advice);
        }
        tokens.next();
    }
}
