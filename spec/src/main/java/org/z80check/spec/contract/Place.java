package org.z80check.spec.contract;

import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Register;

/** Storage, before a layout has given it an address. Equal places are the same storage. */
public sealed interface Place {
    default boolean inMemory() {
        return this instanceof Absolute || this instanceof Stack || this instanceof Pointer;
    }

    /** The place that holds the pointer to this one, if it is behind one. */
    default Place holderOrSelf() {
        return this instanceof Pointer pointer ? pointer.holder() : this;
    }

    /** Some bytes of a place that is wide enough for them. */
    default Place part(int offset, int size) {
        if (this instanceof Registers registers) {
            return new Registers(registers.lowFirst().drop(offset).take(size));
        } else if (this instanceof Port port) {
            return new Port(port.number(), port.index() + offset);
        } else if (this instanceof Stack stack) {
            return new Stack(stack.offset() + offset);
        } else if (this instanceof Pointer pointer) {
            return new Pointer(pointer.holder(), pointer.offset() + offset);
        } else if (this instanceof Label label) {
            return new Label(label.name(), label.offset() + offset, label.location());
        } else if (this instanceof Address address) {
            return new Address(address.address() + offset, address.location());
        }
        return this;
    }

    /** Byte registers, lowest first: {@code de:hl} is L, H, E, D. There is one for each byte of what lives here. */
    record Registers(ImmutableList<Register> lowFirst) implements Place {}

    /** One bit. {@code flag.nz} is the zero flag, negated. */
    record Flag(Register flag, boolean negated) implements Place {}

    /** A byte that {@code in} reads for an input, or that {@code out} writes for an output. {@code index} counts those before it. */
    record Port(int number, int index) implements Place {}

    /** {@code [sp+offset]} on entry, when SP points at the return address. */
    record Stack(int offset) implements Place {}

    /** Memory behind a pointer, which {@code holder} has on entry: a register pair, or a word on the stack or in memory. */
    record Pointer(Place holder, int offset) implements Place {}

    /** A place that the program names. */
    sealed interface Absolute extends Place, Located {}

    /** A symbol of the program, or a name that its source leaves undefined. */
    record Label(String name, int offset, Location location) implements Absolute {
        /** Where it was written is no part of its identity. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Label that && that.name.equals(name) && that.offset == offset;
        }

        @Override
        public int hashCode() {
            return name.hashCode() * 31 + offset;
        }
    }

    /** A literal address. */
    record Address(int address, Location location) implements Absolute {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Address that && that.address == address;
        }

        @Override
        public int hashCode() {
            return address;
        }
    }
}
