package org.z80check.reports.words;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.result.Coverage;

/** The code that no case reached. */
public final class Gaps {
    /** A run of instructions that never ran, or a branch that went only one way. */
    public record Gap(ListingLine line, String what) {}

    private Gaps() {}

    public static ImmutableList<Gap> of(Coverage coverage) {
        MutableList<Gap> gaps = Lists.mutable.empty();
        ImmutableList<Coverage.Instruction> all = coverage.instructions();
        for (int i = 0; i < all.size(); ) {
            Coverage.Instruction first = all.get(i);
            int end = i + 1;
            if (!first.reached()) {
                while (end < all.size() && !all.get(end).reached() && follows(all.get(end - 1), all.get(end))) {
                    end++;
                }
                String others =
                        end - i == 1 ? "" : ", nor the " + Words.count(end - i - 1, "instruction") + " after it";
                gaps.add(new Gap(first.line(), "never ran" + others));
            } else if (first.conditional() && first.taken() != first.notTaken()) {
                gaps.add(new Gap(first.line(), first.taken() ? "always taken" : "never taken"));
            }
            i = end;
        }
        return gaps.toImmutable();
    }

    private static boolean follows(Coverage.Instruction before, Coverage.Instruction after) {
        return before.line().address() + before.size() == after.line().address();
    }
}
