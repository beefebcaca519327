package org.z80check.emulator.compile;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** Drops the flags, registers and reads whose values nothing uses. Sets of slots are bit sets. */
record Liveness(boolean loadsAreHeard) {
    /** A block without its dead parts, and the slots that it and what follows need. */
    record Pruned(Block block, BitSet liveIn) {}

    /** Nodes without their dead parts, and the slots that each needs. */
    record PrunedGraph(List<Node> nodes, List<BitSet> liveIn, BitSet liveOnReturn) {
        BitSet liveAt(int target) {
            return target == CompiledTrial.RETURNED ? liveOnReturn : liveIn.get(target);
        }
    }

    Pruned prune(Block block, List<Expr> alsoUsed, BitSet liveOut) {
        ImmutableList<Assignment> assignments =
                block.assignments().select(each -> liveOut.get(each.target().slot()));
        Set<Expr> used = Walk.nodes(alsoUsed);
        Consumer<Expr> use = root -> Walk.postOrder(root, used::contains, used::add);
        assignments.each(assignment -> use.accept(assignment.value()));
        MutableList<Access> accesses = Lists.mutable.empty();
        for (Access access : block.accesses().asReversed()) {
            if (hasEffect(access.kind()) || (access.kind().reads() && used.contains(access.value()))) {
                accesses.add(access);
                use.accept(access.address());
                use.accept(access.value());
            }
        }
        BitSet liveIn = (BitSet) liveOut.clone();
        assignments.each(assignment -> liveIn.clear(assignment.target().slot()));
        for (Expr node : used) {
            if (node instanceof Variable variable && variable.hasSlot()) {
                liveIn.set(variable.slot());
            }
        }
        return new Pruned(new Block(accesses.reverseThis().toImmutable(), assignments), liveIn);
    }

    /** Nothing is live where the code times out or gives up, since the interpreter reruns such a case. */
    PrunedGraph prune(List<Node> nodes, BitSet liveOnReturn) {
        List<BitSet> liveIn = new ArrayList<>(Collections.nCopies(nodes.size(), new BitSet()));
        PrunedGraph graph = new PrunedGraph(new ArrayList<>(nodes), liveIn, liveOnReturn);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = nodes.size() - 1; i >= 0; i--) {
                Node node = nodes.get(i);
                BitSet liveOut = new BitSet();
                node.successors().each(successor -> liveOut.or(graph.liveAt(successor.target())));
                Pruned pruned = prune(node.block(), node.exitValues(), liveOut);
                graph.nodes().set(i, node.withBlock(pruned.block()));
                changed |= !liveIn.set(i, pruned.liveIn()).equals(pruned.liveIn());
            }
        }
        return graph;
    }

    private boolean hasEffect(Access.Kind kind) {
        return switch (kind) {
            case STORE, POKE, IN, OUT, NOISE, FETCH -> true;
            case LOAD -> loadsAreHeard;
            case PEEK, GARBAGE, COMPARE -> false;
        };
    }
}
