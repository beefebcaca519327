package org.z80check.spec.binding;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.program.FloatingSection;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Span;
import org.z80check.spec.binding.FieldPlacer.Unit;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.contract.Place;

/** The things that a layout places: floating sections, two blocks of variables, records behind pointers, and the stack. */
final class Groups {
    static final int ORDERS = 3;

    static final String STACK = "the stack";
    static final String CALLER = "the caller";
    private static final String VARIABLES = "the variables";
    private static final String TABLES = "the tables";
    private static final String HIGH_VARIABLES = "the variables in HRAM";
    private static final Span HIGH_RAM = new Span(0xFF80, 0x7F);

    /** A position inside a group. */
    record Member(String group, int offset) {}

    private final ImmutableList<ImmutableList<Span>> jumpTables;
    private final Contract contract;
    private final Program program;
    private final ImmutableList<PlacedField> placedFields;
    private final ImmutableList<Unit> units;

    /** The units that the source reaches with {@code ldh}. */
    private final ImmutableList<Unit> high;

    Groups(Contract contract, Program program, Image draft, FieldPlacer placedFields) {
        jumpTables = JumpTables.bySection(program, draft);
        this.contract = contract;
        this.program = program;
        this.placedFields = placedFields.all();
        units = placedFields.units();
        ImmutableSet<String> names = program.highPageNames();
        high = units.select(
                unit -> names.anySatisfy(name -> name.equals(unit.label()) || name.startsWith(unit.label() + ".")));
    }

    static String sectionName(FloatingSection section, int index) {
        return "section " + (section.name().isEmpty() ? "" : "\"" + section.name() + "\" ") + "#" + (index + 1);
    }

    /** The bytes below SP that are kept for the stack. */
    static int allowance(Contract contract) {
        return Math.max(Limits.DEFAULT_STACK, contract.limits().stack().orElse(0));
    }

    /** The groups of one layout, and where in them the labels and pointers lie. */
    record Arrangement(
            ImmutableList<Group> groups, ImmutableMap<String, Member> labels, ImmutableMap<Place, Member> pointers) {}

    boolean canScatter() {
        return units.count(Unit::table) > 1 || units.count(unit -> !unit.table()) > 1;
    }

    Arrangement arrange(LayoutPlan layout) {
        MutableList<Group> groups = Lists.mutable.empty();
        MutableMap<String, Member> labels = Maps.mutable.empty();
        MutableMap<Place, Member> pointers = Maps.mutable.empty();
        program.floatingSections()
                .forEachWithIndex((section, i) -> groups.add(new Group(
                        sectionName(section, i),
                        section.size(),
                        section.alignment(),
                        section.alignmentOffset(),
                        Optional.of(section.region()),
                        section.bank(),
                        section.data().newWithAll(jumpTables.get(i)))));
        int order = layout.order();
        ImmutableList<Unit> low = units.newWithoutAll(high);
        block(VARIABLES, low.reject(Unit::table), order, labels).ifPresent(groups::add);
        block(TABLES, low.select(Unit::table), order, labels).ifPresent(groups::add);
        block(HIGH_VARIABLES, high, order, labels).map(Groups::inHighRam).ifPresent(groups::add);
        records(layout, groups, pointers);
        groups.add(stack());
        groups.add(Group.inRam(CALLER, 1, 1, 0));
        return new Arrangement(groups.toImmutable(), labels.toImmutable(), pointers.toImmutable());
    }

    private static Group inHighRam(Group block) {
        return new Group(
                block.name(), block.size(), block.alignment(), 0, Optional.of(HIGH_RAM), 0, Lists.immutable.empty());
    }

