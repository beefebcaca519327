package org.z80check.kernel.problem;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;

/** Values as they should be, and as they are. A value that has no right one is only {@code actual}. */
public record Discrepancies(ImmutableList<NamedValue> expected, ImmutableList<NamedValue> actual) {
    public static final Discrepancies NONE = new Discrepancies(Lists.immutable.empty(), Lists.immutable.empty());
    private static final int MOST_SHOWN = 4;

    public Discrepancies with(String name, long wanted, long got) {
        return expected.anySatisfy(known -> known.name().equals(name))
                ? this
                : new Discrepancies(
                        expected.newWith(new NamedValue(name, wanted)), actual.newWith(new NamedValue(name, got)));
    }

    /** Such as {@code b changes from 0 to 1}. */
    public String changes() {
        return few(
                expected.collectWithIndex((before, i) -> before.name() + " changes from " + before.value() + " to "
                        + actual.get(i).value()),
                ", ");
    }

    public static String few(ListIterable<String> parts, String separator) {
        int more = parts.size() - MOST_SHOWN;
        return parts.take(MOST_SHOWN).makeString(separator) + (more > 0 ? separator + "and " + more + " more" : "");
    }
}
