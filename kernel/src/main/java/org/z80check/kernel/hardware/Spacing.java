package org.z80check.kernel.hardware;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.FindingKind;

/** Two accesses to a port are at least so many T-states apart. */
public final class Spacing implements PortDevice {
    /** The I/O cycle is an instruction's last, but for the five T-states of a repeat, and the write that ends {@code ini}. */
    private static final int LATEST_ACCESS = 16;

    private static final int BLOCK_INPUT = 13;

    private final Timeline time;
    private final Port port;
    private final int least;
    private final Variable ready;
    private final Alarm alarm;

    public Spacing(SlotPool slots, Timeline time, Port port, int least) {
        this.time = time;
        this.port = port;
        this.least = least;
        ready = slots.number(port + " is ready", 41);
        alarm = new Alarm(
                slots,
                FindingKind.OVER_BUDGET,
                "spacing of " + port,
                (run, early) ->
                        "it uses " + port + " again after " + (least - early) + " T-states, and must leave " + least);
    }

    @Override
    public void access(Step step, Access.Kind kind, Expr address) {
        BlockBuilder code = step.code();
        Expr used = port.matches(address).and(time.inRoutine(code));
        boolean block = kind == Access.Kind.IN && step.ticks() >= LATEST_ACCESS;
        Expr now = time.now(code).add(block ? BLOCK_INPUT : Math.min(step.ticks(), LATEST_ACCESS));
        alarm.raise(code, used.and(now.lt(code.get(ready))), code.get(ready).sub(now));
        SlotPool.putIf(code, used, ready, now.add(least));
    }

    @Override
    public ImmutableList<Alarm> alarms() {
        return Lists.immutable.of(alarm);
    }
}
