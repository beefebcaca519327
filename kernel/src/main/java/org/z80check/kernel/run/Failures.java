package org.z80check.kernel.run;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.RuleId;

/** For each rule, a case for each smallest set of boundaries that it has been broken on. The first such case stays. */
public final class Failures {
    /** A routine that runs wild can break a rule at each of its instructions. */
    private static final int MOST_STRAYS = 64;

    private final Map<RuleId, MutableList<Failure>> byRule = new LinkedHashMap<>();
    private int strays;

    /** A case that breaks a rule. */
    public record Failure(RuleId rule, long boundaries, Case witness) {}

    /** Whether no known failure of the rule lies on a subset of these boundaries. */
    public boolean isNew(RuleId rule, long boundaries) {
        MutableList<Failure> known = byRule.get(rule);
        if (known == null) {
            return strays < MOST_STRAYS || !rule.kind().isStray();
        }
        for (int i = 0; i < known.size(); i++) {
            if (Boundaries.isSubset(known.get(i).boundaries(), boundaries)) {
                return false;
            }
        }
        return true;
    }

    /** Says whether it was new. */
    public boolean add(Failure failure) {
        if (!isNew(failure.rule(), failure.boundaries())) {
            return false;
        }
        MutableList<Failure> known = byRule.computeIfAbsent(failure.rule(), unused -> Lists.mutable.empty());
        strays += known.isEmpty() && failure.rule().kind().isStray() ? 1 : 0;
        known.removeIf(other -> Boundaries.isSubset(failure.boundaries(), other.boundaries()));
        return known.add(failure);
    }

    public ImmutableList<Failure> all() {
        return Lists.immutable.withAll(byRule.values()).flatCollect(failures -> failures);
    }

    public ImmutableList<Failure> of(RuleId rule) {
        return byRule.getOrDefault(rule, Lists.mutable.empty()).toImmutable();
    }

    public boolean isEmpty() {
        return byRule.isEmpty();
    }
}
