package org.z80check.emulator.compile;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;

/** Turns the part of a program that a footprint covers into nodes. Node 0 is the entry. */
final class GraphBuilder {
    /** These keep any one node well within a method. */
    private static final int LONGEST_NODE = 16;

    private static final int MOST_TARGETS = 64;
    /** The registers that only carry values within an instruction. */
    private static final Set<Variable> TRANSIENT = Stream.of(
                    Register.PC, Register.OPERAND0, Register.OPERAND1, Register.TICKS)
            .map(Register::variable)
            .collect(Collectors.toSet());

    private static final int ANY_BANK = -1;

    /** Where a node starts: at an instruction, or in one arm of a conditional one. Where the bank may be any, it asks first. */
    private record Start(int address, int bank, @Nullable Boolean arm) {}

    private final Trial trial;
    private final MemoryMap memory;
    private final Footprint footprint;
    private final BitSet compiledBytes;
    private final Trial.Call call;
    private final boolean timed;
    private final Map<Integer, List<Edge>> outgoing = new HashMap<>();
    private final MutableIntIntMap waysIn = IntIntMaps.mutable.empty();
    private final List<Start> starts = new ArrayList<>();
    private final Map<Start, Integer> indexes = new HashMap<>();

    private GraphBuilder(Trial trial, Trial.Call call, Footprint footprint, BitSet compiledBytes) {
        this.trial = trial;
        memory = trial.memory();
        this.footprint = footprint;
        this.compiledBytes = compiledBytes;
        this.call = call;
        timed = trial.monitors().timeInstructions();
        waysIn.put(call.entry(), 1);
        for (Edge edge : footprint.edges()) {
            if (edge.checked() == call.checked()
                    && (mayBeSwitched(edge.address()) || edge.bank() == memory.initialBank(edge.address()))) {
                outgoing.computeIfAbsent(edge.address(), address -> new ArrayList<>())
                        .add(edge);
                waysIn.addToValue(edge.next(), 1);
            }
        }
    }

    /** Marks in {@code compiledBytes} each byte whose value the nodes rely on. */
    static List<Node> build(Trial trial, Trial.Call call, Footprint footprint, BitSet compiledBytes) {
        GraphBuilder builder = new GraphBuilder(trial, call, footprint, compiledBytes);
        builder.indexOf(builder.start(call.entry()));
        List<Node> nodes = new ArrayList<>();
        while (nodes.size() < builder.starts.size()) {
            nodes.add(builder.node(builder.starts.get(nodes.size())));
        }
        return nodes;
    }

    private Node node(Start start) {
        BlockBuilder code = new BlockBuilder();
        if (start.bank() == ANY_BANK) {
            return byBank(start.address(), code);
        }
        int bank = start.bank();
        Expr ticks = Expr.ZERO;
        int address = start.address();
        Boolean arm = start.arm();
        for (int length = 1; ; length++) {
            int here = address;
            List<Edge> edges = outgoing.getOrDefault(here, List.of()).stream()
                    .filter(edge -> edge.bank() == bank)
                    .toList();
            Behaviour behaviour = edges.isEmpty() ? null : fetch(here, bank, code);
            if (behaviour == null) {
                return finish(code, ticks, Expr.ZERO, Stream.empty());
            }
            if (arm == null && behaviour.isConditional()) {
                Stream<Node.Successor> arms = edges.stream()
                        .map(Edge::taken)
                        .distinct()
                        .map(taken -> new Node.Successor(taken ? 1 : 0, indexOf(new Start(here, bank, taken))));
                return finish(code, ticks, code.current(behaviour.condition()), arms);
            }
            boolean taken = arm == null || arm;
            code.setOrigin(call.origin(here));

            if (trial.stubAt(here, bank) == null
                    && (timed || trial.monitors().react(Event.FETCH, memory.region(Expr.of(here))))) {
                code.write(Access.Kind.FETCH, Expr.of(here), ticks);
            }
            code.append(behaviour.arm(taken).block());
            ticks = ticks.add(code.get(Register.TICKS.variable()));
            Expr next = code.get(Register.PC.variable());
            List<Integer> seen = edges.stream()
                    .filter(edge -> edge.taken() == taken && (!next.isConstant() || next.is(edge.next())))
                    .map(Edge::next)
                    .limit(MOST_TARGETS)
                    .toList();
            address = (int) next.min();
            boolean runsOn = next.isConstant() && seen.size() == 1 && waysIn.get(address) == 1;
            boolean sameBank = mayBeSwitched(address)
                    ? address / Banking.BANK_SIZE == here / Banking.BANK_SIZE
                            && mayBeSwitched(here)
                            && !behaviour.arm(taken).block().stores()
                    : memory.initialBank(address) == bank;
            if (!runsOn || !sameBank || address == trial.returnAddress() || length == LONGEST_NODE) {
                return finish(code, ticks, next, seen.stream().map(to -> new Node.Successor(to, target(to))));
            }
            arm = null;
        }
    }

