package org.z80check.api.internal;

import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.api.Fault;
import org.z80check.api.Report;
import org.z80check.reports.JsonReport;
import org.z80check.reports.Style;
import org.z80check.reports.TerminalReport;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Result;

/** A result, as users' code sees it. */
record ResultReport(Binding binding, Result result, ImmutableList<String> selection) implements Report {

    @Override
    public Report.Verdict verdict() {
        return Report.Verdict.valueOf(result.verdict().name());
    }

    @Override
    public long cases() {
        return result.cases();
    }

    @Override
    public List<Fault> faults() {
        return List.copyOf(result.findings()
                .collect(finding -> FindingFault.of(binding, finding))
                .castToList());
    }

    @Override
    public String toJson() {
        return JsonReport.render(Lists.immutable.of(result));
    }

    /** The command cannot trace a case against a Java model. */
    @Override
    public String toString() {
        TerminalReport report = new TerminalReport(new Style(false));
        return result.problem().model().isPresent()
                ? report.render(result, Optional.empty())
                : report.render(result, selection);
    }
}
