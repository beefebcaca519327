package org.z80check.spec.binding;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.IntStacks;
import org.eclipse.collections.api.list.primitive.ImmutableByteList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.eclipse.collections.api.stack.primitive.MutableIntStack;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.emulator.program.Segment;
import org.z80check.spec.contract.Contract;

/** Tells whether a routine can read LY or STAT. Only then is it worth running the screen for a contract with no {@code video}. */
final class ScreenReads {
    /** {@code ldh a,[n]}, and loads of C, E, L and BC. */
    private static final IntSet LOW_BYTE_OPCODES = IntSets.immutable.of(0xF0, 0x0E, 0x1E, 0x2E, 0x01);

    /** Loads of a pair, which may then step to a register nearby. */
    private static final IntSet POINTER_OPCODES = IntSets.immutable.of(0x01, 0x11, 0x21);

    private ScreenReads() {}

    /** Where the code cannot be followed, any such bytes in the program count. */
    static boolean arePossible(Binding binding, Addresses addresses, MemoryMap memory) {
        if (!binding.program().platform().isGameBoy()
                || addresses.image().segments().noneSatisfy(ScreenReads::mentions)) {
            return false;
        }
        Contract contract = binding.contract();
        if (contract.environment().bankSwitching()
                || contract.machinery().bank().isPresent()
                || contract.convention().setup().isPresent()
                || contract.machinery().runningHandler().isPresent()) {
            return true;
        }
        IntUnaryOperator bytes = at -> memory.value(memory.canonical(at & 0xFFFF));
        MutableIntSet seen =
                IntSets.mutable.withAll(contract.environment().stubs().collectInt(stub -> addresses.of(stub.at())));
        for (MutableIntStack pending = IntStacks.mutable.of(addresses.of(binding.entry())); pending.notEmpty(); ) {
            int at = pending.pop();
            if (memory.has(memory.canonical(at), MemoryMap.GIVEN) && seen.add(at)) {
                Form form = binding.program().cpu().decode(bytes, at);
                if (form.toString().equals("jp (hl)")
                        || (form.length() > 1
                                && names(
                                        bytes.applyAsInt(at),
                                        bytes.applyAsInt(at + 1),
                                        form.length() > 2 ? bytes.applyAsInt(at + 2) : 0))) {
                    return true;
                }
                Arrays.stream(form.fixedTargets(bytes, at)).forEach(pending::push);
                if (form.behaviour().flow() == Behaviour.Flow.CALL) {
                    pending.push((at + form.length()) & 0xFFFF);
                }
            }
        }
        return false;
    }

    private static boolean mentions(Segment segment) {
        ImmutableByteList bytes = segment.bytes();
        return IntStream.range(1, bytes.size())
                .anyMatch(i -> names(
                        bytes.get(i - 1) & 0xFF,
                        bytes.get(i) & 0xFF,
                        i + 1 < bytes.size() ? bytes.get(i + 1) & 0xFF : 0));
    }

    private static boolean names(int opcode, int low, int high) {
        int address = 0xFF00 | low;
        if (address == GameBoyRegisters.STAT || address == GameBoyRegisters.LY) {
            return high == 0xFF || LOW_BYTE_OPCODES.contains(opcode);
        }
        return high == 0xFF
                && POINTER_OPCODES.contains(opcode)
                && address >= GameBoyRegisters.LCDC
                && address <= GameBoyRegisters.LYC;
    }
}
