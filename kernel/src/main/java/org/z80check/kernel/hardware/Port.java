package org.z80check.kernel.hardware;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Disassembler;

/** A port. One above 255 is matched on all sixteen address lines, and any other on the low eight. */
public record Port(int number) {
    public boolean isWide() {
        return number > 0xFF;
    }

    public int low() {
        return number & 0xFF;
    }

    Expr matches(Expr address) {
        return isWide()
                ? address.and(0xFF).eq(low()).and(address.shr(8).eq(number >> 8))
                : address.and(0xFF).eq(number);
    }

    static Expr anyMatches(ImmutableList<Port> ports, Expr address) {
        return Expr.any(ports.collect(port -> port.matches(address)).castToList());
    }

    @Override
    public String toString() {
        return "port " + (isWide() ? Disassembler.hexWord(number) : Disassembler.hexByte(number));
    }
}
