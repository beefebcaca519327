package org.z80check.proof.symbolic;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableLongObjectMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Edge;

/** The edges that some paths have taken, and on what conditions. */
public final class Trail {

    private final MutableLongObjectMap<MutableList<Expr>> guards = LongObjectMaps.mutable.empty();

    /** The edge is as {@link Edge#pack} gives it. */
    void add(long edge, Expr when) {
        guards.getIfAbsentPut(edge, Lists.mutable::empty).add(when);
    }

    public ImmutableList<Edge> edges() {
        return Edge.unpack(guards.keySet());
    }

    public Expr takes(Edge edge) {
        return Expr.any(guards.get(edge.packed()).distinct());
    }
}
