package org.z80check.spec.binding;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Slots;

/** Runs a trial's set-up routine once, and follows which values are steady: the same for all inputs and garbage. */
final class SetupRun implements Observer {
    private final Machine machine;
    private final BitSet steadySlots = new BitSet();
    private final BitSet steadyCells = new BitSet();
    private final BitSet written = new BitSet();
    private final IdentityHashMap<Expr, Set<Variable>> sources = new IdentityHashMap<>();
    private final MutableIntList addresses = IntLists.mutable.empty();
    private @Nullable Behaviour behaviour;

    /** Once a branch or a write's address is not steady, another case could do anything. */
    private boolean lost;

    SetupRun(Trial trial, Slots slots) {
        MemoryMap memory = trial.memory();
        machine = new Machine(memory, slots.count());
        IntStream.range(0, memory.size())
                .filter(at -> memory.has(at, MemoryMap.GIVEN))
                .forEach(steadyCells::set);
        Block entering = ((Trial.Compute) trial.stages().get(0)).block();
        entering.accesses().each(access -> addresses.add((int) access.address().min()));
        follow(entering);
        machine.begin(0);
        Ending ending =
                new Interpreter(trial.unwired().withStages(trial.stages().take(2)), machine, this).run();
        lost |= ending != Ending.RETURNED;
    }

    /** What every case has in a cell once the set-up has returned, if that is known. */
    OptionalInt leftIn(int cell) {
        return !lost && steadyCells.get(cell) ? OptionalInt.of(machine.load(cell)) : OptionalInt.empty();
    }

    boolean mayWrite(int address) {
        return lost || written.get(machine.cell(address));
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour next) {
        behaviour = next;
        addresses.clear();
        steadySlots.set(Register.OPERAND0.slot(), Register.OPERAND1.slot() + 1);
        for (int i = 0; form != null && i < form.length(); i++) {
            lost |= !isSteady((address + i) & 0xFFFF);
        }
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        addresses.add(address);
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        Behaviour ran = requireNonNull(behaviour);
        lost |= !isSteady(ran.condition(), Set.of());
        follow(ran.arm(taken).block());
        lost |= !steadySlots.get(Register.PC.slot());
    }

    private void follow(Block block) {
        steadySlots.set(Register.PC.slot());
        Set<Expr> steadyReads = new HashSet<>();
        block.accesses().forEachWithIndex((access, i) -> {
            int address = addresses.get(i);
            boolean fixedAddress = isSteady(access.address(), steadyReads);
            if (access.kind() == Access.Kind.LOAD && fixedAddress && isSteady(address)) {
                steadyReads.add(access.value());
            } else if (access.kind() == Access.Kind.STORE || access.kind() == Access.Kind.POKE) {
                MemoryMap memory = machine.memory();
                boolean steady = isSteady(access.value(), steadyReads);
                lost |= !fixedAddress || (!steady && memory.has(address, MemoryMap.MAPPER));
                if (!memory.has(machine.cell(address), MemoryMap.ROM)) {
                    steadyCells.set(machine.cell(address), steady);
                    written.set(machine.cell(address));
                }
            }
        });
        BitSet now = new BitSet();
        block.assignments().forEachWithIndex((each, i) -> now.set(i, isSteady(each.value(), steadyReads)));
        block.assignments()
                .forEachWithIndex((each, i) -> steadySlots.set(each.target().slot(), now.get(i)));
    }

    private boolean isSteady(int address) {
        return steadyCells.get(machine.cell(address)) || machine.memory().switchedByte(address, machine.banks()) >= 0;
    }

    private boolean isSteady(Expr value, Set<Expr> steadyReads) {
        for (Variable source : sources.computeIfAbsent(value, unused -> Walk.variables(List.of(value)))) {
            if (!(source.hasSlot() ? steadySlots.get(source.slot()) : steadyReads.contains(source))) {
                return false;
            }
        }
        return true;
    }
}
