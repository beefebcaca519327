package org.z80check.kernel.hardware;

import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;

/** One that hears each access to a port, in either direction. */
interface PortDevice extends Guarding {
    void access(Step step, Access.Kind kind, Expr address);

    @Override
    default Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        if (kind == Access.Kind.IN) {
            access(step, kind, address);
        }
        return usual;
    }

    @Override
    default void write(Step step, Access.Kind kind, Expr address, Expr value) {
        if (kind == Access.Kind.OUT) {
            access(step, kind, address);
        }
    }
}