    private Node byBank(int address, BlockBuilder code) {
        if (address >= 3 * Banking.BANK_SIZE) {
            return finish(code, Expr.ZERO, Expr.ZERO, Stream.empty());
        }
        Expr low = code.read(Access.Kind.PEEK, Expr.of(MemoryMap.bankShown(address)));
        Expr high = code.read(Access.Kind.PEEK, Expr.of(MemoryMap.bankShown(address) + 1));
        Stream<Node.Successor> banks = outgoing.getOrDefault(address, List.of()).stream()
                .map(Edge::bank)
                .distinct()
                .limit(MOST_TARGETS)
                .map(bank -> new Node.Successor(bank, indexOf(new Start(address, bank, null))));
        return finish(code, Expr.ZERO, high.shl(8).or(low), banks);
    }

    private boolean mayBeSwitched(int address) {
        return memory.mayBeSwitched(Expr.of(address));
    }

    private Start start(int address) {
        return new Start(address, mayBeSwitched(address) ? ANY_BANK : memory.initialBank(address), null);
    }

    /** Sets up PC and the operands. It gives null for what is left to the interpreter: changing opcodes, and stops. */
    private @Nullable Behaviour fetch(int address, int bank, BlockBuilder code) {
        code.set(Register.PC.variable(), Expr.of(address));
        code.setOrigin(Machine.UNCHECKED);
        Behaviour stub = trial.stubAt(address, bank);
        if (stub != null) {
            // It has no fetch to bring the machine's cycles up to date.
            return timed ? null : stub;
        }
        MutableIntList opcodes = IntLists.mutable.empty();
        IntUnaryOperator noted = at -> {
            opcodes.add(at);
            return Math.max(0, steadyByte(at, address, bank));
        };
        Form form = trial.cpu().decode(noted, address);
        if (opcodes.anySatisfy(at -> steadyByte(at, address, bank) < 0)
                || Event.after(form.behaviour().flow()).isPresent()) {
            return null;
        }
        form.forEachOperandByte((register, offset) -> {
            int at = (address + offset) & 0xFFFF;
            int known = steadyByte(at, address, bank);
            Expr value = known >= 0 ? Expr.of(known) : code.read(Access.Kind.LOAD, Expr.of(at));
            code.set(register.variable(), value);
        });
        return trial.wiring().behaviour(form);
    }

    /** A byte of the instruction at {@code start}, or -1 if the code cannot have it built in. */
    private int steadyByte(int address, int start, int bank) {
        if (mayBeSwitched(address)
                && (address / Banking.BANK_SIZE != start / Banking.BANK_SIZE || !mayBeSwitched(start))) {
            return -1;
        } else if (mayBeSwitched(address) && bank != memory.initialBank(address)) {
            return memory.banking().unresolved().contains(Banking.offset(bank, address))
                    ? -1
                    : memory.banking().read(bank, address);
        }
        return relyOn(address) ? memory.value(memory.canonical(address)) : -1;
    }

    private boolean relyOn(int address) {
        int at = memory.canonical(address);
        boolean steady = memory.has(at, MemoryMap.GIVEN)
                && !footprint.isOverwritten(at)
                && !trial.monitors().mayEnd(Event.LOAD, memory.region(address));
        if (steady) {
            compiledBytes.set(at);
        }
        return steady;
    }

    private static Node finish(BlockBuilder code, Expr ticks, Expr selector, Stream<Node.Successor> successors) {
        Block block = code.build();
        Block lasting =
                new Block(block.accesses(), block.assignments().reject(each -> TRANSIENT.contains(each.target())));
        return new Node(lasting, ticks, selector, Lists.immutable.fromStream(successors));
    }

    private int target(int address) {
        return address == trial.returnAddress() ? CompiledTrial.RETURNED : indexOf(start(address));
    }

    private int indexOf(Start start) {
        return indexes.computeIfAbsent(start, unseen -> {
            starts.add(unseen);
            return starts.size() - 1;
        });
    }
}
