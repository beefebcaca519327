package org.z80check.optimizer.lift;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.code.Obstacle;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Operands;
import org.z80check.optimizer.code.Territory;

/** Makes lines of a territory's instructions. */
record Lifting(Territory territory, Operands operands, Map<Integer, Label> outside) {
    private static final int LARGEST_INLINED = 24;

    Lifting(Territory territory, Operands operands) {
        this(territory, operands, new HashMap<>());
    }

    Code code(BitSet opaque, BitSet frozen) {
        return lift(territory, opaque, frozen);
    }

    /** The code of each small routine that it calls, if that only computes, by the address of its entry. With no contract, it must use no name and no memory. */
    ImmutableIntObjectMap<Code> leaves(boolean hasContract) {
        MutableIntObjectMap<Code> leaves = IntObjectMaps.mutable.empty();
        territory.where(i -> territory.opcode(i).control() == Opcode.Control.CALL).stream()
                .map(i -> territory.get(i).targets().getFirst())
                .distinct()
                .forEach(address -> leaf(address, hasContract).ifPresent(code -> leaves.put(address, code)));
        return leaves.toImmutable();
    }

    private Optional<Code> leaf(int address, boolean hasContract) {
        Territory callee;
        try {
            callee = new Territory(territory.usual(), address);
            // It refuses one that is patched.
            new OtherEntries(callee, Optional.empty(), (bank, at) -> true).numbers();
        } catch (Obstacle e) {
            return Optional.empty();
        }
        BitSet unfit = callee.where(i -> callee.leadsOutside(i)
                || callee.opcode(i).control() == Opcode.Control.OTHER
                || Surroundings.namesSp(callee.opcode(i)));
        unfit.or(new HardwareSites(callee).evident());
        boolean fits = unfit.isEmpty()
                && callee.span().size() <= LARGEST_INLINED
                && !callee.opcode(callee.size() - 1).fallsThrough()
                && !territory.span().contains(address)
                && callee.usual().trial().memory().has(address, MemoryMap.ROM)
                        == territory.usual().trial().memory().has(territory.entry(), MemoryMap.ROM);
        return Optional.of(callee)
                .filter(unused -> fits)
                .map(own -> lift(own, new BitSet(), new BitSet()))
                .filter(code -> hasContract
                        || code.instructions()
                                .noneSatisfy(each -> each.first().isNamed()
                                        || (each.is(Opcode.Control.ONWARD)
                                                && each.opcode().traffic().usesMemory())));
    }

    private Code lift(Territory of, BitSet opaque, BitSet frozen) {
        IntUnaryOperator origin = number -> of.equals(territory) ? number : Line.FRESH;
        Map<Integer, Label> labels = new HashMap<>();
        IntStream.range(0, of.size())
                .map(of::jumpTarget)
                .filter(target -> target >= 0)
                .forEach(target -> labels.put(target, Label.before(origin.applyAsInt(target), frozen.get(target))));
        MutableList<Line> lines = Lists.mutable.empty();
        for (int i = 0; i < of.size(); i++) {
            int number = i;
            Optional.ofNullable(labels.get(i)).ifPresent(lines::add);
            Label target = !of.leadsOutside(i)
                    ? labels.get(of.jumpTarget(i))
                    : outside.computeIfAbsent(
                            of.get(i).targets().getFirst(), address -> Label.outside(address, number));
            lines.add(new Instruction(
                    of.opcode(i),
                    operands.read(of, i, 0),
                    operands.read(of, i, 1),
                    target,
                    origin.applyAsInt(i),
                    opaque.get(i),
                    frozen.get(i)));
        }
        return Code.of(lines);
    }
}
