package org.z80check.emulator.compile;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Span;

/**
 * Writes a routine's nodes as methods. Registers live in locals. A method that must go to a node of another puts the
 * live ones back in their slots, and returns that node's index.
 */
final class GraphMethods {
    private static final int BYTES_PER_TRANSFER = 8;
    private static final int BYTES_PER_SUCCESSOR = 40;

    private final Trial trial;
    private final Liveness.PrunedGraph graph;
    private final Span part;
    private final Method method;
    private final Map<Integer, Label> labels = new HashMap<>();
    private final Label timeout = new Label();
    private final Label giveUp = new Label();

    private GraphMethods(Trial trial, Liveness.PrunedGraph graph, Span part, Method method) {
        this.trial = trial;
        this.graph = graph;
        this.part = part;
        this.method = method;
    }

    /** Writes the methods {@code prefix_0} and so on, and returns the nodes of each. */
    static List<Span> write(ClassWriter owner, String prefix, Trial trial, Liveness.PrunedGraph graph) {
        List<Span> parts = partition(trial, graph);
        for (int i = 0; i < parts.size(); i++) {
            new GraphMethods(trial, graph, parts.get(i), new Method(owner, prefix + "_" + i)).write();
        }
        return parts;
    }

    private static List<Span> partition(Trial trial, Liveness.PrunedGraph graph) {
        List<Span> parts = new ArrayList<>();
        int first = 0;
        int size = 0;
        for (int i = 0; i < graph.nodes().size(); i++) {
            Method draft = Method.draft();
            Node node = graph.nodes().get(i);
            new GraphMethods(trial, graph, new Span(i, 1), draft).node(i);
            int nodeSize = draft.size() + node.successors().size() * BYTES_PER_SUCCESSOR;
            if (size > 0 && size + nodeSize > Method.SIZE_LIMIT - 3 * Register.SLOTS * BYTES_PER_TRANSFER) {
                parts.add(new Span(first, i - first));
                first = i;
                size = 0;
            }
            size += nodeSize;
        }
        parts.add(new Span(first, graph.nodes().size() - first));
        return parts;
    }

    private void write() {
        int[] entries = entries();
        BitSet loaded = new BitSet();
        Arrays.stream(entries).forEach(entry -> loaded.or(graph.liveAt(entry)));
        int[] exits = IntStream.range(part.start(), part.end())
                .flatMap(this::targets)
                .filter(target -> target >= 0 && !part.contains(target))
                .distinct()
                .toArray();
        BitSet saved = new BitSet();
        Arrays.stream(exits).forEach(exit -> saved.or(graph.liveAt(exit)));
        // The exits share one spill, so each register in it must hold a value on every path.
        loaded.or(saved);
        registers(loaded).forEach(slot -> {
            method.element(Method.SLOTS, slot);
            method.emit(Opcodes.LALOAD);
            method.local(LSTORE, ValueEmitter.localOf(slot));
        });
        method.fetch("cycles", "()J", LSTORE, Method.CYCLES);
        if (entries.length > 1 || entries[0] != part.start()) {
            method.local(ILOAD, Method.NODE);
            Label[] targets = Arrays.stream(entries).mapToObj(this::label).toArray(Label[]::new);
            method.code().visitLookupSwitchInsn(giveUp, entries, targets);
        }
        IntStream.range(part.start(), part.end()).forEach(this::node);
        Label leave = new Label();
        for (int exit : exits) {
            method.code().visitLabel(label(exit));
            method.pushInt(exit);
            method.code().visitJumpInsn(GOTO, leave);
        }
        method.code().visitLabel(leave);
        spillAndReturn(saved);
        outcomes();
        method.end();
    }

    private void outcomes() {
        method.code().visitLabel(label(CompiledTrial.RETURNED));
        method.pushInt(CompiledTrial.RETURNED);
        spillAndReturn(graph.liveOnReturn());
        method.code().visitLabel(timeout);
        method.pushInt(CompiledTrial.TIMED_OUT);
        spillAndReturn(new BitSet());
        method.code().visitLabel(giveUp);
        method.returnInt(CompiledTrial.GAVE_UP);
    }

    /** The nodes of this part that can be reached from outside it. Nodes are numbered as found, so there is one. */
    private int[] entries() {
        IntStream outside = IntStream.range(0, graph.nodes().size()).filter(node -> !part.contains(node));
        return IntStream.concat(IntStream.of(0), outside.flatMap(this::targets))
                .filter(part::contains)
                .distinct()
                .sorted()
                .toArray();
    }

    private IntStream targets(int node) {
        return graph.nodes().get(node).successors().stream().mapToInt(Node.Successor::target);
    }

    private void node(int index) {
        Node node = graph.nodes().get(index);
        method.code().visitLabel(label(index));
        Schedule schedule = new Schedule(node.block(), node.exitValues());
        StepEmitter steps = new StepEmitter(method, schedule, ValueEmitter.Holding.ROUTINE, trial);
        schedule.steps().forEach(steps::emit);
        method.local(LLOAD, Method.CYCLES);
        steps.values().push(node.ticks());
        method.emit(Opcodes.LADD);
        method.local(LSTORE, Method.CYCLES);
        // Every loop has an edge to a node that is not later, and the return counts as one too.
        if (targets(index).anyMatch(target -> target <= index)) {
            steps.values().pushAsInt(trial.monitors().overrun(trial.cycleBudget()));
            method.code().visitJumpInsn(Opcodes.IFNE, timeout);
        }
        branch(node, steps.values());
    }

    private void branch(Node node, ValueEmitter values) {
        MutableList<Node.Successor> successors = node.successors().toSortedListBy(Node.Successor::value);
        IntFunction<Label> on = value -> successors
                .detectOptional(successor -> successor.value() == value)
                .map(successor -> label(successor.target()))
                .orElse(giveUp);
        if (node.selector().isConstant()) {
            method.code().visitJumpInsn(GOTO, on.apply((int) node.selector().min()));
            return;
        }
        values.pushAsInt(node.selector());
        if (node.selector().isCondition()) {
            method.code().visitJumpInsn(Opcodes.IFNE, on.apply(1));
            method.code().visitJumpInsn(GOTO, on.apply(0));
        } else {
            Label[] targets =
                    successors.collect(successor -> label(successor.target())).toArray(new Label[0]);
            method.code()
                    .visitLookupSwitchInsn(
                            giveUp, successors.collectInt(Node.Successor::value).toArray(), targets);
        }
    }

    /** Returns the int that is on the stack. */
    private void spillAndReturn(BitSet live) {
        registers(live).forEach(slot -> {
            method.element(Method.SLOTS, slot);
            method.local(LLOAD, ValueEmitter.localOf(slot));
            method.emit(Opcodes.LASTORE);
        });
        method.local(ALOAD, Method.MACHINE);
        method.local(LLOAD, Method.CYCLES);
        method.callMachine("setCycles", "(J)V");
        method.emit(Opcodes.IRETURN);
    }

    private static IntStream registers(BitSet slots) {
        return slots.stream().filter(slot -> slot < Register.SLOTS);
    }

    private Label label(int target) {
        return labels.computeIfAbsent(target, unused -> new Label());
    }
}
