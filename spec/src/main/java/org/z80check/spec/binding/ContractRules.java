package org.z80check.spec.binding;

import java.util.HashSet;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Linked;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.Storage;
import org.z80check.kernel.rules.BalancedStack;
import org.z80check.kernel.rules.CycleLimit;
import org.z80check.kernel.rules.PreservedRegister;
import org.z80check.kernel.rules.Rules;
import org.z80check.kernel.rules.StackLimit;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Role;

/** Chooses the rules that hold a routine to a contract. Their order is that of the solver's questions. */
final class ContractRules {
    private ContractRules() {}

    static ImmutableList<Rule.Watching> watching(Contract contract) {
        return Rules.watching(
                        contract.limits().stack(),
                        name -> "Define it, or bind it in contract " + contract.name() + " as a variable (--place NAME="
                                + name + "), a constant or a stub.")
                .newWithAll(contract.limits().cycles().stream()
                        .mapToObj(CycleLimit::new)
                        .toList());
    }

    static Set<Variable> mentioned(Contract contract) {
        return Walk.variables(contract.model().expectations().flatCollect(ContractRules::expressions));
    }

    /** No layout has more ids on return. */
    static int most(Contract contract) {
        return Register.SLOTS
                + 2 * contract.declarations().size()
                + contract.model().expectations().size()
                + contract.environment().callConditions().size()
                + Devices.most(contract);
    }

    static Judgement onReturn(
            Binding binding,
            Linked linked,
            Furnishing furnishing,
            EntryState entry,
            SetupTables tables,
            Devices devices) {
        Contract contract = binding.contract();
        Judgement state = new Judgement(binding.problem().slots());
        furnishing.fixed().forEach(state::assume);
        tables.asFilled().forEach(state::assume);

        Set<Storage> results = new HashSet<>();
        for (PlacedField placed : binding.placedFields()) {
            boolean output = placed.role() == Role.OUTPUT;
            if (output || binding.isMentioned(placed.exit())) {
                state.observe(
                        placed.exit(), placed.decode(furnishing.storage(placed).collect(state::onReturn)));
            }
            if (output && !placed.inMemory()) {
                furnishing.storage(placed).each(results::add);
            }
        }
        state.add(new SoundModel(contract, tables));
        state.add(new BalancedStack(linked));
        contract.model().expectations().each(each -> state.add(new ExpectedResult(binding, furnishing, each)));
        contract.environment().callConditions().each(each -> state.add(new ExpectedCall(each)));
        Ownership ownership = furnishing.ownership();
        ImmutableList<Register> kept =
                binding.program().cpu().registers().reject(contract.convention().clobbers()::contains);
        ImmutableList<PreservedRegister.Part> parts = kept.collect(register -> {
            Storage storage = new Storage.InRegister(register);
            return new PreservedRegister.Part(
                    register, 0xFF & ~ownership.changeable(storage), results.contains(storage));
        });
        PreservedRegister.of(parts).each(state::add);
        ownership
                .guards()
                .each(guard -> state.add(new PreservedMemory(binding.placedFields(), furnishing, entry, guard)));
        contract.limits().stack().ifPresent(limit -> state.add(new StackLimit(limit)));
        devices.rules().each(state::add);
        return state;
    }

    private static ImmutableList<Expr> expressions(Model.Expectation expectation) {
        return expectation
                .expected()
                .map(each -> Lists.immutable.of(expectation.holds(), each.wanted(), each.actual()))
                .orElse(Lists.immutable.of(expectation.holds()));
    }
}
