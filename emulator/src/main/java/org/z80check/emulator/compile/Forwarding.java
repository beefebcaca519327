package org.z80check.emulator.compile;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Trial;

/** Drops a node's loads from fixed addresses whose values it has just stored or loaded. */
final class Forwarding {
    private Forwarding() {}

    static Node of(Node node, Trial trial) {
        Substitution values = new Substitution();
        Map<Expr, Expr> known = new HashMap<>();
        MutableList<Access> kept = Lists.mutable.empty();
        for (Access access : node.block().accesses()) {
            Expr address = values.apply(access.address());
            // Only an ordinary cell holds what is written to it, and has no other address.
            boolean ordinary = address.isConstant()
                    && trial.memory().isPlainlyWritable((int) address.min())
                    && !trial.monitors().react(Event.LOAD, trial.memory().region(address));
            Expr held =
                    access.kind() == Access.Kind.LOAD && ordinary ? known.putIfAbsent(address, access.value()) : null;
            if (held != null) {
                values.replace(access.value(), held);
                continue;
            }
            kept.add(new Access(access.kind(), address, values.apply(access.value()), access.origin()));
            if (access.kind() == Access.Kind.STORE && ordinary) {
                known.put(address, values.apply(access.value()));
            } else if (access.kind() == Access.Kind.STORE) {
                known.clear();
            }
        }
        Block block = new Block(
                kept.toImmutable(),
                node.block().assignments().collect(each -> new Assignment(each.target(), values.apply(each.value()))));
        return new Node(block, values.apply(node.ticks()), values.apply(node.selector()), node.successors());
    }
}
