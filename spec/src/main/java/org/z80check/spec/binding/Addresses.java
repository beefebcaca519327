package org.z80check.spec.binding;

import org.eclipse.collections.api.map.primitive.ImmutableObjectIntMap;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Symbol;
import org.z80check.kernel.problem.Linked;
import org.z80check.spec.contract.Place;

/** Where one layout has put everything. */
public record Addresses(
        Linked linked, ImmutableObjectIntMap<String> placedLabels, ImmutableObjectIntMap<Place> pointers) {
    public Image image() {
        return linked.image();
    }

    public int sp() {
        return linked.sp();
    }

    /** The first byte of a place in memory. */
    public int of(Place place) {
        if (place instanceof Place.Address address) {
            return address.address() & 0xFFFF;
        } else if (place instanceof Place.Label label) {
            long base = placedLabels.containsKey(label.name())
                    ? placedLabels.get(label.name())
                    : image().symbols().find(label.name()).orElseThrow().value();
            return (int) (base + label.offset()) & 0xFFFF;
        } else if (place instanceof Place.Stack stack) {
            return (sp() + stack.offset()) & 0xFFFF;
        } else if (place instanceof Place.Pointer pointer) {
            return (pointers.getOrThrow(pointer.holder()) + pointer.offset()) & 0xFFFF;
        }
        throw new IllegalArgumentException(place + " is not in memory");
    }

    /** The bank that a symbol says it is in, or else 0. */
    int bankOf(Place place) {
        return place instanceof Place.Label label
                ? image().symbols().find(label.name()).map(Symbol::bank).orElse(0)
                : 0;
    }
}
