package org.z80check.reports;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Json;
import org.z80check.kernel.result.Verdict;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.result.Offer;
import org.z80check.optimizer.result.Optimization;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.text.Rendition;
import org.z80check.reports.words.Words;

/** What {@code optimize} has come to, as text and as JSON. */
public record OptimizationReport(Optimization result) {
    private static final int CONTEXT_LINES = 3;

    /** Whole lines, each with its line end. */
    public String terminal(Style style) {
        MutableList<String> lines = Lists.mutable.empty();
        Verdict tone =
                switch (result.status()) {
                    case IMPROVED -> Verdict.PROVED;
                    case UNCHANGED, UNPROVED -> Verdict.UNKNOWN;
                    case FAILED -> Verdict.FAILED;
                };
        lines.add(style.verdict(tone, result.status().name()) + "  "
                + style.strong(result.name() + (result.reason().isEmpty() ? "" : ": " + result.reason())) + " ("
                + result.cpu().label() + ", seed " + result.seed() + ")");
        result.before()
                .filter(unused -> result.cases() > 0)
                .ifPresent(before -> lines.with("").addAllIterable(table(style, before)));
        for (Offer offer : result.offers()) {
            lines.with("").add(style.strong(heading(offer)));
            text(offer)
                    .each(line ->
                            lines.add(offer.text() instanceof Rendition.Edit ? style.changed(line) : style.code(line)));
            if (offer.droppedNames().notEmpty()) {
                lines.add("Note: "
                        + style.plain("It no longer names "
                                + offer.droppedNames().makeString(", ") + ", so a change there will not reach it."));
            }
        }
        if (restsOn().notEmpty()) {
            lines.with("").add("The proof rests on:");
            restsOn().each(phrase -> lines.add("  - " + style.plain(phrase)));
        }
        result.notes().each(note -> lines.add("Note: " + style.plain(note)));
        if (result.stopped()) {
            lines.add(style.warning("The search was stopped early."));
        }
        return lines.makeString("", "\n", "\n");
    }

    public String json() {
        return Json.document(json -> {
            json.put("format", 1);
            json.put("command", "optimize");
            json.put("name", result.name());
            json.put("cpu", result.cpu().label());
            result.contract().ifPresent(contract -> json.put("contract", contract));
            json.put("for", result.goal().label());
            json.put("status", result.status().label());
            if (!result.reason().isEmpty()) {
                json.put("reason", result.reason());
            }
            json.put("seed", result.seed());
            json.put("cases", result.cases());
            json.put("stopped", result.stopped());
            result.before().ifPresent(before -> {
                json.object("before", members -> put(members, before));
                json.object(
                        "after",
                        members ->
                                put(members, result.chosen().map(Offer::expense).orElse(before)));
            });
            json.objects("variants", result.offers(), OptimizationReport::put);
            json.strings("restsOn", result.restsOn());
            json.strings("notes", result.notes());
        });
    }

    /** Such as {@code 12 bytes, 40 to 64 T-states}. */
    public static String summary(Expense expense) {
        return expense.bytes() + " bytes, " + Words.number(expense.cycles().min()) + " to " + worst(expense)
                + " T-states";
    }

    private ImmutableList<String> restsOn() {
        return result.restsOn()
                .newWithAll(result.offers().flatCollect(Offer::restsOn))
                .distinct();
    }

    private Iterable<String> table(Style style, Expense before) {
        Columns table = new Columns()
                .row()
                .left(style::faint, "")
                .right(style::faint, "bytes", "best", "worst")
                .left(style::faint, "");
        BiConsumer<String, Expense> row = (name, expense) -> table.row()
                .left(style::plain, name)
                .right(
                        style::plain,
                        Integer.toString(expense.bytes()),
                        Words.number(expense.cycles().min()),
                        worst(expense))
                .left(style::plain, remark(before, expense));
        row.accept("original", before);
        result.offers().each(offer -> row.accept(superlative(offer), offer.expense()));
        return table.lines();
    }

    private String remark(Expense before, Expense expense) {
        String kind = expense.cycles().exact()
                ? "T-states"
                : result.contract().isPresent() ? "T-states, sampled" : "T-states, as bounds";
        boolean gains = expense.cycles().max().isPresent()
                && before.cycles().max().isPresent()
                && expense.worst() < before.worst();
        return gains
                ? kind + ": " + Math.round(100 - 100.0 * expense.worst() / before.worst()) + "% off the worst case"
                : kind;
    }

    private static String worst(Expense expense) {
        return expense.cycles().max().isPresent() ? Words.number(expense.worst()) : "no bound";
    }

    private static String superlative(Offer offer) {
        return offer.goals()
                .collect(goal -> goal == Goal.SPEED ? "fastest" : "smallest")
                .makeString(" and ");
    }

    private String heading(Offer offer) {
        String claim =
                result.contract().map(contract -> "keeps contract " + contract).orElse("is equivalent to the original");
        return "The " + superlative(offer) + " variant found " + claim
                + (offer.grounds().isEmpty() ? "" : ", proved " + offer.grounds())
                + (offer.text() instanceof Rendition.Edit
                        ? ":"
                        : ". Paste it in place of the routine, or of the macro call that makes it:");
    }

    private static ImmutableList<String> text(Offer offer) {
        if (offer.text() instanceof Rendition.Edit edit) {
            List<String> before = edit.file().lines().castToList();
            return Lists.immutable.withAll(UnifiedDiffUtils.generateUnifiedDiff(
                    edit.file().name(),
                    edit.file().name(),
                    before,
                    DiffUtils.diff(before, edit.lines().castToList()),
                    CONTEXT_LINES));
        }
        return ((Rendition.Paste) offer.text()).lines();
    }

    private static void put(Json json, Offer offer) {
        json.strings("for", offer.goals().collect(Goal::label));
        put(json, offer.expense());
        json.put("proof", offer.grounds());
        if (offer.text() instanceof Rendition.Edit edit) {
            json.put("file", edit.file().name());
        }
        json.put(
                offer.text() instanceof Rendition.Edit ? "diff" : "listing",
                text(offer).makeString("", "\n", "\n"));
        json.strings("droppedNames", offer.droppedNames());
        json.strings("restsOn", offer.restsOn());
    }

    private static void put(Json json, Expense expense) {
        json.put("bytes", expense.bytes());
        json.object("cycles", cycles -> BuildJson.range(cycles, expense.cycles(), 1));
    }
}
