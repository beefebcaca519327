package org.z80check.spec.result;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Coverage;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Rig;
import org.z80check.spec.contract.Contract;

/**
 * The outcome of checking one routine.
 *
 * @param name what a project file calls it, or else the file's name
 * @param rig it has run the cases, and can run a finding again
 * @param contract absent if the problem was posed in another way
 * @param cases those that were run in full
 * @param costs absent if no case returned
 * @param coverage every instruction is unreached if only the solver ran, which {@code coverageMeasured} tells
 * @param grounds how it was proved, such as {@code by solver}, or why there is no proof; "" if it failed
 * @param reused whether the proof, and the cases that went with it, are from an earlier run
 * @param restsOn what the verdict assumes, each as a phrase
 */
public record Result(
        String name,
        Rig rig,
        Optional<Contract> contract,
        Verdict verdict,
        long seed,
        long cases,
        ImmutableList<Finding> findings,
        Optional<Costs> costs,
        Coverage coverage,
        boolean coverageMeasured,
        String grounds,
        boolean reused,
        ImmutableList<String> restsOn,
        Remarks remarks) {

    public Problem problem() {
        return rig.problem();
    }

    /** Some of its findings. */
    public Result withFindings(ImmutableList<Finding> some) {
        return with(some, remarks);
    }

    public Result withRemarks(Remarks others) {
        return with(findings, others);
    }

    private Result with(ImmutableList<Finding> some, Remarks others) {
        return new Result(
                name,
                rig,
                contract,
                verdict,
                seed,
                cases,
                some,
                costs,
                coverage,
                coverageMeasured,
                grounds,
                reused,
                restsOn,
                others);
    }
}
