package org.z80check.spec.result;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Rig;
import org.z80check.spec.contract.Contract;

/** One case that the problem admits, and a finding for each rule that it breaks. */
public record TracedCase(
        String name, Rig rig, Optional<Contract> contract, Case given, ImmutableList<Finding> findings) {
    public Verdict verdict() {
        return findings.isEmpty() ? Verdict.PASSED : Verdict.FAILED;
    }
}
