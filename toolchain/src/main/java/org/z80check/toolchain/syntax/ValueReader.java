package org.z80check.toolchain.syntax;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;

/** Reads expressions in every dialect that the source may be in. */
public record ValueReader(Grammar grammar, Names names) {

    public AsmValue read(Snippet source) {
        return merged(read(source, Use.VALUE));
    }

    /** It keeps every reading, since dialects that read a target alike may still encode it differently. */
    public AsmValue read(Snippet source, Use use) {
        MutableList<Unreadable> failures = Lists.mutable.empty();
        ImmutableList<AsmValue.DialectReading> readings = readings(source, grammar.candidates(), use, failures);
        if (readings.isEmpty()) {
            readings = readings(source, grammar.others(), use, Lists.mutable.empty());
        }
        if (readings.isEmpty()) {
            Unreadable furthest = failures.maxBy(Unreadable::index);
            String advice =
                    "The file was read as " + grammar + ". Mend the value, name another assembler with --dialect,"
                            + " or check the built image with --symbols.";
            throw source.at(furthest.index()).error(String.valueOf(furthest.getMessage()), advice);
        }
        return new AsmValue(readings, source);
    }

    /** Drops readings that cannot differ from one that stays. */
    public static AsmValue merged(AsmValue value) {
        ImmutableList<AsmValue.DialectReading> readings = value.readings();
        AsmExpr first = readings.get(0).expr();
        boolean alike =
                readings.size() > 1 && readings.allSatisfy(other -> other.expr().equals(first));
        return alike && first.isSum() ? AsmValue.of(first, value.source()) : value;
    }

    /** The string that it comes to, if the dialect has expressions of strings and this is one. */
    public Optional<String> text(Snippet source) {
        if (source.isString() && (source.startsWith("\"") || !grammar.all(Feature.MAPS_EVERY_STRING))) {
            return Optional.of(Strings.text(source, grammar));
        }
        if (!grammar.all(Feature.MAPS_EVERY_STRING) || !mayBeText(source.text())) {
            return Optional.empty();
        }
        try {
            return new ExpressionParser(source, Dialect.RGBDS, names, Use.VALUE).wholeOrText()
                            instanceof AsmExpr.Text text
                    ? Optional.of(text.value())
                    : Optional.empty();
        } catch (Unreadable e) {
            throw source.at(e.index())
                    .error(String.valueOf(e.getMessage()), "Mend the value, or check the built image with --symbols.");
        }
    }

    /** Only a string, a raw name or a call can come to one. */
    private static boolean mayBeText(String text) {
        return text.contains("\"")
                || text.contains("#")
                || (text.contains("(") && text.chars().anyMatch(Character::isLetter));
    }

    public String requireText(Snippet source) {
        return text(source).orElseThrow(() -> source.error("expected a string, not " + source.quoted()));
    }

    public boolean isReadable(Snippet source) {
        return readings(source, grammar.candidates(), Use.VALUE, Lists.mutable.empty())
                .notEmpty();
    }

    /** The items of a list, which some dialects also separate by spaces. */
    public ImmutableList<Snippet> items(Snippet list) {
        ImmutableList<Snippet> items = list.items();
        return grammar.any(Feature.SPACE_SEPARATES) ? items.flatCollect(this::spacedItems) : items;
    }

    /** The first expression or string in the text. */
    public Snippet first(Snippet source) {
        if (source.isEmpty()) {
            return source;
        }
        int quote = Snippet.endOfQuote(source.text(), 0);
        if (quote > 0
                && source.startsWith("\"")
                && !source.from(quote + 1).text().matches("(?:\\.length|[-+=!]).*|==.*|!=.*")) {
            return source.slice(0, quote + 1);
        }
        try {
            Dialect dialect = grammar.any(Feature.SPACE_SEPARATES)
                    ? Dialect.WLA
                    : grammar.candidates().get(0);
            return source.slice(0, new ExpressionParser(source, dialect, names, Use.VALUE).lengthOfFirst());
        } catch (Unreadable e) {
            return source;
        }
    }

    private ImmutableList<Snippet> spacedItems(Snippet item) {
        MutableList<Snippet> parts = Lists.mutable.empty();
        Snippet rest = item;
        do {
            parts.add(first(rest));
            rest = rest.from(parts.getLast().text().length());
        } while (!rest.isEmpty());
        if (parts.size() > 1 && !grammar.all(Feature.SPACE_SEPARATES) && isReadable(item)) {
            if (!parts.allSatisfy(
                    part -> readings(part, Lists.immutable.of(Dialect.WLA), Use.VALUE, Lists.mutable.empty())
                            .notEmpty())) {
                return Lists.immutable.of(item);
            }
            grammar.decide(Feature.SPACE_SEPARATES, item.location(), item.text(), "a list", "one value");
        }
        return parts.toImmutable();
    }

    private ImmutableList<AsmValue.DialectReading> readings(
            Snippet source, ImmutableList<Dialect> dialects, Use use, MutableList<Unreadable> failures) {
        MutableList<AsmValue.DialectReading> readings = Lists.mutable.empty();
        for (Dialect dialect : dialects) {
            try {
                readings.add(new AsmValue.DialectReading(
                        dialect, new ExpressionParser(source, dialect, names, use).whole()));
            } catch (Unreadable failure) {
                failures.add(failure);
            }
        }
        return readings.toImmutable();
    }
}
