package org.z80check.spec.result;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.z80check.spec.binding.ListingLine;
import org.z80check.spec.binding.RuleId;
import org.z80check.spec.contract.Shape;
import org.z80check.spec.run.Case;

/**
 * One way in which the routine breaks its contract, with the smallest case found.
 *
 * @param inputs every input and table entry
 * @param summary what went wrong, such as {@code expected hit (A) = 1, got 0}
 * @param dependsOn the garbage that matters, with the values that it has in this case
 * @param hints whole sentences
 * @param stored where the archive keeps the case
 */
public record Finding(
        RuleId rule,
        ImmutableList<String> boundaries,
        Case witness,
        ImmutableList<NamedValue> inputs,
        String summary,
        ImmutableList<NamedValue> expected,
        ImmutableList<NamedValue> actual,
        ImmutableList<NamedValue> dependsOn,
        Culprit culprit,
        ImmutableList<Figure> figures,
        ImmutableList<String> hints,
        Optional<Path> stored) {

    /**
     * The instruction to look at. {@code step} counts the instructions that the routine ran before it. {@code remark}
     * is such as {@code taken after cp (hl) with A = 8, rd2.x = 8}, or "".
     */
    public record Culprit(ListingLine line, long step, String remark) {}

    /** A drawing of the contract, with this case's numbers. */
    public record Figure(Shape shape, ImmutableLongList numbers, String label) {}

    public Finding withHints(ImmutableList<String> more) {
        return new Finding(
                rule,
                boundaries,
                witness,
                inputs,
                summary,
                expected,
                actual,
                dependsOn,
                culprit,
                figures,
                hints.newWithAll(more),
                stored);
    }

    public Finding withSummary(String other) {
        return new Finding(
                rule, boundaries, witness, inputs, other, expected, actual, dependsOn, culprit, figures, hints, stored);
    }

    public Finding storedAt(Path file) {
        return new Finding(
                rule,
                boundaries,
                witness,
                inputs,
                summary,
                expected,
                actual,
                dependsOn,
                culprit,
                figures,
                hints,
                Optional.of(file));
    }
}
