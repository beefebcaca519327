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
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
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
    private final ImmutableList<FieldPlacer.Unit> units;

    /** The units that the source reaches with {@code ldh}. */
    private final ImmutableList<FieldPlacer.Unit> high;

    Groups(Contract contract, Program program, Image draft, FieldPlacer placedFields) {
        jumpTables = program.floatingSections().collectWithIndex((section, i) -> JumpTables.in(program, draft, i));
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
        return units.count(FieldPlacer.Unit::table) > 1 || units.count(unit -> !unit.table()) > 1;
    }

    ImmutableList<Group> of(LayoutPlan layout) {
        return arrange(layout).groups();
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
        ImmutableList<FieldPlacer.Unit> low = units.newWithoutAll(high);
        block(VARIABLES, low.reject(FieldPlacer.Unit::table), layout.order(), labels)
                .ifPresent(groups::add);
        block(TABLES, low.select(FieldPlacer.Unit::table), layout.order(), labels)
                .ifPresent(groups::add);
        block(HIGH_VARIABLES, high, layout.order(), labels)
                .map(group -> new Group(
                        HIGH_VARIABLES,
                        group.size(),
                        group.alignment(),
                        0,
                        Optional.of(HIGH_RAM),
                        0,
                        Lists.immutable.empty()))
                .ifPresent(groups::add);
        records(layout, groups, pointers);
        groups.add(stack());
        groups.add(Group.inRam(CALLER, 1, 1, 0, Lists.immutable.empty()));
        return new Arrangement(groups.toImmutable(), labels.toImmutable(), pointers.toImmutable());
    }

    private Optional<Group> block(
            String name, ImmutableList<FieldPlacer.Unit> members, int order, MutableMap<String, Member> labels) {
        MutableList<FieldPlacer.Unit> ordered = members.toList();
        switch (order) {
            case 1 -> ordered.reverseThis();
            case 2 -> Collections.rotate(ordered, 1);
            case 3 -> ordered.shuffleThis(new Random(order));
            default -> {}
        }
        long total = members.sumOfInt(FieldPlacer.Unit::size);
        int room = total > Group.PAGE ? Group.PAGE : (int) (Group.PAGE - total) / Math.max(1, members.size());
        // A block too long for a page keeps each variable within one, unless the layout is meant to cut it.
        boolean padded = total > Group.PAGE
                && (order > 0
                        || (contract.environment().onePage()
                                && !contract.environment().packed()));
        int end = 0;
        int alignment = padded ? Group.PAGE : 1;
        for (int i = 0; i < ordered.size(); i++) {
            FieldPlacer.Unit unit = ordered.get(i);
            int start =
                    roundUp(end + (order > 0 && i > 0 ? Math.min(room, 1 + (order + 2 * i) % 5) : 0), unit.alignment());
            if (padded && start % Group.PAGE + unit.size() > Group.PAGE) {
                start = roundUp(start, Group.PAGE);
            }
            labels.put(unit.label(), new Member(name, start));
            end = start + unit.size();
            alignment = Math.max(alignment, unit.alignment());
        }
        return end == 0
                ? Optional.empty()
                : Optional.of(Group.inRam(name, end, alignment, 0, Lists.immutable.of(new Span(0, end))));
    }

    /** Everything behind one pointer is one record, and so are two that share memory. */
    private void records(LayoutPlan layout, MutableList<Group> groups, MutableMap<Place, Member> pointers) {
        Map<Place, Place.Pointer> anchors = new LinkedHashMap<>();
        placedFields
                .collect(PlacedField::place)
                .selectInstancesOf(Place.Pointer.class)
                .each(pointer -> anchors.put(pointer.holder(), new Place.Pointer(pointer.holder(), 0)));
        layout.shared().ifPresent(shared -> {
            Place.Pointer first = pointerTo(shared.first());
            Place.Pointer second = pointerTo(shared.second());
            anchors.put(
                    second.holder(),
                    new Place.Pointer(first.holder(), first.offset() + shared.distance() - second.offset()));
        });
        for (Place root : Lists.immutable
                .withAll(anchors.values())
                .collect(Place.Pointer::holder)
                .distinct()) {
            int start = Integer.MAX_VALUE;
            int end = Integer.MIN_VALUE;
            @Nullable PlacedField aligned = null;
            int alignedAt = 0;
            for (PlacedField placed : placedFields) {
                if (placed.place() instanceof Place.Pointer pointer
                        && requireNonNull(anchors.get(pointer.holder()))
                                .holder()
                                .equals(root)) {
                    int base = requireNonNull(anchors.get(pointer.holder())).offset();
                    start = Math.min(start, base + Math.min(0, pointer.offset()));
                    end = Math.max(end, base + Math.max(1, pointer.offset() + placed.size()));
                    if (aligned == null
                            || placed.declaration().alignment()
                                    > aligned.declaration().alignment()) {
                        aligned = placed;
                        alignedAt = base + pointer.offset() - placed.field().offset();
                    }
                }
            }
            Declaration leader = requireNonNull(aligned).declaration();
            String name = "record " + leader.name();
            int origin = start;
            anchors.forEach((holder, anchor) -> {
                if (anchor.holder().equals(root)) {
                    pointers.put(holder, new Member(name, anchor.offset() - origin));
                }
            });
            int residue = Math.floorMod(start - alignedAt, leader.alignment());
            groups.add(Group.inRam(
                    name, end - start, leader.alignment(), residue, Lists.immutable.of(new Span(0, end - start))));
        }
    }

    private static Place.Pointer pointerTo(Declaration declaration) {
        if (declaration.clause().place() instanceof Place.Pointer pointer) {
            return pointer;
        }
        throw declaration
                .clause()
                .location()
                .error("`" + declaration.name() + "` is not behind a pointer, so it cannot overlap another record");
    }

    /** The bytes from SP to the end of the word that holds the last argument. */
    static int argumentWords(Contract contract, ImmutableList<PlacedField> placedFields) {
        return roundUp(argumentsEnd(contract, placedFields), 2);
    }

    private static int argumentsEnd(Contract contract, ImmutableList<PlacedField> placedFields) {
        int top = 2 + contract.convention().pops();
        for (PlacedField placed : placedFields) {
            if (placed.place() instanceof Place.Stack stack) {
                top = Math.max(top, stack.offset() + placed.size());
            } else if (placed.place() instanceof Place.Pointer pointer
                    && pointer.holder() instanceof Place.Stack stack) {
                top = Math.max(top, stack.offset() + 2);
            }
        }
        return top;
    }

    private Group stack() {
        int top = argumentsEnd(contract, placedFields);
        int below = allowance(contract);
        return Group.inRam(
                STACK,
                below + argumentWords(contract, placedFields),
                1,
                0,
                top > 2 ? Lists.immutable.of(new Span(below, top)) : Lists.immutable.empty());
    }

    private static int roundUp(int value, int step) {
        return (value + step - 1) / step * step;
    }
}
