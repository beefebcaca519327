package org.z80check.emulator.compile;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Walk;

/**
 * The order in which a block's values are computed. A value that is used once is computed where it is used, on the
 * operand stack. The others are {@code kept}, each under a number.
 */
final class Schedule {
    private static final int LARGEST_INLINED = 24;

    /** One statement of the generated code. */
    sealed interface Step {}

    record Keep(Expr value) implements Step {}

    record Perform(Access access) implements Step {}

    record Assign(Assignment assignment) implements Step {}

    private final List<Step> steps = new ArrayList<>();
    private final MutableObjectIntMap<Expr> uses = ObjectIntMaps.mutable.empty();
    private final MutableObjectIntMap<Expr> inlinedSize = ObjectIntMaps.mutable.empty();
    private final MutableObjectIntMap<Expr> kept = ObjectIntMaps.mutable.empty();
    private final Set<Expr> assigned = new HashSet<>();

    /** {@code exitValues} can still be computed after the last step. */
    Schedule(Block block, List<Expr> exitValues) {
        List<Expr> roots = block.roots();
        roots.addAll(exitValues);
        roots.forEach(root -> uses.addToValue(root, 1));
        Walk.nodes(roots).forEach(node -> node.operands().forEach(operand -> uses.addToValue(operand, 1)));
        block.assignments().each(assignment -> assigned.add(assignment.target()));
        for (Access access : block.accesses()) {
            prepare(access.address());
            if (access.kind().reads()) {
                kept.put(access.value(), kept.size());
                inlinedSize.put(access.value(), 1);
            } else {
                prepare(access.value());
            }
            steps.add(new Perform(access));
        }
        roots.forEach(this::prepare);
        block.assignments().each(assignment -> steps.add(new Assign(assignment)));
    }

    List<Step> steps() {
        return steps;
    }

    /** The number that a value is kept under, or -1. */
    int numberOf(Expr value) {
        return kept.getIfAbsent(value, -1);
    }

    int keptCount() {
        return kept.size();
    }

    private void prepare(Expr root) {
        Walk.postOrder(root, inlinedSize::containsKey, node -> {
            int size = 1;
            for (Expr operand : node.operands()) {
                size += inlinedSize.get(operand);
            }
            // A slot that the block assigns is read before any assignment, since they all take effect at once.
            boolean keep = assigned.contains(node) || (size > 1 && uses.get(node) > 1) || size > LARGEST_INLINED;
            inlinedSize.put(node, keep ? 1 : size);
            if (keep) {
                kept.put(node, kept.size());
                steps.add(new Keep(node));
            }
        });
    }
}
