package org.z80check.lsp.review;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.z80check.base.Location;
import org.z80check.lsp.text.Buffers;

/**
 * All that is known of a workspace whose editor has some {@code buffers}.
 *
 * @param faults those of project files and of whole programs
 * @param files what it depends on
 */
public record Overview(
        Buffers buffers,
        ImmutableList<Mark> faults,
        ImmutableList<Pledged> routines,
        ImmutableList<Source> sources,
        ImmutableMap<Path, SourceSheet> sheets,
        ImmutableSet<Path> files,
        Stage stage) {

    static final Overview NONE = new Overview(
            Buffers.none(Lists.immutable.empty()),
            Lists.immutable.empty(),
            Lists.immutable.empty(),
            Lists.immutable.empty(),
            Maps.immutable.empty(),
            Sets.immutable.empty(),
            Stage.READ);

    /** How far the work on it has got. */
    public enum Stage {
        /** Its sheets are those of earlier text, and only of use for making the new ones. */
        READ,
        OUTLINED,
        DONE
    }

    public Optional<SourceSheet> sheet(Path file) {
        return Optional.ofNullable(sheets.get(file)).filter(unused -> stage != Stage.READ);
    }

    /** The routines with a contract that start at a position. */
    public ImmutableList<Pledged> pledged(SourceSheet sheet, int position) {
        ImmutableList<String> names = sheet.build().labels().namesAt(position);
        return routines.select(routine -> routine.label()
                .filter(names::contains)
                .filter(label -> routine.definition().isPresent()
                        ? routine.definition()
                                .equals(Optional.ofNullable(
                                        sheet.source().program().definitions().get(label)))
                        : routine.listed()
                                .job()
                                .file()
                                .equals(sheet.source().job().file()))
                .isPresent());
    }

    /** Whether each label of a file has its verdict and its costs. */
    public boolean isSettled(Path file) {
        return stage != Stage.READ
                && sheet(file).stream()
                        .allMatch(sheet -> sheet.depth() != SourceSheet.Depth.NONE
                                && sheet.labels()
                                        .flatCollect(label -> pledged(sheet, label.position()))
                                        .noneSatisfy(Pledged::isPending));
    }

    public ImmutableList<Mark> marks() {
        ImmutableList<Mark> ofRoutines = routines.flatCollect(Pledged::marks);
        // A line that a routine needs is an error of that routine's, whatever it would be otherwise.
        ImmutableSet<Location> needed = ofRoutines
                .select(mark -> mark.code().isEmpty() && mark.severity() == DiagnosticSeverity.Error)
                .collect(Mark::at)
                .toImmutableSet();
        return ofRoutines
                .newWithAll(faults.reject(mark -> needed.contains(mark.at())))
                .newWithAll(sheets.reject((file, sheet) -> stage == Stage.READ).flatCollect(SourceSheet::hazards))
                .distinct();
    }

    Overview with(Pledged checked) {
        return new Overview(
                buffers,
                faults,
                routines.collect(each -> each.listed().equals(checked.listed()) ? checked : each),
                sources,
                sheets,
                files,
                stage);
    }

    Overview with(Mark fault) {
        return new Overview(buffers, faults.newWith(fault), routines, sources, sheets, files, stage);
    }

    Overview with(ImmutableMap<Path, SourceSheet> others, Stage reached) {
        return new Overview(buffers, faults, routines, sources, others, files, reached);
    }
}
