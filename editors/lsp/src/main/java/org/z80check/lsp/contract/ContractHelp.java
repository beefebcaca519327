package org.z80check.lsp.contract;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.z80check.base.Location;
import org.z80check.base.Printable;
import org.z80check.lsp.review.Mark;
import org.z80check.lsp.review.Overview;
import org.z80check.lsp.text.Caret;
import org.z80check.spec.language.Catalogue;
import org.z80check.spec.language.syntax.Parser;

/** Completion, hover and definitions at one place in a contract. */
public final class ContractHelp {
    private static final int MOST_SYMBOLS = 1000;
    private static final Pattern PARENT = Pattern.compile("(?:.*\\s)?extends\\s++\"?([^\\s\"]*+).*");
    private static final Pattern WANTS_LABEL =
            Pattern.compile("\\s*+(?:entry|setup|stub|handler)\\s++|.*\\sat\\s[\\s\\[]*+");
    private static final Pattern CHOICE = Pattern.compile("(\\w++) ([-a-z0-9]++(?:\\|[-a-z0-9]++)++)(?: .*)?");

    private final Overview overview;
    private final Caret caret;
    private final KnownNames names;

    public ContractHelp(Overview overview, Caret caret) {
        this.overview = overview;
        this.caret = caret;
        names = KnownNames.of(overview, caret);
    }

    public CompletionList completions() {
        String typed = caret.buffer().line(caret.line()).substring(0, caret.column());
        // The name of a built-in contract or a choice may have hyphens.
        String hyphenated = typed.replaceFirst("^.*[\\s\"]", "");
        String lead = typed.substring(0, typed.length() - hyphenated.length());
        if (lead.matches("(?:.*\\s)?extends\\s++")) {
            return list(
                    Catalogue.names().collect(name -> item(name, CompletionItemKind.Module, description(name))),
                    lead.length());
        }
        ImmutableList<String> choices = glosses(Glossary.Use.STATEMENT)
                .collect(gloss -> CHOICE.matcher(gloss.form()))
                .select(form -> form.matches() && form.group(1).equals(lead.strip()))
                .flatCollect(form -> List.of(form.group(2).split("\\|", -1)));
        if (choices.notEmpty()) {
            return list(choices.collect(word -> item(word, CompletionItemKind.Keyword, "")), lead.length());
        } else if (startsStatement()) {
            return list(words(Glossary.Use.STATEMENT, CompletionItemKind.Keyword), caret.start());
        }
        String prefix = typed.substring(caret.start());
        ImmutableList<CompletionItem> symbols = names.borrowed()
                .select(each -> Strings.CI.contains(each.symbol().name(), prefix))
                .toSortedList(Comparator.comparing((KnownNames.Borrowed each) ->
                                !Strings.CI.startsWith(each.symbol().name(), prefix))
                        .thenComparing(each -> each.symbol().name()))
                .take(MOST_SYMBOLS)
                .toImmutable()
                .collect(each -> item(
                        each.symbol().name(),
                        each.symbol().label() ? CompletionItemKind.Reference : CompletionItemKind.Constant,
                        each.meaning()));
        return list(
                WANTS_LABEL.matcher(caret.before()).matches()
                        ? symbols
                        : names.declared()
                                .collect(each -> item(each.name(), CompletionItemKind.Variable, each.line()))
                                .newWithAll(words(Glossary.Use.CLAUSE, CompletionItemKind.Keyword))
                                .newWithAll(words(Glossary.Use.TYPE, CompletionItemKind.TypeParameter))
                                .newWithAll(words(Glossary.Use.FUNCTION, CompletionItemKind.Function))
                                .newWithAll(symbols),
                caret.start());
    }

    public Optional<String> hover() {
        Optional<String> parent = parent().filter(Catalogue.names()::contains)
                .map(name -> name + ": " + description(name) + "\n`z80check contracts " + name + "` prints it.");
        if (parent.isPresent() || caret.name().isEmpty()) {
            return parent;
        }
        ImmutableList<String> own = Lists.immutable
                .fromStream(declared().map(KnownNames.Declared::line).stream())
                .newWithAll(borrowed().collect(each -> each.symbol().name() + ": " + each.meaning()));
        boolean isCalled = caret.buffer().line(caret.line()).startsWith("(", caret.end());
        return own.notEmpty()
                ? Optional.of(own.collect(Printable::of).makeString("\n"))
                : Glossary.ALL
                        .select(gloss ->
                                gloss.word().equals(caret.name()) && (isCalled || gloss.use() != Glossary.Use.FUNCTION))
                        .toSortedListBy(gloss -> isCalled && gloss.use() == Glossary.Use.STATEMENT)
                        .getFirstOptional()
                        .map(gloss -> gloss.form() + "\n" + gloss.meaning());
    }

    /** A variable lies at the label of its own name, so it may have two. */
    public List<org.eclipse.lsp4j.Location> definitions() {
        ImmutableList<Location> all = parent().isPresent()
                ? names.lineage().drop(1).take(1).collect(file -> Location.of(file.name()))
                : borrowed()
                        .flatCollect(each -> each.at().stream().toList())
                        .newWithAll(
                                declared().map(KnownNames.Declared::at).stream().toList());
        return all.reject(at -> Mark.isBuiltIn(at)
                        || (at.line() == caret.line() + 1 && caret.buffer().isNamed(at.file())))
                .collect(overview.buffers()::locate)
                .distinct()
                .castToList();
    }

    private Optional<KnownNames.Declared> declared() {
        return names.declared(caret.name())
                .filter(unused -> !startsStatement()
                        && !WANTS_LABEL.matcher(caret.before()).matches());
    }

    private ImmutableList<KnownNames.Borrowed> borrowed() {
        return startsStatement() ? Lists.immutable.empty() : names.borrowed(caret.name());
    }

    /** What follows {@code extends}, if the caret is on that. */
    private Optional<String> parent() {
        return Optional.of(PARENT.matcher(caret.buffer().code(caret.line())))
                .filter(found -> found.matches() && found.start(1) <= caret.column() && caret.column() <= found.end(1))
                .map(found -> found.group(1));
    }

    /** A statement goes on after an operator, a comma or an open bracket. */
    private boolean startsStatement() {
        return caret.before().isBlank()
                && !caret.buffer().code(caret.line() - 1).matches(".*[-+*/%&|^<>=?:,(\\[{]");
    }

    private static String description(String builtIn) {
        return Parser.document(builtIn, Catalogue.text(builtIn)).description();
    }

    private static ImmutableList<Glossary.Gloss> glosses(Glossary.Use use) {
        return Glossary.ALL.select(gloss -> gloss.use() == use);
    }

    private static ImmutableList<CompletionItem> words(Glossary.Use use, CompletionItemKind kind) {
        return glosses(use).collect(gloss -> {
            CompletionItem item = item(gloss.word(), kind, gloss.form());
            item.setDocumentation(gloss.meaning());
            return item;
        });
    }

    private static CompletionItem item(String label, CompletionItemKind kind, String detail) {
        CompletionItem item = new CompletionItem(label);
        item.setKind(kind);
        item.setDetail(detail);
        return item;
    }

    /** It is incomplete, since the symbols are only those that fit what has been typed. */
    private CompletionList list(ImmutableList<CompletionItem> items, int from) {
        Range typed = new Range(new Position(caret.line(), from), new Position(caret.line(), caret.column()));
        items.each(item -> item.setTextEdit(Either.forLeft(new TextEdit(typed, item.getLabel()))));
        return new CompletionList(
                true, items.distinctBy(CompletionItem::getLabel).castToList());
    }
}
