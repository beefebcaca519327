package org.z80check.spec.binding;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;

/** Lists the layouts to try, the usual one first. */
final class Layouts {
    static final int VARIATIONS = 4;
    private static final int MOST_SEPARATE_CUTS = 64;
    /** Each layout takes time in proportion to the fields, and so many of them span several pages anyway. */
    private static final int MOST_FIELDS_FOR_EVERY_CUT = 600;

    private static final int MOST_DISTANCES = 8;

    private Layouts() {}

    static ImmutableList<LayoutPlan> of(Contract contract, Groups groups) {
        MutableList<LayoutPlan> layouts = Lists.mutable.of(LayoutPlan.USUAL);
        for (int variation = 1; variation < VARIATIONS; variation++) {
            layouts.add(new LayoutPlan("moved-" + variation, "other addresses", variation, 0));
        }
        if (!contract.environment().onePage()) {
            boolean sparse = contract.fields().size() > MOST_FIELDS_FOR_EVERY_CUT;
            addCuts(groups.arrange(LayoutPlan.USUAL).groups(), sparse, layouts);
        }
        if (!contract.environment().packed() && groups.canScatter()) {
            for (int order = 1; order <= Groups.ORDERS; order++) {
                layouts.add(new LayoutPlan("scattered-" + order, "variables in another order, with gaps", 0, order));
            }
        }
        contract.environment().overlaps().each(overlap -> addOverlaps(contract, overlap, layouts));
        return layouts.toImmutable();
    }

    private static void addCuts(ImmutableList<Group> groups, boolean sparse, MutableList<LayoutPlan> layouts) {
        if (groups.sumOfInt(group -> group.cuts().size()) <= MOST_SEPARATE_CUTS) {
            groups.each(group -> group.cuts().each(offset -> layouts.add(cut(Optional.of(group.name()), offset))));
        } else {
            MutableIntSet offsets = IntSets.mutable.empty();
            groups.each(group -> offsets.addAll(group.cuts()));
            offsets.toSortedList()
                    .select(offset -> !sparse || Integer.bitCount(offset) <= 1 || Integer.bitCount(offset + 1) == 1)
                    .each(offset -> layouts.add(cut(Optional.empty(), offset)));
        }
    }

    private static LayoutPlan cut(Optional<String> group, int offset) {
        String description = "a new page starts at offset " + offset + " of " + group.orElse("each block");
        String key = "page-" + offset + " " + group.orElse("all");
        return new LayoutPlan(key, description, 0, Optional.of(new LayoutPlan.Cut(group, offset)), 0, Optional.empty());
    }

    private static void addOverlaps(Contract contract, Environment.Overlap overlap, MutableList<LayoutPlan> layouts) {
        Declaration first = contract.declarations()
                .detectOptional(each -> each.name().equals(overlap.first()))
                .orElseThrow();
        Declaration second = contract.declarations()
                .detectOptional(each -> each.name().equals(overlap.second()))
                .orElseThrow();
        int stride = Math.min(first.stride(), second.stride());
        for (int distance = stride - second.size(); distance < first.size(); distance += stride) {
            boolean near = Math.abs(distance) <= MOST_DISTANCES * stride;
            if (near || distance == stride - second.size() || distance + stride >= first.size()) {
                String where = second.name() + " at " + first.name() + (distance < 0 ? "" : "+") + distance;
                LayoutPlan.Shared shared = new LayoutPlan.Shared(first, second, distance);
                layouts.add(new LayoutPlan(where, where, 0, Optional.empty(), 0, Optional.of(shared)));
            }
        }
    }
}
