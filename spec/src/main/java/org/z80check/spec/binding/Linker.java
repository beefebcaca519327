package org.z80check.spec.binding;

import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.ImmutableObjectIntMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.map.primitive.ObjectIntMap;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.z80check.base.Suggestions;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.kernel.problem.Linked;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Place;

/** Gives a program its addresses, one layout at a time. */
final class Linker {
    private final Contract contract;
    private final Program program;
    private final Image draft;
    private final FieldPlacer placer;
    private final Groups groups;
    private final ImmutableList<Place.Absolute> stubs;
    private final ImmutableMap<String, Long> constants;
    private final ImmutableList<RamUse> ramUses;
    private final BitSet fixedVariables = new BitSet();

    static Linker of(Contract contract, Program program) {
        Linker moving = new Linker(contract, program);
        return !program.isSource()
                        || moving.allocate(moving.groups.arrange(LayoutPlan.USUAL), LayoutPlan.USUAL)
                                .isPresent()
                ? moving
                : new Linker(contract, PackedProgram.of(program));
    }

    private Linker(Contract contract, Program program) {
        this.contract = contract;
        this.program = program;
        // The draft tells which names the program defines itself, so it is given none.
        draft = program.link(Placement.anywhere(program));
        constants = contract.environment()
                .constants()
                .reject((name, value) -> draft.symbols().find(name).isPresent());
        placer = new FieldPlacer(contract, program, draft.symbols());
        groups = new Groups(contract, program, draft, placer);
        ramUses = RamUse.of(contract, program, placer.all(), draft.symbols());
        stubs = contract.environment().stubs().collect(Environment.Stub::at);
        placer.all().each(placed -> keepClear(placed.place().holderOrSelf(), Math.max(2, placed.size())));
        stubs.each(stub -> keepClear(stub, 1));
    }

    Program program() {
        return program;
    }

    FieldPlacer placer() {
        return placer;
    }

    ImmutableList<RamUse> ramUses() {
        return ramUses;
    }

    /** The program defines the label, or a layout places it. */
    void requireKnown(Place.Label label) {
        if (!placer.isDefined(label)
                && !stubs.contains(label)
                && placer.units().noneSatisfy(unit -> unit.label().equals(label.name()))) {
            throw placer.missing(
                    label,
                    Suggestions.didYouMean(label.name(), contract.declarations().collect(Declaration::name)));
        }
    }

    Groups groups() {
        return groups;
    }

    private Optional<ImmutableObjectIntMap<String>> allocate(Groups.Arrangement arrangement, LayoutPlan layout) {
        ImmutableList<Group> all =
                arrangement.groups().newWithAll(undefinedStubs().collect(name -> Group.inRam("stub " + name, 1, 1, 0)));
        return allocator(program.namedAddresses())
                .place(all, layout, false)
                .or(() -> allocator(program.namedAddresses()).place(all, layout, true))
                // Where names cover all of RAM, most are constants or belong to other routines.
                .or(() -> allocator(IntSets.immutable.empty()).place(all, layout, true));
    }

    Optional<Addresses> link(LayoutPlan layout) {
        Groups.Arrangement arrangement = groups.arrange(layout);
        return allocate(arrangement, layout).map(starts -> {
            MutableObjectIntMap<String> labels = addresses(arrangement.labels(), starts);
            undefinedStubs().each(name -> labels.put(name, starts.get("stub " + name)));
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
            contract.environment().borrowed().each(each -> requireSame(each, linked.image()));
            MutableObjectIntMap<Place> pointers = addresses(arrangement.pointers(), starts);
            return new Addresses(linked, labels.toImmutable(), pointers.toImmutable());
        });
    }

    private void requireSame(Environment.NamedConstant used, Image image) {
        if (image.symbols()
                .find(used.name())
                .filter(symbol -> symbol.value() == used.value())
                .isEmpty()) {
            throw used.location()
                    .error(
                            "`" + used.name() + "` is no constant: its value depends on how " + program.name()
                                    + " is linked",
                            "Declare a variable at it and write `address(NAME)`, or check the built image.");
        }
    }

    private static <K> MutableObjectIntMap<K> addresses(
            ImmutableMap<K, Groups.Member> members, ObjectIntMap<String> starts) {
        MutableObjectIntMap<K> addresses = ObjectIntMaps.mutable.empty();
        members.forEachKeyValue((key, member) -> addresses.put(key, starts.get(member.group()) + member.offset()));
        return addresses;
    }

    private ImmutableMap<String, Long> definitions(MutableObjectIntMap<String> labels) {
        MutableMap<String, Long> definitions = Maps.mutable.ofMapIterable(constants);
        placer.fieldNames()
                .forEachKeyValue((name, part) -> definitions.put(name, (long) labels.get(part.name()) + part.offset()));
        labels.forEachKeyValue((label, address) -> definitions.put(label, (long) address));
        return definitions.toImmutable();
    }

    private ImmutableList<String> undefinedStubs() {
        ImmutableList<Place.Label> undefined =
                stubs.selectInstancesOf(Place.Label.class).reject(placer::isDefined);
        if (undefined.notEmpty() && !program.isSource()) {
            throw placer.missing(undefined.get(0), "Or give the stub's address.");
        }
        return undefined.collect(Place.Label::name).distinct();
    }

    private Allocator allocator(ImmutableIntSet named) {
        ImmutableList<Segment> fixed = draft.segments().select(segment -> segment.section() == Segment.FIXED);
        return new Allocator(
                program.platform(),
                ramUses.select(RamUse::isEmulated).collect(use -> use.ram().span()),
                fixed,
                fixedVariables,
                named);
    }

    private void keepClear(Place place, int size) {
        if (place instanceof Place.Address address) {
            fixedVariables.set(address.address(), address.address() + size);
        } else if (place instanceof Place.Label label) {
            draft.symbols().find(label.name()).ifPresent(symbol -> {
                long start = symbol.value() + label.offset();
                if (start < 0 || start > 0xFFFF) {
                    throw label.error("`" + label.name() + "` is " + start + ", which is no address");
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
