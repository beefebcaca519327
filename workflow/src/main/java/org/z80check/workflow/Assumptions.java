package org.z80check.workflow;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Harness;
import org.z80check.spec.binding.Addresses;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;

/** Lists what a verdict rests on. */
public final class Assumptions {
    private static final int MOST_VALUES_SHOWN = 8;

    private Assumptions() {}

    public static ImmutableList<String> of(Binding binding) {
        return of(binding, -1, 0);
    }

    /** Some case lay on each {@code reached} boundary, and none can lie on an {@code unreachable} one. */
    static ImmutableList<String> of(Binding binding, long reached, long unreachable) {
        Contract contract = binding.contract();
        Environment environment = contract.environment();

        Harness usual = binding.problem().usual();
        Addresses addresses = binding.usual().addresses();
        MutableList<String> all = Lists.mutable.empty();
        contract.model()
                .requirements()
                .reject(each -> each.holds().is(1))
                .each(each -> all.add("require " + each.text()));
        if (contract.model().expectations().isEmpty()
                && environment.stubs().allSatisfy(stub -> stub.expects().isEmpty())) {
            all.add("a contract that checks no result, since it has no `expect` or `ensure`");
        }
        all.addAllIterable(binding.program().premises());
        all.addAllIterable(ConstantNotes.premises(binding));
        if (environment.onePage()) {
            all.add("the promise that no block or record crosses a page");
        }
        if (environment.packed()) {
            all.add("the promise that variables are in order, with no gaps");
        }
        contract.declarations()
                .select(each -> each.alignment() > 1)
                .each(each -> all.add("the promise that " + each.name() + " is aligned to " + each.alignment()));
        for (Declaration table : contract.declarations().select(each -> each.role() == Role.TABLE)) {
            ImmutableList<Expr> values = table.fields()
                    .reject(field -> usual.knowns().settled().containsKey(field.entry()))
                    .flatCollect(field -> binding.fixed(field).stream().toList());
            if (values.notEmpty()) {
                all.add("the program's values of " + table.name() + ": "
                        + values.take(MOST_VALUES_SHOWN).makeString(", ")
                        + (values.size() > MOST_VALUES_SHOWN ? ", ..." : ""));
            }
        }
        environment
                .stubs()
                .each(stub -> all.add("the stub for "
                        + (stub.at() instanceof Place.Label label
                                ? label.name()
                                : Disassembler.hexWord(addresses.of(stub.at())))));
        contract.convention()
                .setup()
                .ifPresent(setup -> all.add("memory that is as "
                        + usual.listing().line(addresses.of(setup)).label() + " leaves it"
                        + (contract.declarations().anySatisfy(each -> each.role() == Role.INPUT)
                                ? " when it is called with the same inputs"
                                : "")));

        all.addAllIterable(HardwarePremises.of(binding));
        if (environment.selfModifying()) {
            all.add("code that is as assembled on entry, whatever an earlier call wrote to it");
        }
        contract.model().boundaries().forEachWithIndex((boundary, i) -> {
            if ((reached & Boundaries.declared(i)) == 0) {
                all.add(((unreachable & Boundaries.declared(i)) == 0
                                ? "no case known to lie on "
                                : "no input at all on ")
                        + boundary.name());
            }
        });
        return all.distinct().toImmutable();
    }
}
