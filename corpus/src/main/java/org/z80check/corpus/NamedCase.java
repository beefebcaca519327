package org.z80check.corpus;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.tuple.primitive.IntIntPair;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.run.GarbageNames;
import org.z80check.spec.binding.Binding;

/** A case in names alone, so that it means the same to every routine of its contract. */
public record NamedCase(ImmutableList<NamedValue> inputs, String layout, long seed, ImmutableList<NamedValue> garbage) {

    public static NamedCase of(Binding binding, Case given) {
        GarbageKeys keys = new GarbageKeys(binding, given.layout());
        MutableList<NamedValue> garbage = given.pins()
                .keyValuesView()
                .toSortedListBy(IntIntPair::getOne)
                .collect(pin ->
                        new NamedValue(keys.name(pin.getOne()), GarbageNames.effective(pin.getOne(), pin.getTwo())));
        return new NamedCase(binding.problem().named(given), given.layout(), given.seed(), garbage.toImmutable());
    }

    /** Equal for equal cases, in whatever order their files list the values. */
    public String identity() {
        return String.join(
                "\n",
                words(inputs.toSortedListBy(NamedValue::name)),
                layout,
                Long.toString(seed),
                words(garbage.toSortedListBy(NamedValue::name)));
    }

    /** The case as a user would type it. */
    public String words() {
        return words(inputs.newWithAll(garbage))
                + (layout.equals(Layout.USUAL.key()) ? "" : " 'layout=" + layout + "'")
                + (seed == 0 ? "" : " garbage=" + seed);
    }

    private static String words(ListIterable<NamedValue> values) {
        return values.collect(each -> each.name() + "=" + each.value()).makeString(" ");
    }
}
