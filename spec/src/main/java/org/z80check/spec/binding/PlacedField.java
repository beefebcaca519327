package org.z80check.spec.binding;

import org.eclipse.collections.api.list.ListIterable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.program.Span;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.contract.Role;

/** A field and its own storage. A label here is one that the program defines, or one that a layout places. */
public record PlacedField(Declaration declaration, Field field, Place place, PlaceClause clause) {
    public String name() {
        return field.name();
    }

    /** The name of the variable that it belongs to. */
    public String variable() {
        return declaration.name();
    }

    public Role role() {
        return declaration.role();
    }

    public Variable entry() {
        return field.entry();
    }

    public Variable exit() {
        return field.exit();
    }

    public int size() {
        return place instanceof Place.Flag ? 1 : field.type().bytes();
    }

    public boolean inMemory() {
        return place.inMemory();
    }

    /** The bits of its storage that it takes, with the first byte lowest. */
    long mask() {
        Span taken = span();
        return ((1L << taken.size()) - 1) << taken.start();
    }

    /** The bits that it takes of one byte of its storage. */
    int mask(int index) {
        return (int) (mask() >> (8 * index)) & 0xFF;
    }

    /** Its value as it is stored. */
    public Expr encode(Expr value) {
        Expr stored = place instanceof Place.Flag flag && flag.negated() ? value.not() : value;
        return stored.and(mask() >> span().start()).shl(span().start());
    }

    /** The value that its bytes hold, lowest first. */
    public Expr decode(ListIterable<Expr> bytes) {
        Expr stored = Expr.ZERO;
        for (int i = 0; i < bytes.size(); i++) {
            stored = stored.or(bytes.get(i).shl(8 * i));
        }
        return decode(stored);
    }

    /** The value that its storage holds. */
    public Expr decode(Expr storage) {
        Expr value = storage.and(mask()).shr(span().start());
        if (place instanceof Place.Flag flag) {
            return flag.negated() ? value.not() : value;
        }
        return field.type().signed() ? value.signed(span().size()) : value;
    }

    private Span span() {
        return place instanceof Place.Flag ? new Span(0, 1) : clause.bits().orElse(new Span(0, 8 * size()));
    }
}
