package org.z80check.reports.words;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Role;

/** A case's inputs as people read them: one phrase for each variable, with long arrays cut short. */
public final class InputWords {
    private static final int MOST_ELEMENTS = 8;

    private InputWords() {}

    /** {@code values} has one for each input of the contract. A long table that the program gives is left out. */
    public static ImmutableList<String> phrases(Binding binding, LongList values) {
        MutableList<String> phrases = Lists.mutable.empty();
        int start = 0;
        for (Declaration variable :
                binding.contract().declarations().select(each -> each.role().hasEntryValue())) {
            int first = start;
            ImmutableList<Leaf> leaves =
                    variable.fields().collectWithIndex((field, i) -> new Leaf(field.path(), values.get(first + i)));
            boolean given = variable.fields()
                    .allSatisfy(field -> binding.usual().fixed().containsKey(field.entry()));
            if (leaves.notEmpty() && (!given || leaves.size() <= MOST_ELEMENTS)) {
                phrases.add(variable.name() + " = " + text(leaves, 0));
            }
            start += leaves.size();
        }
        return phrases.toImmutable();
    }

    /** The outputs, from the slots of a case that has returned. */
    public static ImmutableList<String> outputs(Contract contract, long[] slots) {
        return contract.declarations()
                .select(each -> each.role() == Role.OUTPUT && each.fields().notEmpty())
                .collect(each -> each.name() + " = "
                        + text(
                                each.fields()
                                        .collect(field -> new Leaf(
                                                field.path(), slots[field.exit().slot()])),
                                0));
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
