package org.z80check.emulator.ir;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Writes a {@link Block} as if its steps took effect one after another. */
public class BlockBuilder implements Block.Effects {
    private final MutableList<Access> accesses = Lists.mutable.empty();
    private final Map<Variable, Expr> values = new LinkedHashMap<>();
    private int origin;

    public final Expr get(Variable slot) {
        return values.getOrDefault(slot, slot);
    }

    public final void set(Variable slot, Expr value) {
        if (!slot.range().contains(value.range())) {
            throw new IllegalArgumentException(slot + " cannot hold " + value.range());
        }
        values.put(slot, value);
    }

    /** An expression over slots, as they stand now. */
    public final Expr current(Expr expr) {
        return new Substitution(this::get).apply(expr);
    }

    /** Puts the accesses that follow down to an instruction. */
    public final void setOrigin(int instruction) {
        origin = instruction;
    }

    /** Runs another block here. */
    public final void append(Block block) {
        for (Assignment assignment : block.apply(this::get, this)) {
            set(assignment.target(), assignment.value());
        }
    }

    @Override
    public final Expr read(Access.Kind kind, Expr address) {
        Variable result = Variable.free("read" + accesses.size(), 0, 0xFF);
        accesses.add(new Access(kind, address, result, origin));
        return result;
    }

    @Override
    public final void write(Access.Kind kind, Expr address, Expr value) {
        accesses.add(new Access(kind, address, value, origin));
    }

    public final Block build() {
        MutableList<Assignment> assignments = Lists.mutable.empty();
        values.forEach((slot, value) -> {
            if (!value.sameAs(slot)) {
                assignments.add(new Assignment(slot, value));
            }
        });
        return new Block(accesses.toImmutable(), assignments.toImmutable());
    }
}
