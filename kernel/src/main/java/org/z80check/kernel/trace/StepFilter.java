package org.z80check.kernel.trace;

import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.eclipse.collections.api.set.primitive.MutableLongSet;

/** Chooses the steps that a trace shows. */
final class StepFilter {
    private static final int BEFORE_MARK = 8;
    private static final int AFTER_MARK = 3;

    /** To fold fewer steps than this hides them and saves nothing. */
    private static final int SHORTEST_FOLD = 4;

    private final MutableLongSet kept = LongSets.mutable.empty();
    private final long steps;
    private final int most;

    private StepFilter(long steps, int most) {
        this.steps = steps;
        this.most = most;
    }

    /** Where room is short, the marks come first, then the end of the run, then its start. */
    static LongSet of(Passes passes, LongList marks, Trace.Length length) {
        long steps = passes.steps();
        StepFilter selection = new StepFilter(steps, length.most());
        if (steps <= length.whole()) {
            selection.keep(new Stretch(0, steps));
            return selection.kept;
        }
        marks.each(mark -> selection.keep(new Stretch(mark, mark + 1)));
        selection.keep(new Stretch(steps - BEFORE_MARK, steps));
        marks.each(mark -> selection.keep(new Stretch(mark - BEFORE_MARK, mark + 1 + AFTER_MARK)));
        passes.worthShowing().toSortedListBy(Stretch::start).each(selection::keep);
        long[] sorted = selection.kept.toSortedArray();
        for (int i = 1; i < sorted.length; i++) {
            Stretch fold = new Stretch(sorted[i - 1] + 1, sorted[i]);
            if (fold.size() < SHORTEST_FOLD) {
                selection.keep(fold);
            }
        }
        return selection.kept;
    }

    private void keep(Stretch stretch) {
        for (long index = Math.max(0, stretch.start());
                index < Math.min(steps, stretch.end()) && kept.size() < most;
                index++) {
            kept.add(index);
        }
    }
}
