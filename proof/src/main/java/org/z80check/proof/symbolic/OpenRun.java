package org.z80check.proof.symbolic;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;

/**
 * Every path from one instruction to the places where an {@link Opening} ends it, as expressions over garbage.
 *
 * @param touches in an order that each path keeps
 * @param fails when a path breaks a rule of the harness
 * @param gap why some paths were not followed exactly
 */
public record OpenRun(
        ImmutableList<Finish> finishes, ImmutableList<Touch> touches, Expr fails, Optional<String> gap, long steps) {
    /** How some paths end. */
    public enum Way {
        /** Before an instruction that they came to by a jump, or by running on. */
        STOPPED,
        /** Before an instruction that they called. */
        CALLED,
        /** After an instruction that left for the address in PC. */
        LEFT
    }

    /**
     * The state of the paths that end in one way.
     *
     * @param written the cells that they wrote, by their own addresses
     * @param pointed the addresses that they wrote through pointers
     * @param cell the byte in one of their own cells
     * @param behind the byte that a pointer finds
     */
    public record Finish(
            Expr when,
            Way way,
            int bank,
            int address,
            Function<Register, Expr> register,
            IntSet written,
            ImmutableList<Expr> pointed,
            IntFunction<Expr> cell,
            UnaryOperator<Expr> behind) {
        static Finish of(State state, SymbolicBus.World world) {
            SymbolicBus bus = new SymbolicBus(world, state, Machine.HARNESS);
            return new Finish(
                    state.guard.holds(),
                    Objects.requireNonNull(state.way),
                    world.harness().trial().memory().banking().bankAt(state.banks, state.pc),
                    state.pc,
                    state::get,
                    state.written().select(cell -> cell < MemoryMap.PORTS_IN),
                    state.stores.collect(PointerStore::address).distinct(),
                    bus::cell,
                    bus::behind);
        }
    }

    /** An access by the instruction at {@code site}. {@code possible} has each address that it can be, or none for a pointer or a port. */
    public record Touch(Event event, int site, int bank, Expr address, IntList possible, Expr value, Expr when) {}
}
