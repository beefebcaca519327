package org.z80check.workflow;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Coverage;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Tally;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.result.Remarks;
import org.z80check.spec.result.Result;
import org.z80check.workflow.steps.Course;
import org.z80check.workflow.steps.Standing;

/** Turns a finished search into its result. */
record Conclusion(String name, Binding binding, Sampler sampler, Tally tally, Standing standing) {
    Result result(long seed, Coverage coverage, ImmutableList<Finding> shrunk, Remarks lastRemarks) {
        ImmutableList<Finding> findings =
                shrunk.newWithAll(oversize(coverage).stream().toList());
        Verdict verdict = findings.isEmpty() ? standing.verdict() : Verdict.FAILED;
        Course course = standing.course();
        Remarks remarks = new Remarks(Lists.immutable.empty(), binding.program().warnings())
                .and(course.remarks())
                .and(lastRemarks)
                .and(ConstantNotes.contradictions(binding));
        if (verdict == Verdict.PASSED && tally.cases() == 0) {
            throw Location.of(name).error("no case was run, so nothing was checked");
        }
        if (verdict == Verdict.PASSED && course.cutShort()) {
            remarks = remarks.warning(
                    "The run had barely started when it was stopped, so some boundaries or layouts were not tried. Give it more --time.");
        }
        if ((verdict == Verdict.PASSED && course.ranEngine()) || verdict == Verdict.PROVED) {
            remarks = remarks.and(idleStubs(coverage)).and(UntriedInterrupts.of(binding, sampler, coverage));
        }
        if (verdict != Verdict.FAILED && !binding.contract().statesResult()) {
            remarks = remarks.noting("The contract states no result, so only side effects and limits were checked.");
        }
        long reached = course.ranEngine() || verdict == Verdict.PROVED ? tally.reached() : -1;
        return new Result(
                name,
                sampler.rig(),
                Optional.of(binding.contract()),
                verdict,
                seed,
                tally.cases(),
                findings,
                costs(),
                coverage,
                course.ranEngine(),
                findings.isEmpty() ? standing.proof().grounds() : "",
                standing.reused(),
                Assumptions.of(binding, reached, standing.proof().unreachableBoundaries()),
                remarks);
    }

    /** A stub's {@code expect} holds if there is no call, as when its name is misspelt. */
    private Remarks idleStubs(Coverage coverage) {
        Contract contract = binding.contract();
        ImmutableList<Environment.Stub> expecting =
                contract.environment().stubs().select(stub -> stub.expects().notEmpty());
        ImmutableList<Environment.Stub> idle = expecting.reject(
                stub -> coverage.stubs().contains(binding.usual().stubKey(stub.at())));
        if (idle.isEmpty()) {
            return Remarks.NONE;
        }
        String problem = name + " never calls "
                + idle.collect(stub -> stub.expects().getFirst().callee()).makeString(" or ");
        if (idle.size() == expecting.size()
                && contract.model().expectations().isEmpty()
                && !contract.limits().anyStated()
                && !contract.machinery().checksAnything()) {
            throw idle.getFirst()
                    .at()
                    .error(problem + ", so nothing was checked", "Check the stub's name, and the entry.");
        }
        return Remarks.NONE.warning(problem + ", so what the contract expects of such a call was not checked.");
    }

    private Optional<Costs> costs() {
        return standing.proof()
                .costsWithMean(tally)
                // The solver's few cases say nothing about a range.
                .or(() -> tally.costs().filter(unused -> standing.verdict() != Verdict.UNKNOWN));
    }

    /** Size is the one rule that no case decides, so any case will do as its witness. */
    private Optional<Finding> oversize(Coverage coverage) {
        int limit = binding.contract().limits().size().orElse(Integer.MAX_VALUE);
        if (coverage.bytes() <= limit) {
            return Optional.empty();
        }
        Harness usual = binding.problem().usual();
        Account account = new Account(
                "it takes " + coverage.bytes() + " bytes, and the limit is " + limit,
                new Culprit(usual.listing().line(usual.entry()), 0, ""),
                Discrepancies.NONE.with("size", limit, coverage.bytes()));
        return Optional.of(Finding.withoutReplay(
                binding.problem(), new RuleId(FindingKind.OVER_BUDGET, "size"), 0, sampler.anyCase(), account));
    }
}
