package org.z80check.kernel.hardware;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.FindingKind;

/** No interrupt comes between the routine's first and last access to a port. */
public final class AtomicPort implements PortDevice {
    private final Timeline time;
    private final Port port;
    private final Variable begun;
    private final Variable cut;
    private final Alarm alarm;

    public AtomicPort(SlotPool slots, Timeline time, Port port) {
        this.time = time;
        this.port = port;
        begun = slots.flag(port + " has been used");
        cut = slots.flag(port + " has been interrupted");
        alarm = new Alarm(
                slots,
                FindingKind.INTERRUPTED_ACCESS,
                port.toString(),
                (run, unused) -> "it falls between two accesses to " + port + ", which must be atomic");
    }

    @Override
    public void access(Step step, Access.Kind kind, Expr address) {
        BlockBuilder code = step.code();
        // `nextreg` leaves the ports as they are.
        Expr used = port.matches(address).and(time.inRoutine(code)).and(Expr.of(!step.is("nextreg")));
        alarm.raise(code, used.and(code.get(cut)), Expr.ZERO);
        code.set(begun, code.get(begun).or(used));
    }

    @Override
    public void interrupt(BlockBuilder code, Expr awaited) {
        code.set(cut, code.get(begun));
    }

    @Override
    public ImmutableList<Alarm> alarms() {
        return Lists.immutable.of(alarm);
    }
}
