package org.z80check.spec.result;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;

/** Variants of a routine, and how each after the first agrees with the first. */
public record Comparison(ImmutableList<Result> results, ImmutableList<Agreement> agreements) {
    /**
     * The verdict is {@code failed} if the two differ, and {@code unknown} if neither that nor agreement was shown.
     *
     * @param compared the variables whose values on return were compared
     * @param evidence the check of this variant with the first as its model, if one was needed; its findings are the
     *     differences
     */
    public record Agreement(
            String name,
            Verdict verdict,
            String grounds,
            ImmutableList<String> compared,
            ImmutableList<String> restsOn,
            Optional<Result> evidence) {
        public ImmutableList<Finding> differences() {
            return evidence.map(Result::findings).orElse(Lists.immutable.empty());
        }
    }

    /** For reports that have no place for agreements: a variant with no fault of its own shows its differences. */
    public ImmutableList<Result> resultsOrDifferences() {
        return results.collectWithIndex((result, i) -> i > 0
                        && result.findings().isEmpty()
                        && agreements.get(i - 1).differences().notEmpty()
                ? agreements.get(i - 1).evidence().orElseThrow()
                : result);
    }

    /** Variants whose contracts are unlike are only listed, so long as some other is compared. */
    public Verdict verdict() {
        ImmutableList<Verdict> verdicts = results.collect(Result::verdict)
                .newWithAll(
                        agreements.select(each -> each.compared().notEmpty()).collect(Agreement::verdict));
        return Verdict.worst(
                agreements.notEmpty() && verdicts.size() == results.size()
                        ? verdicts.newWith(Verdict.UNKNOWN)
                        : verdicts);
    }
}
