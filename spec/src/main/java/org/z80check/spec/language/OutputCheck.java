package org.z80check.spec.language;

import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Role;
import org.z80check.spec.language.syntax.Token;

/** Refuses a contract that leaves an output unchecked, because a run that checked nothing must never pass. */
final class OutputCheck {
    private OutputCheck() {}

    static void check(
            Model model,
            boolean statesRules,
            ImmutableList<Environment.Stub> stubs,
            Drafts drafts,
            Variables variables,
            Predicate<String> waived,
            Token name) {
        Set<Variable> mentioned = Walk.variables(model.expectations().collect(Model.Expectation::holds));
        boolean checks = statesRules || stubs.anySatisfy(stub -> stub.expects().notEmpty());
        for (Declaration declaration : variables.declarations()) {
            for (Field field : declaration.fields()) {
                if (mentioned.contains(field.exit())) {
                    checks = true;
                } else if (declaration.role() == Role.OUTPUT && !waived.test(declaration.name())) {
                    Token output = drafts.named(declaration.name(), name.location())
                            .written
                            .name();
                    throw output.error(
                            "nothing says what output `" + field.name() + "` must be",
                            "Add `expect " + field.name() + " = ...`, or an `ensure` that mentions it.");
                }
            }
        }
        if (!checks) {
            throw name.error(
                    "contract `" + name.text() + "` checks nothing",
                    "Add an `output` and an `expect`, an `ensure` or a `limit`.");
        }
    }
}
