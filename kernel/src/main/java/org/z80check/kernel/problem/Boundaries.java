package org.z80check.kernel.problem;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** Sets of boundaries as bits: the built-in ones, then the problem's in order. */
public final class Boundaries {
    public static final long PAGE_CROSSING = 1;
    public static final long SCATTERED = 2;
    public static final long OVERLAPPING = 4;
    private static final ImmutableList<String> BUILT_IN =
            Lists.immutable.of("page-crossing", "scattered", "overlapping");
    public static final int MOST_DECLARED = 58;

    private Boundaries() {}

    /** The bit of the problem's own boundary with this index. */
    public static long declared(int index) {
        return 1L << (BUILT_IN.size() + index);
    }

    public static boolean isSubset(long part, long whole) {
        return (part & ~whole) == 0;
    }

    public static ImmutableList<String> names(Problem problem, long set) {
        ImmutableList<String> all = BUILT_IN.newWithAll(problem.boundaries().collect(Boundary::name));
        return all.selectWithIndex((name, bit) -> (set >> bit & 1) != 0);
    }
}
