package org.z80check.lsp.action;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.lsp4j.MessageType;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.Companions;
import org.z80check.lsp.review.Appraisal;
import org.z80check.lsp.review.Crashes;
import org.z80check.lsp.review.Overview;
import org.z80check.lsp.review.Pledged;
import org.z80check.lsp.review.ProjectFinder;
import org.z80check.lsp.review.Reviewer;
import org.z80check.lsp.review.Source;
import org.z80check.lsp.review.SourceSheet;
import org.z80check.lsp.text.Buffer;
import org.z80check.optimizer.search.Goal;
import org.z80check.reports.Style;
import org.z80check.reports.TraceReport;
import org.z80check.reports.html.HtmlReport;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.TracedCase;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.Project;
import org.z80check.workflow.starter.Starter;

/** Runs the commands of code actions. Traces and reports go in a {@code scratch} folder. */
public record Errands(Reviewer reviewer, Messenger messenger, Path scratch) {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** It tells the user of whatever goes wrong. */
    public void run(Errand errand, String owner, String subject) {
        Crashes.failureOf(Location.of(errand.id()), () -> {
                    switch (errand) {
                        case WRITE_CONTRACT ->
                            atLabel(
                                    owner,
                                    subject,
                                    (basis, buffer, sheet, label) ->
                                            writeContract(basis, sheet.source(), label.name()));
                        case OPTIMIZE_SPEED, OPTIMIZE_SIZE ->
                            atLabel(
                                    owner,
                                    subject,
                                    (basis, buffer, sheet, label) -> new Improvement(
                                                    basis, buffer, sheet, label, messenger)
                                            .run(errand == Errand.OPTIMIZE_SPEED ? Goal.SPEED : Goal.SIZE));
                        case OPEN_TRACE -> atFinding(owner, subject, result -> open(trace(result), "trace.txt", false));
                        case OPEN_PICTURE ->
                            atFinding(
                                    owner,
                                    subject,
                                    result -> open(
                                            HtmlReport.render(Lists.immutable.of(result), Lists.immutable.empty()),
                                            "finding.html",
                                            true));
                    }
                })
                .ifPresent(problem -> messenger.tell(MessageType.Error, problem.sentence()));
    }

    private interface LabelErrand {
        void run(Reviewer.Basis basis, Buffer buffer, SourceSheet sheet, SourceSheet.CodeLabel label);
    }

    private void atLabel(String uri, String name, LabelErrand errand) {
        Reviewer.Basis basis = reviewer.await(overview -> overview.stage() != Overview.Stage.READ, PATIENCE);
        Supplier<InputException> gone = () -> Location.of(name).error("this label is no longer there");
        Buffer buffer = basis.overview().buffers().at(uri).orElseThrow(gone);
        SourceSheet sheet = basis.overview().sheet(buffer.path()).orElseThrow(gone);
        errand.run(
                basis,
                buffer,
                sheet,
                sheet.labels()
                        .detectOptional(label -> label.name().equals(name))
                        .orElseThrow(gone));
    }

    /** The errand gets a result that has that finding first. */
    private void atFinding(String routine, String finding, Consumer<Result> errand) {
        Function<Overview, ImmutableList<Pledged>> meant = overview ->
                overview.routines().select(each -> each.listed().key().equals(routine));
        meant.apply(reviewer.await(overview -> meant.apply(overview).noneSatisfy(Pledged::isPending), PATIENCE)
                        .overview())
                .getFirstOptional()
                .flatMap(Pledged::appraisal)
                .flatMap(Appraisal::failure)
                .filter(result -> result.findings().collect(Offers::key).contains(finding))
                .map(result -> result.withFindings(result.findings()
                        .toSortedListBy(each -> !Offers.key(each).equals(finding))
                        .toImmutable()))
                .ifPresentOrElse(errand, () -> messenger.tell(MessageType.Info, "That finding is no longer there."));
    }

    /** A file that is in no project gets a project in the workspace's folder, or else in its own. */
    private void writeContract(Reviewer.Basis basis, Source source, String label) {
        ProjectFinder projects = reviewer.projects();
        Path file = source.job().file();
        Path project = source.project()
                .or(() -> projects.nearest(file).filter(projects::isInWorkspace))
                .orElseGet(() -> projects.buffers()
                        .folders()
                        .detectOptional(file::startsWith)
                        .orElse(file.resolveSibling(""))
                        .resolve(Project.FILE_NAME));
        if (projects.buffers().at(project).filter(open -> !open.isSaved()).isPresent()) {
            throw Location.of(project).error("it has changes that are not saved", "Save it, and try again.");
        }
        Job job = source.jobAt(label);
        Companions shared = Files.exists(project) ? projects.read(project).shared() : Companions.NONE;
        Starter.Started started = Starter.write(
                basis.overview()
                        .buffers()
                        .edited(job.with(job.reading().companions().without(shared))),
                project.resolveSibling(""),
                basis.untilEdit());
        reviewer.restart(Sets.immutable.of(started.project(), started.contract()));
        messenger.show(started.contract(), false);
    }

    private static String trace(Result result) {
        return new TraceReport(new Style(false), false)
                .render(new TracedCase(
                        result.name(),
                        result.rig(),
                        result.contract(),
                        result.findings().getFirst().witness(),
                        result.findings().take(1)));
    }

    /** Each gets a folder of its own, since an editor may not read a file again. */
    private void open(String text, String name, boolean external) {
        messenger.show(
                Uncheck.get(() ->
                        Files.writeString(Files.createTempDirectory(scratch, "").resolve(name), text)),
                external);
    }
}
