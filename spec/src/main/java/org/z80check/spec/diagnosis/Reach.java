package org.z80check.spec.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Segment;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.binding.Listing;
import org.z80check.spec.result.Coverage;

/** Works out which instructions a routine can reach, from its code and from the edges that cases have taken. */
public final class Reach {
    private final Harness harness;
    private final Cpu cpu;
    private final Map<Position, List<Edge>> seen = new HashMap<>();
    private final NavigableMap<Position, Coverage.Instruction> found =
            new TreeMap<>(Comparator.comparingInt(Position::bank).thenComparingInt(Position::address));
    private final Deque<Position> pending = new ArrayDeque<>();
    private final BitSet data = new BitSet();

    private record Position(int bank, int address) {}

    private Reach(Binding binding) {
        harness = binding.usual();
        cpu = binding.program().cpu();
        for (Segment segment : harness.addresses().image().segments()) {
            boolean showing = segment.bank() == 0
                    || segment.bank() == harness.trial().memory().initialBank(segment.address());
            if (segment.content() == Segment.Content.DATA && showing) {
                data.set(segment.address(), segment.span().end());
            }
        }
    }

    /** What all cases so far have covered, and {@code others}, which are edges in the usual layout. */
    public static Coverage of(Binding binding, Iterable<Edge> others) {
        Reach reach = new Reach(binding);
        others.forEach(reach::add);
        for (Harness harness : binding.harnesses()) {
            Listing listing = harness.listing();
            harness.tiered()
                    .edges()
                    .each(edge -> reach.add(new Edge(
                            edge.checked(),
                            edge.bank(),
                            listing.inUsualLayout(edge.address()),
                            edge.taken(),
                            listing.inUsualLayout(edge.next()))));
        }
        reach.follow(reach.harness.entry(), 0);
        while (!reach.pending.isEmpty()) {
            reach.visit(reach.pending.pop());
        }
        return new Coverage(Lists.immutable.withAll(reach.found.values()));
    }

    private void add(Edge edge) {
        if (edge.checked()) {
            Position position = new Position(edge.bank(), edge.address());
            seen.computeIfAbsent(position, unused -> new ArrayList<>()).add(edge);
            pending.add(position);
        }
    }

    private void visit(Position at) {
        MemoryMap memory = harness.trial().memory();
        List<Edge> edges = seen.getOrDefault(at, List.of());
        boolean inProgram = memory.has(memory.canonical(at.address()), MemoryMap.EXECUTABLE)
                || at.bank() != memory.initialBank(at.address());
        if (found.containsKey(at)
                || !inProgram
                || harness.trial().stubs().containsKey(at.address())
                || (edges.isEmpty() && data.get(at.address()))) {
            return;
        }
        Form form = cpu.decode(address -> harness.listing().programByte(address, at.bank()), at.address());
        Behaviour behaviour = form.behaviour();
        BlockBuilder known = new BlockBuilder();
        known.set(Register.PC.variable(), Expr.of(at.address()));
        form.forEachOperandByte((register, offset) -> known.set(
                register.variable(),
                Expr.of(harness.listing().programByte((at.address() + offset) & 0xFFFF, at.bank()))));
        MutableLongList ticks = LongLists.mutable.empty();
        for (Behaviour.Arm arm : behaviour.isConditional()
                ? List.of(behaviour.taken(), behaviour.notTaken())
                : List.of(behaviour.taken())) {
            for (Assignment assignment : arm.block().assignments()) {
                if (assignment.target().sameAs(Register.TICKS.variable())) {
                    ticks.addAll(assignment.value().min(), assignment.value().max());
                } else if (assignment.target().sameAs(Register.PC.variable())
                        && isSteady(at, form)
                        && known.current(assignment.value()).isConstant()) {
                    follow((int) known.current(assignment.value()).min(), at.bank());
                }
            }
        }
        // A call that ran and never came back is followed by its own data, as with a jump table after RST.
        if (behaviour.flow() == Behaviour.Flow.CALL && edges.isEmpty()) {
            follow((at.address() + form.length()) & 0xFFFF, at.bank());
        }
        found.put(
                at,
                new Coverage.Instruction(
                        harness.listing().spot(at.address(), at.bank()),
                        form.length(),
                        behaviour.isConditional(),
                        edges.stream().anyMatch(Edge::taken),
                        edges.stream().anyMatch(edge -> !edge.taken()),
                        (int) ticks.minIfEmpty(0),
                        (int) ticks.maxIfEmpty(0)));
    }

    /** Whether its operands are the program's for good, so that its target can be read from them. */
    private boolean isSteady(Position at, Form form) {
        MemoryMap memory = harness.trial().memory();
        int last = memory.canonical((at.address() + form.length() - 1) & 0xFFFF);
        boolean stops = form.behaviour().flow() == Behaviour.Flow.ILLEGAL;
        return !stops
                && (form.behaviour().flow() != Behaviour.Flow.CALL || !memory.has(last, MemoryMap.UNRESOLVED))
                && !(form.mnemonic().startsWith("j")
                        && memory.has(last, MemoryMap.UNRESOLVED | MemoryMap.PERMITTED)
                        && !memory.has(last, MemoryMap.GIVEN));
    }

    private void follow(int address, int fromBank) {
        MemoryMap memory = harness.trial().memory();
        boolean sameWindow = memory.banking().windowAt(address) >= 0 && fromBank > 0;
        pending.add(new Position(
                sameWindow && memory.banking().windows().size() == 1 ? fromBank : memory.initialBank(address),
                address));
    }
}
