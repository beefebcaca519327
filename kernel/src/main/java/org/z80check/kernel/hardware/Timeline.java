package org.z80check.kernel.hardware;

import java.util.Optional;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Device;

/** The T-states since the call began, a handler's included, and whose code is running. */
public final class Timeline implements Device {
    private final Variable now;
    private final Optional<Variable> inHandler;

    public Timeline(SlotPool slots, boolean hasHandler) {
        now = slots.number("now", 40);
        inHandler = hasHandler ? Optional.of(slots.flag("in the handler")) : Optional.empty();
    }

    public Optional<Variable> inHandler() {
        return inHandler;
    }

    /** When the present instruction began. */
    Expr now(BlockBuilder code) {
        return code.get(now);
    }

    Expr inRoutine(BlockBuilder code) {
        return inHandler.map(flag -> code.get(flag).not()).orElse(Expr.ONE);
    }

    @Override
    public void after(Step step) {
        SlotPool.put(step.code(), now, now.add(step.code().get(Register.TICKS.variable())));
    }
}
