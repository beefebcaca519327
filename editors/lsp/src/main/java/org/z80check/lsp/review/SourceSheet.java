package org.z80check.lsp.review;

import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.Strings;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.HazardKind;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.analysis.survey.Surveyor;
import org.z80check.base.Location;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.SourceFile;
import org.z80check.emulator.program.SourceLine;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.lsp.text.Buffer;
import org.z80check.reports.words.BuildWords;

/**
 * An open assembly file, as part of a program.
 *
 * @param name the file's in the program's locations
 * @param entries for its labels and what they call, by position
 * @param routines the labels that are more than a place to jump to within a routine. Until the survey, they are those of the last
 */
public record SourceSheet(
        Source source,
        Build build,
        String name,
        ImmutableList<CodeLabel> labels,
        ImmutableIntObjectMap<SurveyEntry> entries,
        ImmutableSet<String> routines,
        Depth depth) {

    /** Below this many instructions for each line that was set aside, a file is likely for another CPU. */
    private static final int FEWEST_PER_FAULT = 4;

    /** A global label of code, on a line that is counted from 0. */
    public record CodeLabel(String name, int position, int line) {}

    /** How much of the program has been surveyed. */
    public enum Depth {
        NONE,
        /** What its labels lead to. Most hazards need the callers too. */
        CALLEES,
        WHOLE
    }

    /** Nothing, if the program has other text for the file than the editor, or was not understood. */
    static Optional<SourceSheet> of(Source source, Build build, Buffer buffer, ImmutableSet<String> lastRoutines) {
        boolean isUnderstood = source.project().isPresent()
                || build.image().lines().size()
                        > FEWEST_PER_FAULT * source.program().setAside().size();
        return source.textOf(buffer)
                .filter(text -> isUnderstood && text.lines().equals(buffer.lines()))
                .map(text -> new SourceSheet(
                        source,
                        build,
                        text.name(),
                        labels(build, text),
                        IntObjectMaps.immutable.empty(),
                        lastRoutines,
                        Depth.NONE));
    }

    /** A stopped survey is not to be used. */
    SourceSheet surveyed(Atlas atlas, Depth reached, Effort effort) {
        MutableIntSet all = positions().toSet();
        positions().each(position -> all.addAll(atlas.body(position).callees().select(atlas::has)));
        all.addAll(atlas.entries().select(entry -> isHere(build.line(entry))));
        IntList shown = all.toSortedList();
        MutableIntObjectMap<SurveyEntry> found = IntObjectMaps.mutable.empty();
        Surveyor.entries(atlas, shown, effort).forEachWithIndex((entry, i) -> found.put(shown.get(i), entry));
        ImmutableList<CodeLabel> whole = labels.select(label -> atlas.isCalled(label.position())
                || atlas.isHandler(label.position())
                || atlas.isComputedTarget(label.position())
                || !isOnlyReachedFromHere(
                        atlas.callersOf(label.position()).reject(caller -> caller == label.position())));
        return new SourceSheet(
                source,
                build,
                name,
                labels,
                found.toImmutable(),
                whole.collect(CodeLabel::name).toImmutableSet(),
                reached);
    }

    SourceSheet givenUp() {
        return new SourceSheet(
                source, build, name, labels, IntObjectMaps.immutable.empty(), Sets.immutable.empty(), Depth.WHOLE);
    }

    IntList positions() {
        return labels.collectInt(CodeLabel::position);
    }

    public ImmutableList<SourceLine> instructions() {
        return build.image().lines().select(line -> line.location().file().equals(name));
    }

    public Optional<SurveyEntry> entry(int position) {
        return Optional.ofNullable(entries.get(position));
    }

    /** An image may be older than its source. */
    public boolean isOfImage() {
        return !source.program().isSource();
    }

    ImmutableList<Mark> hazards() {
        boolean areSure =
                source.project().isPresent() || source.program().setAside().isEmpty();
        return entries.select(entry -> areSure && isHere(entry.line()))
                .toSortedListBy(SurveyEntry::name)
                .flatCollect(entry -> entry.hazards()
                        .select(hazard -> depth == Depth.WHOLE || hazard.kind() == HazardKind.STALE_HEADER)
                        .collect(hazard -> new Mark(
                                hazard.line()
                                        .location()
                                        .orElse(entry.line().location().orElseThrow()),
                                DiagnosticSeverity.Warning,
                                hazard.kind().label(),
                                entry.name() + ": " + hazard.kind().label() + ": " + hazard.summary() + "; with "
                                        + BuildWords.input(hazard.input()))))
                .toImmutable();
    }

    /** A routine that starts with a macro has its first line elsewhere. */
    private boolean isHere(ListingLine first) {
        return first.location()
                .filter(at ->
                        at.file().equals(name) || positions().contains(build.position(first.bank(), first.address())))
                .isPresent();
    }

    private boolean isOnlyReachedFromHere(IntList callers) {
        return callers.notEmpty() && callers.allSatisfy(positions()::contains);
    }

    private static ImmutableList<CodeLabel> labels(Build build, SourceFile text) {
        return Lists.immutable.fromStream(build.labels().positions().stream()
                .flatMap(position ->
                        build
                                .labels()
                                .globalAt(position)
                                .flatMap(name -> label(build, text, name, position))
                                .stream()));
    }

    /** Debug files give only the lines of instructions. A label that a macro makes up has no line of its own. */
    private static Optional<CodeLabel> label(Build build, SourceFile text, String name, int position) {
        Location defined = build.program().definitions().get(name);
        String written = name.substring(name.lastIndexOf('.') + 1);
        if (defined != null
                && !(defined.file().equals(text.name())
                        && defined.line() <= text.lines().size()
                        && Strings.CI.contains(text.lines().get(defined.line() - 1), written))) {
            return Optional.empty();
        }
        return build.line(position)
                .location()
                .filter(unused ->
                        build.decode(position).isPresent() && build.contentAt(position) != Segment.Content.DATA)
                .map(first -> Objects.requireNonNullElse(defined, first))
                .filter(at -> at.file().equals(text.name()))
                .map(at -> new CodeLabel(name, position, at.line() - 1));
    }
}
