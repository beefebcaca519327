package org.z80check.kernel.problem;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Trip;

/** A rule that is broken {@code when} a condition holds. In a case that has run, the condition is 1. */
public record Breach(Rule rule, RuleId id, Optional<Trip> trip, Expr when) {
    /** When each is to be reported, refusals first. A case that breaks a rule that stands alone breaks no other. */
    public static Map<RuleId, Expr> reported(ListIterable<Breach> breaches) {
        Map<RuleId, Expr> reported = merged(breaches.select(each -> each.rule().standsAlone())
                .toSortedListBy(each -> !(each.rule() instanceof Rule.Refusing)));
        Expr ordinary = Expr.any(List.copyOf(reported.values())).not();
        merged(breaches).forEach((id, when) -> reported.putIfAbsent(id, when.and(ordinary)));
        return reported;
    }

    private static Map<RuleId, Expr> merged(ListIterable<Breach> breaches) {
        Map<RuleId, MutableList<Expr>> conditions = new LinkedHashMap<>();
        breaches.each(each -> conditions
                .computeIfAbsent(each.id(), unused -> Lists.mutable.empty())
                .add(each.when()));
        Map<RuleId, Expr> merged = new LinkedHashMap<>();
        conditions.forEach((id, all) -> merged.put(id, Expr.any(all.distinct())));
        return merged;
    }

    public Breach given(Expr other) {
        return new Breach(rule, id, trip, other);
    }
}
