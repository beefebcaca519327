package org.z80check.analysis.diff;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.IntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Followed;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.graph.Atlas;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Operand;
import org.z80check.kernel.run.Move;

/** One build's routine, ready to be run beside the other's. One thread may use it. */
final class Version {
    private final Atlas atlas;
    private final int entry;
    private final Relocations relocations;
    private final boolean isNew;
    private final Followed followed;
    private final IntObjectMap<MutableIntList> origins;
    private final MutableIntSet lostAt = IntSets.mutable.empty();
    private final MutableIntIntMap seams = IntIntMaps.mutable.empty();

    /** {@code relocations} lead to the other build. */
    Version(Atlas atlas, int entry, Relocations relocations, boolean isNew, Stop stop) {
        this.atlas = atlas;
        this.entry = entry;
        this.relocations = relocations;
        this.isNew = isNew;
        followed = atlas.followClosely(entry, stop);
        MutableLongSet all = LongSets.mutable.withAll(followed.traits().route().origins());
        atlas.closure(entry).each(each -> all.addAll(atlas.traits(each).route().origins()));
        origins = Route.targets(all);
        lostAt.addAll(followed.traits().route().lostAt());
        atlas.closure(entry)
                .each(each -> lostAt.addAll(atlas.traits(each).route().lostAt()));
    }

    Atlas atlas() {
        return atlas;
    }

    Build build() {
        return atlas.build();
    }

    int entry() {
        return entry;
    }

    Followed followed() {
        return followed;
    }

    Traits traits() {
        return followed.traits();
    }

    /** Both runs know garbage by the old build's keys. */
    int shared(int key) {
        return isNew && key >= 0 && key < Move.ADDRESSES ? relocations.cell(key) : key;
    }

    /** Whether it is not known where an instruction goes. */
    boolean isLostAt(int site) {
        return lostAt.contains(site);
    }

    /** The first address that it names, and whose variables in several banks of RAM have not moved alike. */
    OptionalInt astray() {
        return IntStream.concat(
                        instructions().stream()
                                .filter(code -> code.has(Operand.Kind.ADDRESS) || code.has(Operand.Kind.WORD))
                                .mapToInt(Decoded::operand),
                        followed.spelled().toSortedList().primitiveStream())
                .filter(relocations::isAstray)
                .findFirst();
    }

    boolean hasMoved(int cell) {
        return relocations.cell(cell) != cell;
    }

    int seam(int origin) {
        return seams.getIfAbsentPutWithKey(origin, relocations::seam);
    }

    /** Whether an access by an instruction has run past the table or buffer that it started in. */
    boolean overruns(int site, int position) {
        IntList starts = origins.getIfAbsent(site, IntLists.mutable::empty);
        return starts.notEmpty()
                && !followed.spelled().contains(position)
                && starts.noneSatisfy(start -> position >= start && position < seam(start));
    }

    boolean keepsToItsLabel() {
        return atlas.body(entry).instructions().allSatisfy(build().labels().upToGlobal(entry)::contains);
    }

    /** Whether its last instruction goes on into the next label's bytes. */
    boolean runsOn() {
        int end = Position.address(build().labels().upToGlobal(entry).end());
        return ownInstructions()
                .anySatisfy(code -> code.nextAddress() == end && code.targets().contains(end));
    }

    /** Every instruction of the routine and of what it leads to. */
    ImmutableList<Decoded> instructions() {
        return instructions(atlas.closure(entry).toSortedList());
    }

    ImmutableList<Decoded> ownInstructions() {
        return instructions(IntLists.immutable.of(entry));
    }

    ImmutableList<Decoded> instructions(IntList routines) {
        return routines.flatCollect(
                        each -> atlas.body(each).instructions().collect(build()::decode), Lists.mutable.empty())
                .flatCollect(code -> code.stream().toList())
                .toImmutable();
    }
}
