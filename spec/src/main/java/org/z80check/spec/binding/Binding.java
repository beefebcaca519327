package org.z80check.spec.binding;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.Aims;
import org.z80check.kernel.problem.Boundary;
import org.z80check.kernel.problem.ExternalModel;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Harnesses;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.Slots;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;

/** A contract bound to a program. It poses the {@link #problem}, and keeps what that does not know: the contract's fields. Threads share one. */
public final class Binding implements Harnesses {
    private static final int MOST_LANDMARKS = 12;

    private final Contract contract;
    private final Program given;
    private final Linker linker;
    private final ImmutableList<PlacedField> placedFields;
    private final Place.Absolute entry;
    private final ImmutableList<Rule.Watching> watching;
    private final ImmutableList<Place.Absolute> stubsApart;
    private final Set<Variable> mentioned;
    private final Problem problem;
    private final BoundLayout usual;
    private final Map<String, Optional<BoundLayout>> built = new ConcurrentHashMap<>();
    private @Nullable ImmutableList<LayoutPlan> plans;

    public Binding(Contract contract, Program program) {
        this(contract, program, Optional.empty());
    }

    public Binding(Contract contract, Program program, Optional<ExternalModel> model) {
        this(contract, program, model, Optional.empty());
    }

    /**
     * What two routines that are compared have in common. {@code plans} start with the usual one, and take the place of a routine's
     * own. Each of the {@code stubs} has garbage of its own, whatever else either routine has called before.
     */
    public record Common(ImmutableList<LayoutPlan> plans, ImmutableList<Place.Absolute> stubs) {}

    public Binding(Contract contract, Program program, Optional<ExternalModel> model, Optional<Common> common) {
        plans = common.map(Common::plans).orElse(null);
        stubsApart = common.map(Common::stubs).orElseGet(Lists.immutable::empty);
        this.contract = contract;
        Suitability.checkContract(contract, program);
        given = program;
        linker = Linker.of(contract, program);
        placedFields = linker.placer().all();
        entry = contract.convention()
                .entry()
                .orElseThrow(() -> contract.location()
                        .error("the contract names no entry", "Add `entry LABEL`, or give --entry."));
        watching = ContractRules.watching(contract);
        mentioned = ContractRules.mentioned(contract);
        Model reference = contract.model();
        problem = new Problem(
                contract.name(),
                linker.program(),
                contract.declarations()
                        .select(each -> each.role().hasEntryValue())
                        .flatCollect(each -> each.fields()
                                .collect(field -> new InputField(
                                        field.entry(), each.name(), field.path(), field.type(), field.typical()))),
                reference.requirements(),
                reference.boundaries(),
                reference.drawings(),
                aims(contract),
                new Slots(contract.slotCount() + Devices.most(contract), ContractRules.most(contract)),
                contract.convention().setup().map(Place.Absolute::location),
                this,
                model);
        Stream.concat(Stream.of(entry), contract.convention().setup().stream())
                .forEach(place -> requireDefined(place, "Name the routine's label or address with --entry."));
        contract.machinery()
                .handler()
                .ifPresent(handler -> requireDefined(handler, "Name the label or address of the interrupt's handler."));
        contract.machinery().labels().each(each -> linker.requireKnown(each.label()));
        usual = bind(LayoutPlan.USUAL, Optional.empty())
                .orElseThrow(() -> Location.of(program.name())
                        .error("there is no room for the program's sections, the contract's variables and a stack"));
        built.put(Layout.USUAL.key(), Optional.of(usual));
        Suitability.checkEntries(this);
    }

    public Problem problem() {
        return problem;
    }

    public Contract contract() {
        return contract;
    }

    public Program program() {
        return problem.program();
    }

    /** The program as it was read. The problem may have it with its sections fixed. */
    public Program programAsRead() {
        return given;
    }

    public ImmutableList<PlacedField> placedFields() {
        return placedFields;
    }

    public ImmutableList<RamUse> ramUses() {
        return linker.ramUses();
    }

    int noiseSource(Environment.Stub stub) {
        return Math.min(stubsApart.indexOf(stub.at()) + 1, Garbage.NOISE_SOURCES - 1);
    }

    public BoundLayout usual() {
        return usual;
    }

    /** The value that the program gives an input. */
    public Optional<Expr> fixed(Field input) {
        return usual.fixed(input);
    }

    public synchronized ImmutableList<LayoutPlan> plans() {
        if (plans == null) {
            plans = Layouts.of(contract, linker.groups());
        }
        return plans;
    }

    @Override
    public ImmutableList<Layout> layouts() {
        return plans().collect(LayoutPlan::layout);
    }

    @Override
    public Optional<Harness> find(String key) {
        return lookUp(key).map(BoundLayout::harness);
    }

    /** The usual layout stands in for one that there is no room for. */
    public BoundLayout bound(String key) {
        return lookUp(key).orElse(usual);
    }

    /** The labels that z80check placed although the source never mentions them, nor any of their fields. */
    public ImmutableList<String> unmentionedLabels() {
        ImmutableSet<String> used = program().undefinedNames().collect(name -> name.toLowerCase(Locale.ROOT));
        return placedFields
                .select(placed -> placed.role() != Role.SCRATCH)
                .collect(PlacedField::place)
                .selectInstancesOf(Place.Label.class)
                .collect(Place.Label::name)
                .distinct()
                .select(usual.addresses().placedLabels()::containsKey)
                .reject(label ->
                        used.anySatisfy(name -> (name + ".").startsWith(label.toLowerCase(Locale.ROOT) + ".")));
    }

    /** Whether an expectation speaks of it. */
    boolean isMentioned(Variable variable) {
        return mentioned.contains(variable);
    }

    Place.Absolute entry() {
        return entry;
    }

    ImmutableList<Rule.Watching> watching() {
        return watching;
    }

    private Optional<BoundLayout> lookUp(String key) {
        Optional<BoundLayout> known = built.get(key);
        return known != null
                ? known
                : plans().detectOptional(plan -> plan.key().equals(key))
                        .flatMap(plan -> built.computeIfAbsent(key, unused -> bind(plan, Optional.of(usual))));
    }

    private Optional<BoundLayout> bind(LayoutPlan plan, Optional<BoundLayout> usualOne) {
        return linker.link(plan).map(addresses -> new BoundLayout(this, plan, addresses, usualOne));
    }

    private static Aims aims(Contract contract) {
        Model model = contract.model();
        Set<Expr> terms = Walk.nodes(model.expectations()
                .collect(Model.Expectation::holds)
                .newWithAll(model.boundaries().collect(Boundary::holds)));
        return new Aims(
                model.expectations()
                        .flatCollect(each -> each.expected()
                                .map(value -> List.of(value.wanted(), each.holds()))
                                .orElse(List.of(each.holds())))
                        .newWithAll(model.faults().collect(Model.Fault::happens)),
                LongLists.immutable.withAll(terms.stream()
                        .filter(Expr::isConstant)
                        .mapToLong(Expr::min)
                        .limit(MOST_LANDMARKS)),
                contract.limits().cycles());
    }

    private void requireDefined(Place.Absolute place, String remedy) {
        if (place instanceof Place.Label label && !linker.placer().isDefined(label)) {
            throw linker.placer().missing(label, remedy);
        }
    }
}
