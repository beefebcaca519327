package org.z80check.spec.run;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.spec.binding.Boundaries;
import org.z80check.spec.binding.Check;
import org.z80check.spec.binding.Kind;

/** For each check, a case for each smallest set of boundaries that it has been broken on. The first such case stays. */
public final class Failures {
    /** A routine that runs wild can break a rule at each of its instructions. */
    private static final int MOST_CHECKS = 64;

    private final Map<Check, MutableList<Failure>> byCheck = new LinkedHashMap<>();

    /** A case that breaks a check. */
    public record Failure(Check check, long boundaries, Case witness) {}

    /** Whether no known failure of the check lies on a subset of these boundaries. */
    public boolean isNew(Check check, long boundaries) {
        MutableList<Failure> known = byCheck.get(check);
        if (known == null) {
            return byCheck.size() < MOST_CHECKS || check.kind() == Kind.BAD_RETURN;
        }
        for (int i = 0; i < known.size(); i++) {
            if (Boundaries.isSubset(known.get(i).boundaries(), boundaries)) {
                return false;
            }
        }
        return true;
    }

    public void add(Failure failure) {
        if (isNew(failure.check(), failure.boundaries())) {
            MutableList<Failure> known = byCheck.computeIfAbsent(failure.check(), unused -> Lists.mutable.empty());
            known.removeIf(other -> Boundaries.isSubset(failure.boundaries(), other.boundaries()));
            known.add(failure);
        }
    }

    public ImmutableList<Failure> all() {
        return Lists.immutable.withAll(byCheck.values()).flatCollect(failures -> failures);
    }

    public ImmutableList<Failure> of(Check check) {
        return byCheck.getOrDefault(check, Lists.mutable.empty()).toImmutable();
    }

    public boolean isEmpty() {
        return byCheck.isEmpty();
    }
}
