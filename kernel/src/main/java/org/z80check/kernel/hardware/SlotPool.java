package org.z80check.kernel.hardware;

import java.util.Objects;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Span;

/** Hands out the slots that devices keep their state in. Each is 0 when a call begins, unless its device sets it. */
public final class SlotPool implements Device {
    private final MutableList<Variable> given = Lists.mutable.empty();
    private final Span room;

    public SlotPool(Span room) {
        this.room = room;
    }

    Variable flag(String name) {
        return number(name, 1);
    }

    Variable number(String name, int bits) {
        Variable slot = Variable.inSlot(
                name, room.start() + Objects.checkIndex(given.size(), room.size()), 0, (1L << bits) - 1);
        given.add(slot);
        return slot;
    }

    /** The value wraps to fit. */
    static void put(BlockBuilder code, Variable slot, Expr value) {
        code.set(slot, value.and(slot.max()));
    }

    static void putIf(BlockBuilder code, Expr condition, Variable slot, Expr value) {
        put(code, slot, condition.select(value, code.get(slot)));
    }

    @Override
    public void enter(BlockBuilder code, Trial.Call call) {
        given.each(slot -> code.set(slot, Expr.ZERO));
    }
}
