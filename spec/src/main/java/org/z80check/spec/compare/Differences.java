package org.z80check.spec.compare;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;

/** Picks the findings of a {@link Pairing} that tell the two routines apart, and words them as differences. */
public final class Differences {
    private Differences() {}

    public static ImmutableList<Finding> of(Pairing pairing, ImmutableList<Finding> findings) {
        Runner runner = new Rig(pairing.binding().problem()).runner();
        return findings.flatCollect(
                finding -> difference(pairing, runner, finding).stream().toList());
    }

    private static Optional<Finding> difference(Pairing pairing, Runner runner, Finding finding) {
        RuleId rule = finding.rule();
        boolean aboutConduct =
                rule.kind() != FindingKind.WRONG_RESULT || rule.subject().equals(Pairing.CONDUCT);
        if (rule.subject().equals(Pairing.EFFECTS) && !aboutConduct) {
            return Optional.of(finding.withSummary("it uses ports or stubs otherwise than " + pairing.referenceName()
                    + ": other ones, other values or another order"));
        } else if (!aboutConduct) {
            return Optional.of(
                    !pairing.isUpdatedInPlace(rule.subject())
                            ? finding
                            : finding.withHints(Lists.immutable.of("If no caller reads " + rule.subject()
                                    + " afterwards, declare `scratch` in the same place.")));
        }
        ImmutableList<RuleId> variants =
                runner.run(finding.witness()).orElseThrow().broken();
        Runner reference = pairing.counterpart().runner();
        ImmutableList<RuleId> references =
                runner.slots()[pairing.counterpart().misbehaves().slot()] == 0
                        ? Lists.immutable.empty()
                        : reference.broken();
        if (rule.kind() != FindingKind.WRONG_RESULT) {
            return references.anySatisfy(other -> isSameFault(rule, other))
                    ? Optional.empty()
                    : Optional.of(finding.withSummary(
                            finding.summary() + "; " + pairing.referenceName() + " has no such fault"));
        }
        return references
                .detectOptional(own -> variants.noneSatisfy(other -> isSameFault(own, other)))
                .map(own -> {
                    Finding fault = new Diagnosis(reference, reference.capture(0), own).finding();
                    return finding.withSummary("only " + pairing.referenceName() + " breaks its contract, at "
                            + fault.culprit().line().cite() + ": " + fault.summary());
                });
    }

    /** The subject of a stray access is its instruction, which no two routines share. */
    private static boolean isSameFault(RuleId one, RuleId other) {
        return one.kind().isStray() ? one.kind() == other.kind() : one.equals(other);
    }
}
