package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.base.InputException;
import org.z80check.toolchain.link.SymbolKeys;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** Questions that only later lines can answer. Each stands as a hidden name until every line has been read. */
final class Lookahead {
    private final SymbolTable symbols;
    private final int source;
    private final MutableMap<String, Supplier<AsmExpr>> questions = Maps.mutable.empty();
    private final MutableObjectIntMap<String> pages = ObjectIntMaps.mutable.empty();

    Lookahead(SymbolTable symbols, int source) {
        this.symbols = symbols;
        this.source = source;
    }

    /** A yes needs no more lines, so it stands even where there is a {@code doubt} about those that were set aside. */
    boolean ask(String question, Snippet place, BooleanSupplier yes, Supplier<Optional<InputException>> doubt) {
        AsmExpr answer = later(
                question,
                () -> yes.getAsBoolean()
                        ? new AsmExpr.Literal(1)
                        : doubt.get().<AsmExpr>map(AsmExpr.Failed::new).orElse(new AsmExpr.Literal(0)));
        symbols.offer(SymbolKeys.hidden(question, 0), AsmValue.of(0, place), false);
        return symbols.required(AsmValue.of(answer, place)) != 0;
    }

    void notePage(String label, int page) {
        pages.put(label, page);
    }

    /** The page of a label, which has one of these keys. */
    AsmExpr page(ImmutableList<String> keys, Snippet name) {
        return pages.containsKey(keys.get(0))
                ? page(pages.get(keys.get(0)), name)
                : later(
                        "$$" + keys.get(0),
                        () -> page(
                                pages.getIfAbsent(keys.detectIfNone(symbols::isDefined, keys::getLast), Pages.UNKNOWN),
                                name));
    }

    static AsmExpr page(int number, Snippet name) {
        return number == Pages.UNKNOWN
                ? new AsmExpr.Failed(name.error(
                                "the page `$$" + name.text() + "` is not known",
                                "Check the built image with --symbols.")
                        .limitation())
                : new AsmExpr.Literal(number);
    }

    void answerAll(Output output) {
        questions.forEachKeyValue((key, answer) ->
                symbols.offer(key, AsmValue.of(answer.get(), new Snippet(key, output.place())), false));
    }

    private AsmExpr later(String question, Supplier<AsmExpr> answer) {
        String key = SymbolKeys.hidden(question, 0);
        questions.put(key, answer);
        return new AsmExpr.Name(Lists.immutable.of(key), source);
    }
}
