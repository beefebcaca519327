package org.z80check.emulator.ir;

import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** A block flattened into arrays, for the interpreter. Step {@code i} leaves its value in {@code scratch[i]}. */
public final class Tape {
    private static final Operator[] OPERATORS = Operator.values();
    private static final Access.Kind[] ACCESSES = Access.Kind.values();
    private static final int CONSTANT = -1;
    private static final int SLOT = -2;
    private static final int READ = -3;
    private static final int WRITE = -4;
    private static final int ASSIGN = -5;

    /** Four numbers a step: an operator's ordinal or one of the codes above, then its arguments. */
    private final int[] steps;

    /** The constant, slot or operation of each step, or the slot that it assigns. */
    private final Expr[] nodes;

    /** The step of each access's address. One that is a constant has a step to itself. */
    private final int[] addresses;

    private Tape(int[] steps, Expr[] nodes, int[] addresses) {
        this.steps = steps;
        this.nodes = nodes;
        this.addresses = addresses;
    }

    /** One that only computes. */
    public Tape(Assignment... assignments) {
        this(new Block(Lists.immutable.empty(), Lists.immutable.of(assignments)));
    }

    public Tape(Block block) {
        Flattener flat = new Flattener();
        addresses = new int[block.accesses().size()];
        int count = 0;
        for (Access access : block.accesses()) {
            int address = access.address().isConstant() ? flat.add(access.address()) : flat.index(access.address());
            addresses[count++] = address;
            if (access.kind().reads()) {
                flat.indexes.put(
                        access.value(),
                        flat.add(access.value(), READ, access.kind().ordinal(), address, 0));
            } else {
                flat.add(access.value(), WRITE, access.kind().ordinal(), address, flat.index(access.value()));
            }
        }
        block.assignments().forEach(assignment -> flat.index(assignment.value()));
        for (Assignment assignment : block.assignments()) {
            flat.add(assignment.target(), ASSIGN, assignment.target().slot(), flat.index(assignment.value()), 0);
        }
        steps = flat.steps.toArray();
        nodes = flat.nodes.toArray(new Expr[0]);
    }

    /** The tape of a block. That is quick if it is like the {@code own} block of this one but for the numbers of its addresses. */
    public Tape moved(Block own, Block other) {
        boolean alike = own.assignments().equals(other.assignments())
                && own.accesses()
                        .corresponds(
                                other.accesses(),
                                (one, two) -> one.kind() == two.kind()
                                        && one.value().sameAs(two.value())
                                        && one.address().isConstant()
                                        && two.address().isConstant());
        if (!alike) {
            return new Tape(other);
        }
        Tape moved = new Tape(steps.clone(), nodes.clone(), addresses);
        other.accesses().forEachWithIndex((access, i) -> {
            moved.nodes[addresses[i]] = access.address();
            moved.steps[4 * addresses[i] + 1] = (int) (access.address().min() >> 32);
            moved.steps[4 * addresses[i] + 2] = (int) access.address().min();
        });
        return moved;
    }

    /** The length that {@link #run} needs of its scratch array. */
    public int length() {
        return steps.length / 4;
    }

    public void run(long[] slots, long[] scratch, Bus bus) {
        int[] code = steps;
        for (int at = 0, i = 0; at < code.length; at += 4, i++) {
            int a = code[at + 1];
            int b = code[at + 2];
            int c = code[at + 3];
            switch (code[at]) {
                case CONSTANT -> scratch[i] = (long) a << 32 | Integer.toUnsignedLong(b);
                case SLOT -> scratch[i] = slots[a];
                case READ -> scratch[i] = bus.read(ACCESSES[a], (int) scratch[b]);
                case WRITE -> bus.write(ACCESSES[a], (int) scratch[b], (int) scratch[c]);
                case ASSIGN -> slots[a] = scratch[b];
                default -> scratch[i] = OPERATORS[code[at]].apply(scratch[a], scratch[b], scratch[c]);
            }
        }
    }

    /** As {@link Block#apply}, which has to find its way through the block each time. */
    public MutableList<Assignment> apply(Function<Variable, Expr> slots, Block.Effects effects) {
        Expr[] values = new Expr[nodes.length];
        MutableList<Assignment> assignments = Lists.mutable.empty();
        for (int at = 0, i = 0; at < steps.length; at += 4, i++) {
            int a = steps[at + 1];
            int b = steps[at + 2];
            int c = steps[at + 3];
            switch (steps[at]) {
                case CONSTANT -> values[i] = nodes[i];
                case SLOT -> values[i] = slots.apply((Variable) nodes[i]);
                case READ -> values[i] = effects.read(ACCESSES[a], values[b]);
                case WRITE -> effects.write(ACCESSES[a], values[b], values[c]);
                case ASSIGN -> assignments.add(new Assignment((Variable) nodes[i], values[b]));
                default -> values[i] = ((Operation) nodes[i]).with(values[a], values[b], values[c]);
            }
        }
        return assignments;
    }

    private static final class Flattener {
        private final MutableIntList steps = IntLists.mutable.empty();
        private final MutableList<Expr> nodes = Lists.mutable.empty();
        private final MutableObjectIntMap<Expr> indexes = ObjectIntMaps.mutable.empty();

        int index(Expr root) {
            Walk.postOrder(root, indexes::containsKey, node -> indexes.put(node, add(node)));
            return indexes.get(root);
        }

        private int add(Expr node) {
            if (node instanceof Operation operation) {

                return add(
                        node,
                        operation.operator().ordinal(),
                        indexes.get(operation.operand(0)),
                        indexes.get(operation.operand(1)),
                        indexes.get(operation.operand(2)));
            }
            return node instanceof Variable variable
                    ? add(node, SLOT, variable.slot(), 0, 0)
                    : add(node, CONSTANT, (int) (node.min() >> 32), (int) node.min(), 0);
        }

        int add(Expr node, int code, int a, int b, int c) {
            nodes.add(node);
            steps.addAll(code, a, b, c);
            return steps.size() / 4 - 1;
        }
    }
}
