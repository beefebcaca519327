package org.z80check.api.internal;

import java.util.List;
import org.z80check.api.Fault;
import org.z80check.api.Inputs;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.result.Finding;
import org.z80check.spec.binding.Binding;

/** A finding, as users' code sees it. */
record FindingFault(String kind, List<String> boundaries, Inputs inputs, String message) implements Fault {

    static Fault of(Binding binding, Finding finding) {
        Culprit culprit = finding.culprit();
        return new FindingFault(
                finding.rule().kind().label(),
                List.copyOf(finding.boundaries().castToList()),
                NamedInputs.of(binding, finding.witness()),
                (finding.summary() + "\n  " + culprit.line().cite() + "   "
                                + culprit.line().text() + "   " + culprit.remark())
                        .strip());
    }

    @Override
    public String toString() {
        return kind + (boundaries.isEmpty() ? "" : " on " + String.join(" and ", boundaries)) + ": " + message;
    }
}
