package org.z80check.analysis.flow;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.proof.terms.Valuation;

/** The variables that an address takes its high byte from, carries aside. {@code fixed} says that on some path it has none. */
record Bases(ImmutableList<Variable> variables, boolean fixed) {
    private static final long HIGH_BYTE = 0xFF00;
    private static final int NUDGE = 0x20;
    private static final int MOST_VARIABLES = 5;

    /** An address with a longer history is taken to be anything. */
    private static final int MOST_NODES = 400;

    private record Bits(Expr node, long mask) {}

    static Bases of(Expr address, Mint mint) {
        Descent descent = new Descent(mint);
        boolean fixed;
        int known;
        // A merge can be found to be fixed after a node that comes round to it has been judged.
        do {
            known = descent.fixed.size();
            descent.seen.clear();
            fixed = descent.isFixed(new Bits(address, HIGH_BYTE));
        } while (!fixed && descent.merges && known < descent.fixed.size());
        if (descent.variables.isEmpty() || descent.variables.size() > MOST_VARIABLES) {
            return new Bases(Lists.immutable.withAll(descent.variables), true);
        }
        Expr first = mint.atFirst(address);
        ImmutableList<Variable> all =
                Lists.immutable.withAll(descent.variables).reject(variable -> isIndex(variable, first));
        return new Bases(all, fixed || all.isEmpty());
    }

    /** The idiom {@code adc a,h; sub l} takes an index through the high byte, and out again. */
    private static boolean isIndex(Variable variable, Expr address) {
        long before = new Valuation(Map.of(variable, variable.min()), 0).of(address);
        long after = new Valuation(Map.of(variable, Math.min(variable.max(), variable.min() + NUDGE)), 0).of(address);
        return !variable.sameAs(Mint.SP) && before != after && Math.abs((short) (after - before)) <= 8 * NUDGE;
    }

    private static final class Descent {
        private final Mint mint;
        private final Set<Variable> variables = new LinkedHashSet<>();
        private final Set<Bits> seen = new HashSet<>();
        private final Set<Bits> fixed = new HashSet<>();
        private boolean merges;

        Descent(Mint mint) {
            this.mint = mint;
        }

        boolean isFixed(Bits bits) {
            if (seen.add(bits) && (seen.size() > MOST_NODES || judge(bits.node(), bits.mask()))) {
                fixed.add(bits);
            }
            return fixed.contains(bits);
        }

        private boolean judge(Expr node, long mask) {
            boolean smallStep = mask > 0xFF && node.min() >= -0x100 && node.max() <= 0x100;
            if (node.isConstant()
                    || (node instanceof Variable pass && mint.isCounted(pass) && !mint.isCounter(pass))
                    || node.isCondition()
                    || smallStep
                    || (node.range().ones() & mask) == 0) {
                return true;
            } else if (!mint.merged(node).isEmpty()) {
                merges = true;
                return countFixed(mint.merged(node), mask) > 0;
            } else if (node instanceof Variable variable) {
                variables.add(variable);
                return false;
            }
            Operation operation = (Operation) node;
            Expr right = operation.operand(1);
            Operator operator = operation.operator();
            if (operator == Operator.SELECT) {
                return countFixed(operation.operands().subList(1, 3), mask) > 0;
            } else if (right.isConstant() && (operator == Operator.SHL || operator == Operator.SHR)) {
                return isFixed(new Bits(
                        operation.operand(0), operator == Operator.SHL ? mask >> right.min() : mask << right.min()));
            }
            return countFixed(
                            operation.operands(),
                            right.isConstant() && operator == Operator.AND ? mask & right.min() : mask)
                    == 2;
        }

        /** Every one must be searched, so it does not stop at the first. */
        private long countFixed(List<Expr> nodes, long mask) {
            return nodes.stream().filter(node -> isFixed(new Bits(node, mask))).count();
        }
    }
}
