package org.z80check.emulator.compile;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;

/**
 * A run of instructions with one way in. After its block it goes to the successor that {@code selector} picks. Both
 * {@code selector} and {@code ticks} are in the block's terms. A successor is a node's index, or an outcome of {@link
 * CompiledTrial}; with none for the selector's value, the code gives up.
 */
record Node(Block block, Expr ticks, Expr selector, ImmutableList<Successor> successors) {
    /** Where to go if the selector has a value. */
    record Successor(int value, int target) {}

    Node withBlock(Block other) {
        return new Node(other, ticks, selector, successors);
    }

    /** With other indexes for the nodes that follow it. */
    Node renumbered(IntUnaryOperator index) {
        ImmutableList<Successor> ways = successors.collect(
                next -> next.target < 0 ? next : new Successor(next.value, index.applyAsInt(next.target)));
        return new Node(block, ticks, selector, ways);
    }

    List<Expr> exitValues() {
        return List.of(ticks, selector);
    }
}
