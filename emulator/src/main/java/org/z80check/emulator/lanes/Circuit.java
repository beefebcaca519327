package org.z80check.emulator.lanes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntStacks;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.stack.primitive.MutableIntStack;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** Expressions as gates on columns of bits, ready for {@link Lanes}. Threads share one. */
public final class Circuit {

    /** One bit of a variable that has no definition, and its column. */
    record Source(Variable variable, int bit, int column) {}

    /** The numbers in {@link #steps} for each gate: its kind, its column, and its operands as wires of columns. */
    static final int STEP = 5;

    private final List<Source> sources = new ArrayList<>();
    private final Map<Expr, int[]> outputs = new HashMap<>();
    private final int[] steps;
    private int columns = 1;

    /**
     * A definition takes no value outside its variable's range, and mentions only variables without one. Those must take all the values of
     * some low bits.
     */
    public Circuit(Iterable<Expr> wanted, Map<Variable, Expr> definitions) {
        Netlist net = new Netlist();
        Map<Expr, Wires> wires = new HashMap<>();
        List<Variable> free = new ArrayList<>();
        Blaster blaster = new Blaster(net);
        for (Expr node : Walk.nodes(Lists.mutable.withAll(definitions.values()).withAll(wanted))) {
            Wires own;
            if (node instanceof Operation operation) {
                IntFunction<Wires> operand = i -> requireNonNull(wires.get(operation.operand(i)));
                own = blaster.apply(operation, operand.apply(0), operand.apply(1), operand.apply(2));
            } else if (node instanceof Variable variable && !definitions.containsKey(variable)) {
                free.add(variable);
                own = Wires.of(bits(variable) + 1, i -> i < bits(variable) ? net.source() : Netlist.ZERO);
            } else {
                own = node.isConstant() ? Wires.constant(node.min()) : requireNonNull(wires.get(definitions.get(node)));
            }
            wires.put(node, own.within(node.range()));
        }
        for (Expr each : wanted) {
            Wires own = requireNonNull(wires.get(each));
            outputs.put(
                    each,
                    IntStream.range(0, own.width())
                            .map(i -> net.upright(own.bit(i)) / 2)
                            .toArray());
        }
        int[] columnOf = new int[net.size()];
        steps = schedule(net, columnOf);
        outputs.values().forEach(gates -> Arrays.setAll(gates, i -> columnOf[gates[i]]));
        free.forEach(variable -> IntStream.range(0, bits(variable))
                .mapToObj(bit -> new Source(
                        variable,
                        bit,
                        columnOf[requireNonNull(wires.get(variable)).bit(bit) / 2]))
                .filter(source -> source.column() > 0)
                .forEach(sources::add));
    }

    /** Whether a variable takes all the values of some low bits, and so needs no definition. */
    public static boolean isPlain(Variable variable) {
        return variable.min() == 0 && Long.bitCount(variable.range().size()) == 1;
    }

    /** About how many an operation takes. */
    public static long gates(Operation operation) {
        long first = operation.operand(0).range().signedBits();
        long second = operation.operand(1).range().signedBits();
        boolean isFixed = operation.operand(1).isConstant();
        return switch (operation.operator()) {
            case ADD, SUB, EQ, LT -> 2 * Math.max(first, second);
            case MUL, DIV, REM -> 3 * first * second;
            case AND, OR, XOR -> isFixed ? 0 : Math.min(first, second) - 1;
            case SHL, SHR -> isFixed ? 0 : second * operation.range().signedBits();
            case SELECT -> operation.range().signedBits() - 1;
        };
    }

    /** About the work for one case, in gates. */
    public int cost() {
        return steps.length / STEP + sources.size();
    }

    public int columns() {
        return columns;
    }

    List<Source> sources() {
        return sources;
    }

    int[] steps() {
        return steps;
    }

    /** The column of each bit of an output. The last is its sign. */
    int[] columns(Expr output) {
        return requireNonNull(outputs.get(output));
    }

    private static int bits(Variable variable) {
        if (!isPlain(variable)) {
            throw new IllegalArgumentException(variable + " needs a definition");
        }
        return Long.bitCount(variable.max());
    }

    /** Leaves out the gates that no output needs. A column is used again as soon as it is free, so that it stays in the cache. */
    private int[] schedule(Netlist net, int[] columnOf) {
        int[] lastUse = new int[net.size()];
        outputs.values().forEach(gates -> Arrays.stream(gates).forEach(gate -> lastUse[gate] = Integer.MAX_VALUE));
        for (int gate = net.size() - 1; gate > 0; gate--) {
            for (int i = 0; i < 3 && lastUse[gate] > 0; i++) {
                int operand = net.operand(gate, i) / 2;
                lastUse[operand] =
                        net.kind(operand) == Gate.SOURCE ? Integer.MAX_VALUE : Math.max(lastUse[operand], gate);
            }
        }
        MutableIntList code = IntLists.mutable.empty();
        MutableIntStack unused = IntStacks.mutable.empty();
        for (int gate = 1; gate < net.size(); gate++) {
            if (lastUse[gate] > 0 && net.kind(gate) == Gate.SOURCE) {
                columnOf[gate] = columns++;
            } else if (lastUse[gate] > 0) {
                code.addAll(net.kind(gate).ordinal(), 0);
                for (int i = 0; i < 3; i++) {
                    int wire = net.operand(gate, i);
                    code.add(2 * columnOf[wire / 2] + wire % 2);
                    if (lastUse[wire / 2] == gate) {
                        lastUse[wire / 2] = 0;
                        unused.push(columnOf[wire / 2]);
                    }
                }
                columnOf[gate] = unused.isEmpty() ? columns++ : unused.pop();
                code.set(code.size() - STEP + 1, columnOf[gate]);
            }
        }
        return code.toArray();
    }
}
