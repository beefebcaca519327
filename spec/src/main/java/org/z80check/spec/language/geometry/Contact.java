package org.z80check.spec.language.geometry;

import org.z80check.emulator.ir.Expr;

/**
 * How two shapes lie. They meet if they share a point. They overlap if one reaches into the inside of the other, or
 * their edges cross; shapes that meet without that only touch.
 */
public record Contact(Expr meets, Expr overlaps) {
    public Expr touches() {
        return meets.and(overlaps.not());
    }

    /** The contact of things that are {@code distance} apart and meet within {@code reach}. */
    static Contact within(Expr distance, Expr reach) {
        return new Contact(distance.le(reach), distance.lt(reach));
    }

    Contact and(Contact other) {
        return new Contact(meets.and(other.meets), overlaps.and(other.overlaps));
    }

    Contact or(Contact other) {
        return new Contact(meets.or(other.meets), overlaps.or(other.overlaps));
    }

    Contact orElse(Expr keep, Contact other) {
        return new Contact(keep.select(meets, other.meets), keep.select(overlaps, other.overlaps));
    }
}
