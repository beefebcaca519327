package org.z80check.kernel.problem;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.program.Program;

/**
 * What the engines and the prover decide: whether a routine breaks a rule, for any input and garbage in any layout.
 * Threads share one.
 *
 * @param name what reports call the rules as a whole
 * @param setup where the set-up routine is named, if there is one
 */
public record Problem(
        String name,
        Program program,
        ImmutableList<InputField> inputs,
        ImmutableList<Requirement> requirements,
        ImmutableList<Boundary> boundaries,
        ImmutableList<Drawing> drawings,
        Aims aims,
        Slots slots,
        Optional<Location> setup,
        Harnesses harnesses,
        Optional<ExternalModel> model) {

    public Harness usual() {
        return harnesses.find(Layout.USUAL.key()).orElseThrow();
    }

    /** The usual layout stands in for one that this problem lacks. */
    public Harness harness(String layout) {
        return harnesses.find(layout).orElseGet(this::usual);
    }

    /** One for each layout that there is room for, the usual one first. */
    public ImmutableList<Harness> allHarnesses() {
        return harnesses
                .layouts()
                .flatCollect(layout -> harnesses.find(layout.key()).stream().toList());
    }

    /** The inputs that a case chooses: all but those that the program or the layout fixes. */
    public ImmutableList<InputField> freeInputs(Harness harness) {
        return inputs.reject(field -> harness.knowns().fixed().containsKey(field.entry()));
    }

    public ImmutableList<NamedValue> named(Case given) {
        return inputs.collectWithIndex(
                (field, i) -> new NamedValue(field.name(), given.inputs().get(i)));
    }

    /** Whether the inputs meet every requirement. */
    public Expr admits() {
        return Expr.all(requirements.collect(Requirement::holds).castToList());
    }

    public InputException nothingAdmitted(boolean certain) {
        return requirements
                .getFirst()
                .location()
                .error(
                        (certain ? "no input meets" : "no input was found that meets") + " every `require`: "
                                + requirements.collect(Requirement::text).makeString("; "),
                        "A run that checks nothing cannot pass. Loosen a `require`, and mind table values that the program fixes.");
    }
}
