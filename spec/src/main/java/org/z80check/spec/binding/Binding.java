package org.z80check.spec.binding;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.program.Program;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;

/** A contract bound to a program: the thing to be checked. Threads share one. */
public final class Binding {
    private final Contract contract;
    private final Program program;
    private final Optional<ExternalModel> externalModel;
    private final Linker linker;
    private final ImmutableList<PlacedField> placedFields;
    private final Place.Absolute entry;
    private final Map<ImmutableList<Assignment>, Formula> formulas = new ConcurrentHashMap<>();
    private final Map<String, Optional<Harness>> built = new ConcurrentHashMap<>();
    private final Harness usual;
    private @Nullable ImmutableList<Layout> layouts;
    private @Nullable ImmutableList<Harness> harnesses;

    public Binding(Contract contract, Program program) {
        this(contract, program, Optional.empty());
    }

    public Binding(Contract contract, Program program, Optional<ExternalModel> externalModel) {
        this(contract, program, externalModel, Optional.empty());
    }

    /** {@code chosenLayouts} start with the usual one, and take the place of those that it would try itself. */
    public Binding(
            Contract contract,
            Program program,
            Optional<ExternalModel> externalModel,
            Optional<ImmutableList<Layout>> chosenLayouts) {
        layouts = chosenLayouts.orElse(null);
        this.externalModel = externalModel;
        this.contract = contract;
        this.program = program;
        Suitability.checkContract(contract, program);
        linker = new Linker(contract, program);
        placedFields = linker.placedFields().all();
        entry = contract.convention()
                .entry()
                .orElseThrow(() -> new InputException(
                        contract.location(), "the contract names no entry", "Add `entry LABEL`, or give --entry."));
        Stream.concat(Stream.of(entry), contract.convention().setup().stream()).forEach(this::requireDefined);
        usual = harness(Layout.USUAL)
                .orElseThrow(() -> new InputException(
                        Location.of(program.name()),
                        "there is no room for the program's sections, the contract's variables and a stack"));
        Suitability.checkEntries(this);
    }

    public Contract contract() {
        return contract;
    }

    public Optional<ExternalModel> externalModel() {
        return externalModel;
    }

    public Program program() {
        return program;
    }

    public Place.Absolute entry() {
        return entry;
    }

    public ImmutableList<PlacedField> placedFields() {
        return placedFields;
    }

    public Harness usual() {
        return usual;
    }

    public synchronized ImmutableList<Layout> layouts() {
        if (layouts == null) {
            layouts = Layouts.of(contract, linker.groups());
        }
        return layouts;
    }

    /** One for each layout that there is room for, the usual one first. */
    public synchronized ImmutableList<Harness> harnesses() {
        if (harnesses == null) {
            harnesses = layouts().flatCollect(layout -> harness(layout).stream().toList());
        }
        return harnesses;
    }

    /** Those that anything has asked for. Each takes time to build, in proportion to the contract's size. */
    public ImmutableList<Harness> harnessesSoFar() {
        return layouts()
                .flatCollect(layout -> built.getOrDefault(layout.key(), Optional.empty()).stream()
                        .toList());
    }

    /** Nothing, if there is no room for it. */
    public Optional<Harness> harness(Layout layout) {
        return built.computeIfAbsent(
                layout.key(), unused -> linker.link(layout).map(addresses -> new Harness(this, layout, addresses)));
    }

    /** The layout with this key, if the program leaves it open. */
    public Optional<Harness> find(String key) {
        Optional<Harness> known = built.get(key);
        return known != null
                ? known
                : layouts().detectOptional(layout -> layout.key().equals(key)).flatMap(this::harness);
    }

    /** The labels that z80check placed although the source never mentions them, nor any of their fields. */
    public ImmutableList<String> unmentionedLabels() {
        ImmutableList<String> used = program.undefinedNames()
                .toList()
                .collect(name -> name.toLowerCase(Locale.ROOT))
                .toImmutable();
        return placedFields
                .select(placed -> placed.declaration().role() != Role.SCRATCH)
                .collect(PlacedField::place)
                .selectInstancesOf(Place.Label.class)
                .collect(Place.Label::name)
                .distinct()
                .select(usual.addresses().placedLabels()::containsKey)
                .reject(label ->
                        used.anySatisfy(name -> (name + ".").startsWith(label.toLowerCase(Locale.ROOT) + ".")));
    }

    /** Layouts share a formula wherever they can, so that it is compiled once. */
    public Formula formula(ImmutableList<Assignment> assignments) {
        return formulas.computeIfAbsent(assignments, Formula::new);
    }

    private void requireDefined(Place.Absolute place) {
        if (place instanceof Place.Label label
                && linker.ownSymbols().find(label.name()).isEmpty()) {
            throw FieldPlacer.missing(
                    program, linker.ownSymbols(), label, "Name the routine's label or address with --entry.");
        }
    }
}
