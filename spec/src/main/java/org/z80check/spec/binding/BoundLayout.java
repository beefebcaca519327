package org.z80check.spec.binding;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Knowns;
import org.z80check.kernel.problem.Linked;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Place;

/** A contract's fields in one layout, and the harness that holds the routine to the contract there. */
public final class BoundLayout {
    private final Addresses addresses;
    private final Furnishing furnishing;
    private final boolean readsScreen;
    private final Harness harness;

    /** {@code usual} is empty for the usual layout itself. */
    BoundLayout(Binding binding, LayoutPlan plan, Addresses addresses, Optional<BoundLayout> usual) {
        Contract contract = binding.contract();
        this.addresses = addresses;
        furnishing = new Furnishing(binding, addresses);
        MemoryMap memory = furnishing.memory();
        EntryState state = new EntryState(binding, addresses, furnishing, plan);
        SetupTables tables = new SetupTables(contract, furnishing);
        readsScreen = usual.map(other -> other.readsScreen)
                .orElseGet(() -> ScreenReads.arePossible(binding, addresses, memory));
        Devices devices = new Devices(binding, addresses, furnishing, readsScreen);
        Judgement judgement = ContractRules.onReturn(binding, addresses.linked(), furnishing, state, tables, devices);
        Stages stages = new Stages(binding, addresses, furnishing, state, devices);
        Trial call = new Trial(
                binding.program().cpu(),
                memory,
                stages.stubs(tables),
                stages.upToTheCall(),
                addresses.linked().returnAddress(),
                contract.limits().cycleBudget(),
                Harness.monitors(binding.watching()),
                Lists.immutable.empty(),
                devices.wiring());
        Map<Variable, Expr> fixed = new LinkedHashMap<>(furnishing.fixed());
        fixed.putAll(tables.assumed(call, binding.problem().slots()));
        Linked usually = usual.map(BoundLayout::addresses).orElse(addresses).linked();
        Listing listing = new Listing(addresses.linked(), usually, memory, () -> names(binding.placedFields()));
        Knowns knowns = new Knowns(fixed, state.shared(), tables.asFilled(), state.sharedInRange());
        harness = new Harness(
                plan.layout(),
                listing,
                knowns.requiring(binding.problem().admits().and(EntryBank.admits(binding, addresses, furnishing))),
                call,
                binding.watching(),
                judgement,
                usual.map(BoundLayout::harness));
    }

    public Harness harness() {
        return harness;
    }

    public Addresses addresses() {
        return addresses;
    }

    public int stubKey(Place.Absolute stub) {
        return furnishing.stubKey(stub);
    }

    /** The value that the program gives an input. */
    public Optional<Expr> fixed(Field input) {
        return Optional.ofNullable(harness.knowns().fixed().get(input.entry()));
    }

    /** A field's registers or cells, lowest byte first. */
    public ImmutableList<Storage> storage(PlacedField placed) {
        return furnishing.storage(placed);
    }

    /** Whether scratch is declared in every bit of a field. */
    public boolean isAlsoScratch(PlacedField placed) {
        Ownership ownership = furnishing.ownership();
        return storage(placed)
                .selectWithIndex((part, i) -> (placed.mask(i) & ~ownership.scratch(part)) != 0)
                .isEmpty();
    }

    private Map<Integer, String> names(ImmutableList<PlacedField> fields) {
        Map<Integer, String> names = new HashMap<>();
        for (PlacedField placed : fields) {
            furnishing
                    .cells(placed)
                    .forEachWithIndex((cell, i) -> names.putIfAbsent(cell, placed.name() + (i == 0 ? "" : "+" + i)));
        }
        return names;
    }
}
