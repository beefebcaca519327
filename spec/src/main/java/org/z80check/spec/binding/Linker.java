package org.z80check.spec.binding;

import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Symbols;
import org.z80check.kernel.problem.Linked;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Place;

/** Gives a program its addresses, one layout at a time. */
final class Linker {
    private final Contract contract;
    private final Program program;
    private final Image draft;
    private final FieldPlacer placedFields;
    private final Groups groups;
    private final ImmutableList<Place.Absolute> stubs;
    private final ImmutableMap<String, Long> constants;
    private final BitSet fixedVariables = new BitSet();

    Linker(Contract contract, Program program) {
        this.contract = contract;
        this.program = program;
        // The draft tells which names the program defines itself, so it is given none.
        draft = program.link(Placement.anywhere(program));
        constants = contract.environment()
                .constants()
                .reject((name, value) -> draft.symbols().find(name).isPresent());
        placedFields = new FieldPlacer(contract, program, draft.symbols());
        groups = new Groups(contract, program, draft, placedFields);
        stubs = contract.environment().stubs().collect(Environment.Stub::at);
        placedFields
                .all()
                .each(placed -> keepClear(
                        placed.place() instanceof Place.Pointer pointer ? pointer.holder() : placed.place(),
                        Math.max(2, placed.size())));
        stubs.each(stub -> keepClear(stub, 1));
    }

    FieldPlacer placedFields() {
        return placedFields;
    }

    Groups groups() {
        return groups;
    }

    Symbols ownSymbols() {
        return draft.symbols();
    }

    Optional<Addresses> link(LayoutPlan layout) {
        Groups.Arrangement arrangement = groups.arrange(layout);
        ImmutableList<String> missingCode = undefinedStubs();
        ImmutableList<Group> all = arrangement
                .groups()
                .newWithAll(missingCode.collect(name -> Group.inRam("stub " + name, 1, 1, 0, Lists.immutable.empty())));
        return allocator(program.namedAddresses())
                .place(all, layout, false)
                .or(() -> allocator(program.namedAddresses()).place(all, layout, true))
                // Where names cover all of RAM, most are constants or belong to other routines.
                .or(() -> allocator(IntSets.immutable.empty()).place(all, layout, true))
                .map(starts -> {
                    MutableObjectIntMap<String> labels = ObjectIntMaps.mutable.empty();
                    arrangement
                            .labels()
                            .forEachKeyValue(
                                    (label, member) -> labels.put(label, starts.get(member.group()) + member.offset()));
                    missingCode.each(name -> labels.put(name, starts.get("stub " + name)));
                    MutableObjectIntMap<Place> pointers = ObjectIntMaps.mutable.empty();
                    arrangement
                            .pointers()
                            .forEachKeyValue((holder, member) ->
                                    pointers.put(holder, starts.get(member.group()) + member.offset()));
                    ImmutableIntList sections = program.floatingSections()
                            .collectWithIndex(Groups::sectionName)
                            .collectInt(starts::get);
                    Linked linked = new Linked(
                            program,
                            program.link(new Placement(sections, definitions(labels))),
                            sections,
                            starts.get(Groups.STACK) + Groups.allowance(contract),
                            Groups.allowance(contract),
                            contract.convention().pops(),
                            starts.get(Groups.CALLER));
                    return new Addresses(linked, labels.toImmutable(), pointers.toImmutable());
                });
    }

    private ImmutableMap<String, Long> definitions(MutableObjectIntMap<String> labels) {
        MutableMap<String, Long> definitions = Maps.mutable.ofMapIterable(constants);
        placedFields
                .fieldNames()
                .forEachKeyValue((name, part) -> definitions.put(name, (long) labels.get(part.name()) + part.offset()));
        labels.forEachKeyValue((label, address) -> definitions.put(label, (long) address));
        return definitions.toImmutable();
    }

    private ImmutableList<String> undefinedStubs() {
        ImmutableList<Place.Label> undefined = stubs.selectInstancesOf(Place.Label.class)
                .select(label -> draft.symbols().find(label.name()).isEmpty());
        if (undefined.notEmpty() && !program.isSource()) {
            throw FieldPlacer.missing(program, draft.symbols(), undefined.get(0), "Or give the stub's address.");
        }
        return undefined.collect(Place.Label::name).distinct();
    }

    private Allocator allocator(ImmutableIntSet named) {
        ImmutableList<Segment> fixed = draft.segments().select(segment -> segment.section() == Segment.FIXED);
        return new Allocator(program.platform(), fixed, fixedVariables, named);
    }

    private void keepClear(Place place, int size) {
        if (place instanceof Place.Address address) {
            fixedVariables.set(address.address(), address.address() + size);
        } else if (place instanceof Place.Label label) {
            draft.symbols().find(label.name()).ifPresent(symbol -> {
                long start = symbol.value() + label.offset();
                if (start < 0 || start > 0xFFFF) {
                    throw label.location().error("`" + label.name() + "` is " + start + ", which is no address");
                }
                boolean floats = draft.segments()
                        .anySatisfy(segment -> segment.section() != Segment.FIXED
                                && segment.span().contains((int) start));
                if (!floats) {
                    fixedVariables.set((int) start, (int) start + size);
                }
            });
        }
    }
}
