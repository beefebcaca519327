package org.z80check.spec.result;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.spec.binding.Binding;

/**
 * The outcome of checking one routine.
 *
 * @param name what a project file calls it, or else the file's name
 * @param cases those that were run in full
 * @param costs absent if no case returned
 * @param coverage every instruction is unreached if only the solver ran, which {@code coverageMeasured} tells
 * @param grounds how it was proved, such as {@code by solver}, or why there is no proof; "" if it failed
 * @param restsOn what the verdict assumes, each as a phrase
 * @param notes whole sentences
 * @param warnings whole sentences, on what the user may think was checked and was not
 */
public record Result(
        String name,
        Binding binding,
        Verdict verdict,
        long seed,
        long cases,
        ImmutableList<Finding> findings,
        Optional<Costs> costs,
        Coverage coverage,
        boolean coverageMeasured,
        String grounds,
        ImmutableList<String> restsOn,
        ImmutableList<String> notes,
        ImmutableList<String> warnings) {

    /** Some of its findings. */
    public Result withFindings(ImmutableList<Finding> some) {
        return new Result(
                name,
                binding,
                verdict,
                seed,
                cases,
                some,
                costs,
                coverage,
                coverageMeasured,
                grounds,
                restsOn,
                notes,
                warnings);
    }

    public Result withWarnings(Iterable<String> more) {
        return new Result(
                name,
                binding,
                verdict,
                seed,
                cases,
                findings,
                costs,
                coverage,
                coverageMeasured,
                grounds,
                restsOn,
                notes,
                warnings.newWithAll(more));
    }
}
