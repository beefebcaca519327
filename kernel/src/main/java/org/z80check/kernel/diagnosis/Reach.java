package org.z80check.kernel.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Segment;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.result.Coverage;
import org.z80check.kernel.run.Rig;

/** Works out which instructions a routine can reach, from its code and from the edges that cases have taken. */
public final class Reach {
    private final Harness harness;
    private final MemoryMap memory;
    private final Map<Position, List<Edge>> seen = new HashMap<>();
    private final NavigableMap<Position, Coverage.Instruction> found =
            new TreeMap<>(Comparator.comparingInt(Position::bank).thenComparingInt(Position::address));
    private final Deque<Position> pending = new ArrayDeque<>();
    private final BitSet data = new BitSet();
    private final MutableIntSet stubs = IntSets.mutable.empty();

    private record Position(int bank, int address) {}

    private Reach(Harness usual) {
        harness = usual;
        memory = usual.trial().memory();
        for (Segment segment : harness.linked().image().segments()) {
            boolean showing = segment.bank() == 0 || segment.bank() == memory.initialBank(segment.address());
            if (segment.content() == Segment.Content.DATA && showing) {
                data.set(segment.address(), segment.span().end());
            }
        }
    }

    /** What all cases so far have covered. {@code explored} are edges of the usual layout that a proof has followed. */
    public static Coverage of(Rig rig, Iterable<Edge> explored) {
        Reach reach = new Reach(rig.problem().usual());
        explored.forEach(reach::visitLater);
        rig.edges().forEach(edge -> reach.visitLater(edge).add(edge));
        int entry = reach.harness.entry();
        reach.pending.add(new Position(reach.memory.initialBank(entry), entry));
        while (!reach.pending.isEmpty()) {
            reach.visit(reach.pending.pop());
        }
        return new Coverage(Lists.immutable.withAll(reach.found.values()), reach.stubs.toImmutable());
    }

    private List<Edge> visitLater(Edge edge) {
        if (!edge.checked()) {
            return new ArrayList<>();
        }
        Position position = new Position(edge.bank(), edge.address());
        pending.add(position);
        return seen.computeIfAbsent(position, unused -> new ArrayList<>());
    }

    private void visit(Position at) {
        if (harness.trial().stubAt(at.address(), at.bank()) != null) {
            stubs.addAll(at.address(), Trial.stubKey(at.address(), at.bank()));
            return;
        }
        List<Edge> edges = seen.getOrDefault(at, List.of());
        boolean inProgram = memory.has(memory.canonical(at.address()), MemoryMap.EXECUTABLE)
                || at.bank() != memory.initialBank(at.address());
        if (found.containsKey(at) || !inProgram || (!seen.containsKey(at) && data.get(at.address()))) {
            return;
        }
        IntUnaryOperator program = address -> harness.listing().programByte(address, at.bank());
        Form form = harness.trial().cpu().decode(program, at.address());
        Behaviour behaviour = form.behaviour();
        if (isSteady(at, form)) {
            Arrays.stream(form.fixedTargets(program, at.address())).forEach(to -> follow(to, at));
        }
        Expr taken = behaviour.taken().assigned(Register.TICKS);
        Expr notTaken = behaviour.notTaken().assigned(Register.TICKS);
        // A call that ran and never came back is followed by its own data, as with a jump table after RST.
        if (behaviour.flow() == Behaviour.Flow.CALL && !seen.containsKey(at)) {
            follow((at.address() + form.length()) & 0xFFFF, at);
        }
        found.put(
                at,
                new Coverage.Instruction(
                        harness.listing().line(at.address(), at.bank()),
                        form.length(),
                        behaviour.isConditional(),
                        edges.stream().anyMatch(Edge::taken),
                        edges.stream().anyMatch(edge -> !edge.taken()),
                        (int) Math.min(taken.min(), notTaken.min()),
                        (int) Math.max(taken.max(), notTaken.max())));
    }

    /** Whether its operands are the program's for good, so that its target can be read from them. */
    private boolean isSteady(Position at, Form form) {

        int last = memory.canonical((at.address() + form.length() - 1) & 0xFFFF);
        boolean jumps = form.behaviour().flow() == Behaviour.Flow.CALL
                || form.mnemonic().startsWith("j")
                || form.mnemonic().equals("djnz");
        return form.behaviour().flow() != Behaviour.Flow.ILLEGAL
                && (!jumps || memory.has(last, MemoryMap.GIVEN) || at.bank() != memory.initialBank(last));
    }

    /** Code stays in its bank within a window. In another, it is in the banks that cases have found there, or else the first. */
    private void follow(int address, Position from) {
        if (memory.banking().windowAt(address) == memory.banking().windowAt(from.address())) {
            pending.add(new Position(from.bank(), address));
        } else if (seen.keySet().stream().noneMatch(each -> each.address() == address)) {
            pending.add(new Position(memory.initialBank(address), address));
        }
    }
}
