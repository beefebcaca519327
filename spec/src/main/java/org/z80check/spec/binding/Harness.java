package org.z80check.spec.binding;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.compile.TieredTrial;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Span;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;

/** Everything needed to run and judge cases in one layout. Threads share one. */
public final class Harness {
    private final Layout layout;
    private final Addresses addresses;
    private final Furnishing furnishing;
    private final Listing listing;
    private final SetupTables setupTables;
    private final ContractRules rules;
    private final ImmutableList<RuleId> checks;
    private final Trial trial;
    private final TieredTrial tiered;
    private final ImmutableList<Field> freeInputs;
    private final ImmutableList<Assignment> derived;
    private final Map<Variable, Expr> fixed;
    private final Map<Variable, Expr> known;
    private final Span pastStackLimit;
    private final Expr admits;
    private final Formula admission;
    private final Formula boundaries;
    private final int entry;

    Harness(Binding binding, Layout layout, Addresses addresses) {
        Contract contract = binding.contract();
        Cpu cpu = binding.program().cpu();
        this.layout = layout;
        this.addresses = addresses;
        entry = addresses.of(binding.entry());
        furnishing = new Furnishing(contract, binding.program(), binding.placedFields(), addresses, binding.entry());
        EntryState state = new EntryState(contract, binding.placedFields(), addresses, furnishing, layout);
        setupTables = new SetupTables(contract, furnishing);
        rules = new ContractRules(
                contract, cpu, binding.placedFields(), furnishing, state, setupTables, addresses.sp());
        int room = Groups.allowance(contract);
        pastStackLimit =
                new Span(addresses.sp() - room, room - contract.limits().stack().orElse(room));
        checks = rules.checks();
        trial = trial(binding, state);
        tiered = new TieredTrial(trial);
        listing = new Listing(binding, addresses, furnishing.memory());
        fixed = new LinkedHashMap<>(furnishing.fixed());
        fixed.putAll(setupTables.assumed(trial));
        known = new HashMap<>(fixed);
        known.putAll(state.shared());
        freeInputs = contract.inputs().reject(field -> fixed.containsKey(field.entry()));
        derived = Lists.immutable
                .withAll(state.shared().entrySet())
                .collect(each -> new Assignment(each.getKey(), each.getValue()));
        admits = specialise(contract.model().admits()).and(state.sharedInRange());
        admission = binding.formula(derived.newWith(new Assignment(slots().admitted(), admits)));
        Expr bits = Expr.ZERO;
        for (int i = 0; i < contract.model().boundaries().size(); i++) {
            bits = bits.or(contract.model()
                    .boundaries()
                    .get(i)
                    .holds()
                    .isTrue()
                    .shl(Long.numberOfTrailingZeros(Boundaries.declared(i))));
        }
        boundaries = binding.formula(Lists.immutable.of(new Assignment(slots().boundaries(), specialise(bits))));
    }

    public Layout layout() {
        return layout;
    }

    public Addresses addresses() {
        return addresses;
    }

    public Listing listing() {
        return listing;
    }

    public int entry() {
        return entry;
    }

    public Trial trial() {
        return trial;
    }

    public TieredTrial tiered() {
        return tiered;
    }

    public Slots slots() {
        return rules.slots();
    }

    /** In the order of their bits in {@link Slots#broken}. */
    public ImmutableList<RuleId> checks() {
        return checks;
    }

    /** The trial's last stage, with an assignment for each of the {@link #checks} in place of packed bits. */
    public Block judgement() {
        return rules.unpacked();
    }

    /** The inputs that a case chooses: all but the table entries that the program gives. */
    public ImmutableList<Field> freeInputs() {
        return freeInputs;
    }

    /** The constant value of each variable that the program or the layout fixes. */
    public Map<Variable, Expr> fixed() {
        return fixed;
    }

    public SetupTables setupTables() {
        return setupTables;
    }

    public Ownership ownership() {
        return furnishing.ownership();
    }

    /** Whether scratch is declared in every bit of a field. */
    public boolean isAlsoScratch(PlacedField placed) {
        return storage(placed)
                .selectWithIndex((part, i) -> (placed.mask(i) & ~ownership().scratch(part)) != 0)
                .isEmpty();
    }

    /** Whether a byte is in the room below SP, but deeper than {@code limit stack} allows. */
    public boolean isPastStackLimit(int address) {
        return pastStackLimit.contains(address);
    }

    /** An expression of the contract, in terms of the free inputs alone. */
    public Expr specialise(Expr expr) {
        return new Substitution(variable -> known.getOrDefault(variable, variable)).apply(expr);
    }

    /** Whether the free inputs make a case. */
    public Expr admits() {
        return admits;
    }

    /** Whether any values of the free inputs make a case as they stand. */
    public boolean admitsAll() {
        return admits.is(1) && derived.isEmpty();
    }

    /** Sets {@link Slots#admitted}, and the inputs that share memory with others. */
    public Formula admission() {
        return admission;
    }

    /** Sets {@link Slots#boundaries} to those of the contract's own that the inputs lie on. */
    public Formula boundaries() {
        return boundaries;
    }

    /** A field's registers or cells, lowest byte first. */
    public ImmutableList<Storage> storage(PlacedField placed) {
        return furnishing.storage(placed);
    }

    private Trial trial(Binding binding, EntryState state) {
        Contract contract = binding.contract();
        Cpu cpu = binding.program().cpu();
        MutableList<Trial.Stage> stages = Stages.beforeTheCall(binding, addresses, furnishing, state, slots())
                .toList();
        stages.add(new Trial.Call(entry, true));
        stages.add(new Trial.Compute(rules.block()));
        MutableIntObjectMap<Behaviour> stubs = IntObjectMaps.mutable.empty();
        contract.environment().stubs().each(stub -> {
            int address = addresses.of(stub.at());
            int bank = furnishing.memory().banking().windowAt(address) < 0 ? 0 : addresses.bankOf(stub.at());
            stubs.put(Trial.stubKey(address, bank), Stages.stub(cpu, stub));
        });
        MutableList<Variable> results = Lists.mutable.of(Register.STACK_DEPTH.variable(), Register.EFFECTS.variable());

        contract.fields()
                .collect(Field::exit)
                .select(rules.block().assignments().collect(Assignment::target).toSet()::contains, results);
        IntStream.range(0, slots().words()).mapToObj(slots()::broken).forEach(results::add);
        return new Trial(
                cpu,
                furnishing.memory(),
                stubs.toImmutable(),
                stages.toImmutable(),
                addresses.returnAddress(),
                contract.limits().cycleBudget(),
                slots().count(),
                results.toImmutable());
    }
}
