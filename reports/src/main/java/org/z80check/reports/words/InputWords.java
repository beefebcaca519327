package org.z80check.reports.words;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Finding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Role;
import org.z80check.spec.result.Result;

/** A case's inputs as people read them: one phrase for each variable, with long arrays cut short. */
public final class InputWords {
    private static final int MOST_ELEMENTS = 8;

    private InputWords() {}

    public static ImmutableList<String> phrases(Result result, Finding finding) {
        return phrases(result.problem(), finding.inputs().collectLong(NamedValue::value));
    }

    /** {@code values} has one for each input. A long table that the program gives is left out. */
    public static ImmutableList<String> phrases(Problem problem, LongList values) {
        Map<String, MutableList<Leaf>> variables = new LinkedHashMap<>();
        problem.inputs()
                .forEachWithIndex((field, i) -> variables
                        .computeIfAbsent(field.variable(), unused -> Lists.mutable.empty())
                        .add(new Leaf(field.path(), values.get(i))));
        Set<String> free = problem.freeInputs(problem.usual())
                .collect(InputField::variable)
                .toSet();
        return Lists.immutable
                .withAll(variables.entrySet())
                .select(each -> free.contains(each.getKey()) || each.getValue().size() <= MOST_ELEMENTS)
                .collect(each -> each.getKey() + " = " + text(each.getValue(), 0));
    }

    /** The outputs, from the slots of a case that has returned. */
    public static ImmutableList<String> outputs(Contract contract, long[] slots) {
        return contract.declarations()
                .select(each -> each.role() == Role.OUTPUT && each.fields().notEmpty())
                .collect(each -> {
                    ListIterable<Leaf> leaves = each.fields()
                            .collect(field ->
                                    new Leaf(field.path(), slots[field.exit().slot()]));
                    return each.name() + " = " + text(leaves, 0);
                });
    }

    private record Leaf(ImmutableList<String> path, long value) {}

    private static String text(ListIterable<Leaf> leaves, int depth) {
        if (leaves.getFirst().path().size() == depth) {
            return Long.toString(leaves.getFirst().value());
        }
        Map<String, MutableList<Leaf>> members = new LinkedHashMap<>();
        leaves.each(leaf -> members.computeIfAbsent(leaf.path().get(depth), unused -> Lists.mutable.empty())
                .add(leaf));
        MutableList<String> parts = Lists.mutable.withAll(members.values()).collect(member -> text(member, depth + 1));
        if (Character.isDigit(leaves.getFirst().path().get(depth).charAt(0))) {
            return array(parts);
        }
        if (parts.size() <= 2) {
            return parts.makeString("(", ", ", ")");
        }
        return Lists.mutable
                .withAll(members.keySet())
                .collectWithIndex((name, i) -> name + " " + parts.get(i))
                .makeString("(", ", ", ")");
    }

    /** Shrinking leaves most of a long array alike, and the other elements are what matters. */
    private static String array(MutableList<String> elements) {
        if (elements.size() <= MOST_ELEMENTS && elements.sumOfInt(String::length) <= 6 * MOST_ELEMENTS) {
            return elements.makeString("[", ", ", "]");
        }
        MutableBag<String> counts = elements.toBag();
        String usual = elements.maxBy(counts::occurrencesOf);
        boolean mostlyAlike = counts.occurrencesOf(usual) > 1 && 2 * counts.occurrencesOf(usual) >= elements.size();
        MutableList<String> odd = elements.collectWithIndex((element, i) -> i + ": " + element)
                .rejectWithIndex((element, i) -> mostlyAlike && elements.get(i).equals(usual));
        MutableList<String> shown = odd.take(MOST_ELEMENTS);
        if (odd.size() > MOST_ELEMENTS) {
            shown.add("and " + (odd.size() - MOST_ELEMENTS) + " more");
        }
        if (mostlyAlike) {
            shown.add((odd.isEmpty() ? "all " + elements.size() : "the rest") + ": " + usual);
        }
        return shown.makeString("[", ", ", "]");
    }
}
