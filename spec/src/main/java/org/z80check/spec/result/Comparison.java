package org.z80check.spec.result;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.spec.binding.Kind;

/** Variants of a routine, and how each after the first agrees with the first. */
public record Comparison(ImmutableList<Result> results, ImmutableList<Agreement> agreements) {
    /**
     * The verdict is {@code failed} if the two differ, and {@code unknown} if they could not be compared. {@code
     * evidence} is the check of this variant with the first as its model, if one was needed.
     */
    public record Agreement(String name, Verdict verdict, String grounds, Optional<Result> evidence) {
        public ImmutableList<Finding> differences() {
            return evidence.map(Result::findings)
                    .orElse(Lists.immutable.empty())
                    .select(finding -> finding.check().kind() == Kind.WRONG_RESULT);
        }
    }
}
