package org.z80check.emulator.machine;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Form;

/**
 * Hardware with a state of its own, which it keeps in slots. It is IR that {@link Wiring} adds to each instruction, so
 * every back end runs it.
 */
public interface Device {
    /**
     * The instruction that it is being added to. Registers in {@code code} are as before it, until {@link #after}.
     *
     * @param form none for a stub
     * @param ticks the fewest T-states that it takes
     * @param accesses how many reads and writes of memory it has still to make, the present one included */
    record Step(BlockBuilder code, Optional<Form> form, long ticks, int accesses) {
        public boolean is(String mnemonic) {
            return form.filter(own -> own.mnemonic().equals(mnemonic)).isPresent();
        }
    }

    /** A case that sets the {@code flag} has done {@code what} the device does not follow, so there is no proof. */
    record Unmodelled(Variable flag, String what) {}

    default ImmutableList<Unmodelled> unmodelled() {
        return Lists.immutable.empty();
    }

    /** Sets its state up for a call. The registers have been set. */
    default void enter(BlockBuilder code, Trial.Call call) {}

    /** What a load or an {@code in} gives, which is {@code usual} without it. */
    default Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        return usual;
    }

    /** It hears a store or an {@code out}. */
    default void write(Step step, Access.Kind kind, Expr address, Expr value) {}

    default void after(Step step) {}

    /** It hears that an interrupt has come. One that the routine has {@code awaited} is none that a case chose. */
    default void interrupt(BlockBuilder code, Expr awaited) {}

    /** It hears that a {@code halt} has ended, after any time, with no interrupt taken. */
    default void idle(BlockBuilder code) {}
}
