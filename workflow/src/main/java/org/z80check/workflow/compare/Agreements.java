package org.z80check.workflow.compare;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.spec.compare.Differences;
import org.z80check.spec.compare.Pairing;
import org.z80check.spec.compare.Relocation;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;
import org.z80check.workflow.Assumptions;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;

/** Decides whether a variant agrees with the reference. */
final class Agreements {
    private Agreements() {}

    static Comparison.Agreement unlike(Job variant) {
        String why = "their contracts have other inputs or results";
        return new Comparison.Agreement(
                variant.name(),
                Verdict.UNKNOWN,
                why,
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Optional.empty());
    }

    static Comparison.Agreement byModel(Job variant, Pairing pairing) {
        String how = "both are proved against one model";
        return new Comparison.Agreement(
                variant.name(), Verdict.PROVED, how, pairing.compared(), restsOn(pairing), Optional.empty());
    }

    /** The cases of this check are not stored, since they mean nothing without the reference. */
    static Comparison.Agreement byRunning(Job variant, Pairing pairing, Settings settings) {
        Result evidence = Workflows.check(variant, pairing.binding(), settings.withoutCorpus());
        return pairing.withPointersIn(evidence.findings())
                .map(relocated -> byRunning(variant, relocated, settings))
                .orElseGet(() -> judge(pairing, evidence));
    }

    private static Comparison.Agreement judge(Pairing pairing, Result evidence) {
        ImmutableList<Finding> differences = Differences.of(pairing, evidence.findings());
        Verdict verdict = evidence.verdict();
        String grounds = evidence.grounds();
        if (verdict == Verdict.FAILED && differences.isEmpty()) {
            verdict = Verdict.UNKNOWN;
            grounds = "both break their contract in the same way, which may hide a difference";
        } else if (verdict != Verdict.FAILED
                && pairing.pointers(Relocation.Target.LABEL).notEmpty()) {
            verdict = Verdict.UNKNOWN;
            grounds = pairing.pointers(Relocation.Target.LABEL).makeString(", ")
                    + " differs as a number, but seems to point at one label in both. To have what lies there compared, declare it as a `table`";
        } else if (verdict == Verdict.PROVED && pairing.comparesEffects()) {
            verdict = Verdict.PASSED;
            grounds = "their results are proved to agree, but their use of ports and stubs is compared by a checksum";
        }
        Optional<Result> shown = Optional.of(evidence.withFindings(differences));
        return new Comparison.Agreement(evidence.name(), verdict, grounds, pairing.compared(), restsOn(pairing), shown);
    }

    private static ImmutableList<String> restsOn(Pairing pairing) {
        return Assumptions.of(pairing.binding())
                .newWithAll(Assumptions.of(pairing.reference()))
                .newWithAll(pairing.pointers(Relocation.Target.VARIABLE)
                        .collect(name ->
                                name + " being a pointer into a variable, which the two have at different addresses"))
                .distinct();
    }
}
