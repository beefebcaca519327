package org.z80check.emulator.compile;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.collections.api.list.ImmutableList;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Span;

/** Compiles a trial into a hidden class, which the JVM can unload. */
public final class TrialCompiler {
    static final String BASE = Type.getInternalName(CompiledTrial.class);
    private static final String NAME = BASE + "Generated";
    private static final int OUTCOME = 2;

    /** Past this, compiling takes seconds, and the JVM would take longer still to optimise the result. */
    private static final int MOST_STEPS = 50_000;

    /** A stage on its way to bytecode: a block, or the nodes of a call. */
    private sealed interface Lowered {}

    private record Straight(Block block) implements Lowered {}

    private record Graph(Trial.Call call, ImmutableList<Assignment> onEntry, List<Node> nodes) implements Lowered {}

    private final Trial trial;
    private final ClassWriter owner = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final BitSet compiledBytes = new BitSet();
    private final MethodVisitor execute;
    private final Label finished = new Label();

    private TrialCompiler(Trial trial) {
        this.trial = trial;
        owner.visit(Opcodes.V17, Opcodes.ACC_FINAL, NAME, null, BASE, null);
        execute = owner.visitMethod(0, "execute", "(L" + Method.MACHINE_CLASS + ";)I", null, null);
    }

    /** It gives nothing for a trial that is too large for one class, or that has interrupts, which must stay on the interpreter. */
    public static Optional<CompiledTrial> compile(Trial trial, Footprint footprint) {
        if (trial.computeSteps() > MOST_STEPS || trial.wiring().interludes().notEmpty()) {
            return Optional.empty();
        }
        try {
            TrialCompiler compiler = new TrialCompiler(trial);
            compiler.write(compiler.lower(footprint));
            return Optional.of(compiler.instantiate());
        } catch (ClassTooLargeException | MethodTooLargeException e) {
            return Optional.empty();
        }
    }

    private List<Lowered> lower(Footprint footprint) {
        Aliases aliases = new Aliases();
        List<Lowered> stages = new ArrayList<>();
        for (Trial.Stage stage : trial.stages()) {
            if (stage instanceof Trial.Compute compute) {
                stages.add(new Straight(aliases.rewrite(compute.block())));
            } else if (stage instanceof Trial.Call call) {
                List<Node> nodes = GraphBuilder.build(trial, call, footprint, compiledBytes);
                stages.add(new Graph(call, aliases.constants(), nodes));
                aliases.forget(nodes.stream()
                        .flatMap(node -> node.block().assignments().stream())
                        .map(Assignment::target)
                        .collect(Collectors.toSet()));
            }
        }
        return stages;
    }

    /** Goes backward, since what is live after a stage decides what is left of it. */
    private void write(List<Lowered> stages) {
        Liveness liveness =
                new Liveness(trial.monitors().react(Event.LOAD, trial.memory().region(Monitor.ADDRESS)));
        BitSet live = new BitSet();
        for (Variable result : trial.results()) {
            live.set(result.slot());
        }
        Deque<Runnable> calls = new ArrayDeque<>();
        for (int i = stages.size() - 1; i >= 0; i--) {
            String prefix = "stage" + i;
            if (stages.get(i) instanceof Straight straight) {
                Liveness.Pruned pruned = liveness.prune(straight.block(), List.of(), live);
                List<String> methods = BlockMethods.write(owner, prefix, pruned.block(), trial);
                calls.push(() -> methods.forEach(this::callStraight));
                live = pruned.liveIn();
            } else if (stages.get(i) instanceof Graph graph) {
                Liveness.PrunedGraph pruned = liveness.prune(
                        optimise(liveness.prune(graph.nodes(), live).nodes(), graph.onEntry(), liveness), live);
                List<Span> parts = GraphMethods.write(owner, prefix, trial, pruned);
                calls.push(() -> callGraph(prefix, parts, graph.call()));
                live = pruned.liveAt(0);
            }
        }
        execute.visitCode();
        setOutcome(CompiledTrial.RETURNED);
        calls.forEach(Runnable::run);
        execute.visitLabel(finished);
        execute.visitVarInsn(ILOAD, OUTCOME);
        execute.visitInsn(Opcodes.IRETURN);
        execute.visitMaxs(0, 0);
    }

