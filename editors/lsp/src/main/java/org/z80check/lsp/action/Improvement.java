package org.z80check.lsp.action;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.z80check.lsp.review.Pledged;
import org.z80check.lsp.review.Reviewer;
import org.z80check.lsp.review.Source;
import org.z80check.lsp.review.SourceSheet;
import org.z80check.lsp.text.Buffer;
import org.z80check.optimizer.result.Offer;
import org.z80check.optimizer.result.Optimization;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.text.Rendition;
import org.z80check.reports.OptimizationReport;
import org.z80check.reports.words.Words;
import org.z80check.workflow.Optimizing;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;

/** Searches for a better variant of the routine at a label, and has the editor put it in. */
record Improvement(
        Reviewer.Basis basis, Buffer buffer, SourceSheet sheet, SourceSheet.CodeLabel label, Messenger messenger) {

    void run(Goal goal) {
        messenger.tell(
                MessageType.Info,
                "Optimising " + label.name() + " for " + goal.label() + ". An edit stops the search.");
        Optimization result = search(goal);
        Optional<Offer> offer = result.chosen();
        if (basis.untilEdit().isDue()) {
            messenger.tell(
                    MessageType.Warning,
                    label.name() + " was left as it is, since the text changed during the search.");
        } else if (offer.isEmpty()) {
            messenger.tell(MessageType.Info, label.name() + " was left as it is: " + result.reason() + ".");
        } else if (offer.get().text() instanceof Rendition.Edit edit
                && buffer.isNamed(edit.file().name())
                && edit.file().lines().equals(buffer.lines())
                && messenger.apply("Optimise " + label.name(), buffer, textEdit(edit))) {
            messenger.tell(MessageType.Info, account(result, offer.get()));
        } else {
            messenger.tell(
                    MessageType.Warning,
                    "A variant of " + label.name()
                            + " was proved, but the editor did not take it. `z80check optimize` prints it.");
        }
    }

    /** Where not all callers are known, or several contracts apply, a variant must keep every register. */
    private Optimization search(Goal goal) {
        ImmutableList<Pledged> contracts = basis.overview().pledged(sheet, label.position());
        Source source = sheet.source();
        Job job = contracts.size() == 1 ? contracts.getOnly().listed().job() : source.jobAt(label.name());
        boolean isShared =
                basis.overview().sources().count(other -> other.textOf(buffer).isPresent()) > 1;
        boolean strict = contracts.size() > 1
                || (contracts.isEmpty() && (source.project().isEmpty() || isShared));
        Settings settings = Settings.defaults().until(basis.untilEdit());
        return new Optimizing(
                        basis.overview().buffers().edited(job),
                        contracts.size() == 1,
                        goal,
                        false,
                        strict,
                        settings,
                        settings.startClock(),
                        best -> {})
                .run(program -> {})
                .optimization();
    }

    /** It ends within the last line, which may have no line end. */
    private TextEdit textEdit(Rendition.Edit edit) {
        return new TextEdit(
                new Range(
                        new Position(edit.from(), 0),
                        new Position(edit.to() - 1, buffer.line(edit.to() - 1).length())),
                edit.replacement().makeString("\n"));
    }

    private String account(Optimization result, Offer offer) {
        ImmutableList<String> restsOn =
                result.restsOn().newWithAll(offer.restsOn()).distinct();
        return Words.join(
                " ",
                label.name() + " now takes " + OptimizationReport.summary(offer.expense()) + ", where it took "
                        + OptimizationReport.summary(result.before().orElseThrow()) + ".",
                "It is proved "
                        + result.contract()
                                .map(name -> "to keep contract " + name)
                                .orElse("equivalent") + ".",
                offer.droppedNames().isEmpty()
                        ? ""
                        : "It no longer names " + offer.droppedNames().makeString(", ")
                                + ", so a change there will not reach it.",
                restsOn.isEmpty() ? "" : "The proof rests on: " + restsOn.makeString("; ") + ".");
    }
}