    private Optional<Group> block(
            String name, ImmutableList<Unit> members, int order, MutableMap<String, Member> labels) {
        MutableList<Unit> ordered = members.toList();
        switch (order) {
            case 1 -> ordered.reverseThis();
            case 2 -> Collections.rotate(ordered, 1);
            case 3 -> ordered.shuffleThis(new Random(order));
            default -> {}
        }
        long total = members.sumOfInt(Unit::size);
        int room = total > Group.PAGE ? Group.PAGE : (int) (Group.PAGE - total) / Math.max(1, members.size());
        // A block too long for a page keeps each variable within one, unless the layout is meant to cut it.
        Environment environment = contract.environment();
        boolean padded = total > Group.PAGE && (order > 0 || (environment.onePage() && !environment.packed()));
        int end = 0;
        int alignment = padded ? Group.PAGE : 1;
        for (int i = 0; i < ordered.size(); i++) {
            Unit unit = ordered.get(i);
            int start =
                    roundUp(end + (order > 0 && i > 0 ? Math.min(room, 1 + (order + 2 * i) % 5) : 0), unit.alignment());
            if (padded && start % Group.PAGE + unit.size() > Group.PAGE) {
                start = roundUp(start, Group.PAGE);
            }
            labels.put(unit.label(), new Member(name, start));
            end = start + unit.size();
            alignment = Math.max(alignment, unit.alignment());
        }
        return end == 0 ? Optional.empty() : Optional.of(Group.inRam(name, end, alignment, 0, new Span(0, end)));
    }

    /** Everything behind one pointer is one record, and so are two that share memory. */
    private void records(LayoutPlan layout, MutableList<Group> groups, MutableMap<Place, Member> pointers) {
        Map<Place, Place.Pointer> anchors = new LinkedHashMap<>();
        ImmutableList<PlacedField> behind = placedFields.select(placed -> placed.place() instanceof Place.Pointer);
        behind.collect(placed -> placed.place().holderOrSelf())
                .each(holder -> anchors.put(holder, new Place.Pointer(holder, 0)));
        layout.shared().ifPresent(shared -> {
            Place.Pointer first = (Place.Pointer) shared.first().clause().place();
            Place.Pointer second = (Place.Pointer) shared.second().clause().place();
            anchors.put(
                    second.holder(),
                    new Place.Pointer(first.holder(), first.offset() + shared.distance() - second.offset()));
        });
        ImmutableList<Place> roots = Lists.immutable.withAll(anchors.values()).collect(Place.Pointer::holder);
        for (Place root : roots.distinct()) {
            int start = Integer.MAX_VALUE;
            int end = Integer.MIN_VALUE;
            @Nullable Declaration leader = null;
            int alignedAt = 0;
            for (PlacedField placed : behind) {
                Place.Pointer pointer = (Place.Pointer) placed.place();
                Place.Pointer anchor = requireNonNull(anchors.get(pointer.holder()));
                if (anchor.holder().equals(root)) {
                    start = Math.min(start, anchor.offset() + Math.min(0, pointer.offset()));
                    end = Math.max(end, anchor.offset() + Math.max(1, pointer.offset() + placed.size()));
                    if (leader == null || placed.declaration().alignment() > leader.alignment()) {
                        leader = placed.declaration();
                        alignedAt = anchor.offset()
                                + pointer.offset()
                                - placed.field().offset();
                    }
                }
            }
            String name = "record " + requireNonNull(leader).name();
            int origin = start;
            anchors.forEach((holder, anchor) -> {
                if (anchor.holder().equals(root)) {
                    pointers.put(holder, new Member(name, anchor.offset() - origin));
                }
            });
            int residue = Math.floorMod(start - alignedAt, leader.alignment());
            groups.add(Group.inRam(name, end - start, leader.alignment(), residue, new Span(0, end - start)));
        }
    }

    /** The bytes from SP to the end of the word that holds the last argument. */
    static int argumentWords(Contract contract, ImmutableList<PlacedField> placedFields) {
        return roundUp(argumentsEnd(contract, placedFields), 2);
    }

    private static int argumentsEnd(Contract contract, ImmutableList<PlacedField> placedFields) {
        int top = 2 + contract.convention().pops();
        for (PlacedField placed : placedFields) {
            if (placed.place().holderOrSelf() instanceof Place.Stack stack) {
                top = Math.max(top, stack.offset() + (placed.place() instanceof Place.Pointer ? 2 : placed.size()));
            }
        }
        return top;
    }

    private Group stack() {
        int top = argumentsEnd(contract, placedFields);
        int below = allowance(contract);
        int size = below + argumentWords(contract, placedFields);
        return top > 2 ? Group.inRam(STACK, size, 1, 0, new Span(below, top)) : Group.inRam(STACK, size, 1, 0);
    }

    private static int roundUp(int value, int step) {
        return (value + step - 1) / step * step;
    }
}