    /** Loads get shared, moved and dropped here. That misleads only a monitor that lets the call go on. */
    private List<Node> optimise(List<Node> nodes, ImmutableList<Assignment> onEntry, Liveness liveness) {
        return trial.monitors()
                        .on(Event.LOAD)
                        .anySatisfy(monitor -> monitor.ending().isEmpty())
                ? nodes
                : Fusion.of(nodes, onEntry, !liveness.loadsAreHeard()).stream()
                        .map(node -> Forwarding.of(node, trial))
                        .toList();
    }

    private void callStraight(String method) {
        call(method);
        stopUnlessReturned();
    }

    private void callGraph(String prefix, List<Span> parts, Trial.Call call) {
        execute.visitVarInsn(ALOAD, Method.MACHINE);
        execute.visitInsn(Opcodes.LCONST_0);
        execute.visitMethodInsn(Opcodes.INVOKEVIRTUAL, Method.MACHINE_CLASS, "setCycles", "(J)V", false);
        setOutcome(0);
        Label dispatch = new Label();
        Label ended = new Label();
        execute.visitLabel(dispatch);
        for (int i = 0; i < parts.size(); i++) {
            Label later = new Label();
            execute.visitVarInsn(ILOAD, OUTCOME);
            execute.visitLdcInsn(parts.get(i).end());
            execute.visitJumpInsn(Opcodes.IF_ICMPGE, later);
            call(prefix + "_" + i);
            execute.visitVarInsn(ILOAD, OUTCOME);
            execute.visitJumpInsn(Opcodes.IFGE, dispatch);
            execute.visitJumpInsn(Opcodes.GOTO, ended);
            execute.visitLabel(later);
        }
        execute.visitLabel(ended);
        stopUnlessReturned();
        if (!call.checked()) {
            execute.visitVarInsn(ALOAD, Method.MACHINE);
            execute.visitMethodInsn(Opcodes.INVOKEVIRTUAL, Method.MACHINE_CLASS, "endSetUp", "()V", false);
        }
        if (trial.monitors().on(Event.RETURN).notEmpty()) {
            execute.visitVarInsn(ALOAD, Method.MACHINE);
            execute.visitLdcInsn(trial.returnAddress());
            execute.visitLdcInsn(call.origin(trial.returnAddress()));
            execute.visitMethodInsn(Opcodes.INVOKEVIRTUAL, Method.MACHINE_CLASS, "returnTo", "(II)V", false);
        }
    }

    private void call(String method) {
        execute.visitVarInsn(ALOAD, Method.THIS);
        execute.visitVarInsn(ALOAD, Method.MACHINE);
        execute.visitVarInsn(ILOAD, OUTCOME);
        execute.visitMethodInsn(INVOKESPECIAL, NAME, method, Method.DESCRIPTOR, false);
        execute.visitVarInsn(ISTORE, OUTCOME);
    }

    private void stopUnlessReturned() {
        execute.visitVarInsn(ILOAD, OUTCOME);
        execute.visitLdcInsn(CompiledTrial.RETURNED);
        execute.visitJumpInsn(Opcodes.IF_ICMPNE, finished);
    }

    private void setOutcome(int outcome) {
        execute.visitLdcInsn(outcome);
        execute.visitVarInsn(ISTORE, OUTCOME);
    }

    private CompiledTrial instantiate() {
        String descriptor =
                Type.getMethodDescriptor(Type.VOID_TYPE, Type.getType(Trial.class), Type.getType(BitSet.class));
        MethodVisitor constructor = owner.visitMethod(0, "<init>", descriptor, null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitVarInsn(ALOAD, 1);
        constructor.visitVarInsn(ALOAD, 2);
        constructor.visitMethodInsn(INVOKESPECIAL, BASE, "<init>", descriptor, false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        return define(owner, CompiledTrial.class, List.of(trial, compiledBytes));
    }

    /** Loads a class that has one constructor, and calls that. */
    static <T> T define(ClassWriter owner, Class<T> base, List<Object> arguments) {
        try {
            return base.cast(MethodHandles.lookup()
                    .defineHiddenClass(owner.toByteArray(), true)
                    .lookupClass()
                    .getDeclaredConstructors()[0]
                    .newInstance(arguments.toArray()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the generated class does not load", e);
        }
    }
}
