package org.z80check.lsp.assembly;

import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Register;
import org.z80check.lsp.review.SourceSheet;
import org.z80check.lsp.text.Buffer;

/** The T-states of each line, as inlay hints. */
public final class LineCosts {
    /** An instruction's, when its condition holds and when it does not. */
    private record Cost(long taken, long notTaken, int column) {
        String text() {
            return taken + (taken == notTaken ? "" : "/" + notTaken);
        }
    }

    private LineCosts() {}

    public static List<InlayHint> of(SourceSheet sheet, Buffer buffer, Range shown) {
        Build build = sheet.build();
        return sheet.instructions()
                .select(line -> line.location().line() > shown.getStart().getLine()
                        && line.location().line() - 1 <= shown.getEnd().getLine())
                .groupBy(line -> line.location().line() - 1)
                .keyMultiValuePairsView()
                .toSortedListBy(Pair::getOne)
                .flatCollect(each -> text(
                                build,
                                each.getTwo()
                                        .collectInt(line -> build.position(line.bank(), line.address()))
                                        .toSortedList())
                        .map(text -> hint(
                                new Position(
                                        each.getOne(),
                                        buffer.line(each.getOne()).length()),
                                text))
                        .stream()
                        .toList());
    }

    private static InlayHint hint(Position at, String text) {
        InlayHint hint = new InlayHint(at, Either.forLeft("; " + text + " T"));
        hint.setPaddingLeft(true);
        if (text.contains("/")) {
            hint.setTooltip("T-states if it jumps or repeats, and if it does not");
        }
        return hint;
    }

    /** A line of a macro is assembled at each use, and any line may be several instructions. It has a cost only if all uses agree. */
    private static Optional<String> text(Build build, IntList positions) {
        MutableList<MutableList<Cost>> uses = Lists.mutable.empty();
        int next = -1;
        for (int position : positions.distinct().toArray()) {
            Optional<Decoded> code = build.decode(position)
                    .filter(unused -> build.setAsideIn(position, 1).isEmpty());
            if (code.isEmpty() || code.get().behaviour().flow() == Behaviour.Flow.ILLEGAL) {
                return Optional.empty();
            }
            if (position != next) {
                uses.add(Lists.mutable.empty());
            }
            uses.getLast()
                    .add(cost(
                            code.get(),
                            build.line(position)
                                    .location()
                                    .map(Location::column)
                                    .orElse(0)));
            next = position + code.get().form().length();
        }
        MutableList<String> each =
                uses.flatCollect(use -> use).collect(Cost::text).distinct();
        MutableList<String> totals = uses.collect(LineCosts::total).distinct();
        // Uses of a macro that follow one another look like one.
        boolean arePlain = each.size() == 1
                || uses.allSatisfy(use -> use.distinctBy(Cost::column).size() == use.size());
        return totals.size() == 1 && arePlain
                ? totals.getFirstOptional()
                : each.getFirstOptional().filter(unused -> each.size() == 1);
    }

    private static String total(MutableList<Cost> use) {
        MutableList<String> texts = use.collect(Cost::text);
        return texts.size() > 1 && texts.distinct().size() == 1
                ? texts.size() + " × " + texts.getFirst()
                : texts.makeString(" + ");
    }

    private static Cost cost(Decoded code, int column) {
        Behaviour behaviour = code.behaviour();
        return new Cost(
                behaviour.taken().assigned(Register.TICKS).max(),
                behaviour.notTaken().assigned(Register.TICKS).max(),
                column);
    }
}
