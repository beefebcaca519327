package org.z80check.lsp.assembly;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.Strings;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.analysis.survey.Surveyor;
import org.z80check.base.Location;
import org.z80check.base.Printable;
import org.z80check.emulator.program.Program;
import org.z80check.lsp.review.Appraisal;
import org.z80check.lsp.review.Overview;
import org.z80check.lsp.review.Pledged;
import org.z80check.lsp.review.SourceSheet;
import org.z80check.lsp.text.Buffer;
import org.z80check.lsp.text.Caret;
import org.z80check.reports.words.BuildWords;
import org.z80check.reports.words.Words;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.Project;

/** What is known of the routine at a position: its verdicts, and its entry in the survey. */
public record LabelNotes(
        SourceSheet sheet, int position, ImmutableList<Pledged> contracts, Optional<SurveyEntry> entry) {
    private static final int LIST_WIDTH = 28;
    private static final int MOST_CAVEATS = 5;

    public static LabelNotes of(Overview overview, SourceSheet sheet, int position) {
        return new LabelNotes(sheet, position, overview.pledged(sheet, position), sheet.entry(position));
    }

    public static List<CodeLens> lenses(Overview overview, SourceSheet sheet, Buffer buffer) {
        return sheet.labels()
                .toList()
                .flatCollect(label -> Optional.of(of(overview, sheet, label.position()))
                        .filter(notes ->
                                notes.contracts.notEmpty() || sheet.routines().contains(label.name()))
                        .map(notes -> new CodeLens(
                                buffer.range(new Location(sheet.name(), label.line() + 1, 0)),
                                new Command(notes.summary(), ""),
                                null))
                        .stream()
                        .toList());
    }

    /** On a label, or where a routine is named. */
    public static Optional<String> hover(Overview overview, SourceSheet sheet, Caret caret) {
        Stream<Integer> defined = sheet.labels().stream()
                .filter(label -> label.line() == caret.line() && caret.before().isBlank())
                .map(SourceSheet.CodeLabel::position);
        return Stream.concat(defined, addressesOn(sheet, caret.line()))
                .filter(position ->
                        sheet.build().labels().namesAt(position).anySatisfy(name -> isMeant(name, caret.name())))
                .map(position -> of(overview, sheet, position))
                .filter(notes -> notes.contracts.notEmpty() || notes.entry.isPresent())
                .findFirst()
                .map(LabelNotes::account);
    }

    /** A name may be local to a module or a source, so only the assembled bytes tell which routine a line means. */
    private static Stream<Integer> addressesOn(SourceSheet sheet, int line) {
        Build build = sheet.build();
        return sheet.instructions().select(each -> each.location().line() == line + 1).stream()
                .flatMap(each -> build.decode(build.position(each.bank(), each.address())).stream())
                .flatMap(code ->
                        code.targets().newWith(code.operand()).primitiveStream().boxed())
                .flatMap(address -> build.candidates(address).primitiveStream().boxed());
    }

    private static boolean isMeant(String name, String written) {
        return !written.isEmpty() && Strings.CI.endsWith("." + name, written.startsWith(".") ? written : "." + written);
    }

    private String summary() {
        String verdicts = contracts.isEmpty()
                ? "no contract"
                : contracts
                        .collect(each -> each.word()
                                + (each.appraisal()
                                                .filter(done -> !done.statesResult())
                                                .isPresent()
                                        ? " (no result stated)"
                                        : "")
                                + qualifier(each))
                        .makeString(", ");
        // A contract may rule inputs out, so its own exact figure says more.
        Optional<String> promised = contracts.size() == 1
                ? contracts.getOnly().appraisal().map(Appraisal::cycles).filter(text -> !text.isEmpty())
                : Optional.empty();
        Optional<String> exact = promised.filter(
                unused -> contracts.getOnly().appraisal().orElseThrow().isExact());
        String cycles =
                exact.or(() -> entry.map(LabelNotes::cycles)).or(() -> promised).orElse("");
        String traits = entry.map(known -> Words.join(
                        " · ",
                        "reads " + BuildWords.brief(known.reads(), LIST_WIDTH),
                        "changes " + BuildWords.brief(known.changes(), LIST_WIDTH),
                        "stack " + BuildWords.stack(known),
                        known.complete() ? "" : "incomplete"))
                .orElse(sheet.depth() == SourceSheet.Depth.NONE ? "surveying" : "");
        return Printable.of((sheet.isOfImage() ? "as last built: " : "") + Words.join(" · ", verdicts, cycles, traits));
    }

    /** A routine that is assembled otherwise than the sheet may have other code under the same label. */
    private String qualifier(Pledged routine) {
        Job job = routine.listed().job();
        Job shown = sheet.source().job();
        ImmutableList<String> defines = job.reading().companions().defines();
        boolean isAlike = job.file().equals(shown.file())
                && job.reading().companions().equals(shown.reading().companions())
                && routine.program().stream()
                        .allMatch(program -> program.cpu() == sheet.build().cpu());
        return isAlike && contracts.size() == 1
                ? ""
                : " (" + Words.join(", with ", job.name(), isAlike ? "" : defines.makeString(" ")) + ")";
    }

    private static String cycles(SurveyEntry entry) {
        String text = BuildWords.cycles(entry.cycles());
        return entry.cycles()
                .map(range -> text + " T-states" + (range.exact() ? " (exact)" : ""))
                .orElse(entry.complete() ? text : "T-states not known");
    }

    private String account() {
        Program program = sheet.source().program();
        String how = sheet.isOfImage()
                ? ", as last built into " + FilenameUtils.getName(program.name())
                : sheet.source().project().isEmpty()
                        ? ", read by itself, since no " + Project.FILE_NAME + " lists this file"
                        : "";
        MutableList<ListIterable<String>> parts = Lists.mutable.empty();
        parts.add(Lists.immutable.of(sheet.build().name(position) + " ("
                + program.cpu().label() + how + ")" + (contracts.isEmpty() ? ": no contract" : "")));
        contracts.each(each -> parts.add(each.appraisal()
                .map(Appraisal::account)
                .orElse(Lists.immutable.of(each.listed().job().name() + ": " + each.word()))));
        entry.ifPresent(known -> parts.add(surveyed(known)));
        return parts.collect(lines -> lines.collect(Printable::of).makeString("\n"))
                .makeString("\n\n");
    }

    private ListIterable<String> surveyed(SurveyEntry known) {
        MutableList<String> lines = Lists.mutable
                .of(contracts.isEmpty() ? "" : "With any input:")
                .withAll(BuildWords.traits(sheet.source().program(), known))
                .with(BuildWords.legend(Lists.immutable.of(known.cycles())));
        BiConsumer<String, ImmutableList<String>> list = (title, points) -> {
            lines.add(points.isEmpty() ? "" : title + ":");
            points.take(MOST_CAVEATS).each(point -> lines.add("- " + point));
            lines.add(points.size() > MOST_CAVEATS ? "- and " + (points.size() - MOST_CAVEATS) + " more" : "");
        };
        list.accept(BuildWords.GAPS, known.gaps().collect(BuildWords::caveat));
        list.accept("The survey rests on", Surveyor.restsOn(sheet.build()));
        return lines.reject(String::isEmpty);
    }
}
