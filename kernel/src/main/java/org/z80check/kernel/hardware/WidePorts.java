package org.z80check.kernel.hardware;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.kernel.problem.FindingKind;

/** The routine gets the high byte right, of the ports that it may use only by all sixteen address lines. */
public final class WidePorts implements PortDevice {
    private final Timeline time;
    private final Access.Kind direction;
    private final ImmutableList<Port> permitted;
    private final Alarm alarm;

    /** {@code permitted} has the narrow ports too. */
    public WidePorts(SlotPool slots, Timeline time, Access.Kind direction, ImmutableList<Port> permitted) {
        this.time = time;
        this.direction = direction;
        this.permitted = permitted.select(port -> port.isWide() && !permitted.contains(new Port(port.low())));
        String verb = direction == Access.Kind.IN ? "reads" : "writes";
        alarm = new Alarm(
                slots,
                FindingKind.STRAY_IO,
                "the ports that it " + verb,
                (run, port) -> "it " + verb + " port " + Disassembler.hexWord((int) port)
                        + ", which the contract does not name");
    }

    @Override
    public void access(Step step, Access.Kind kind, Expr address) {
        if (kind == direction) {
            Expr near = Port.anyMatches(
                    permitted.collect(port -> new Port(port.low())).distinct(), address);
            alarm.raise(
                    step.code(),
                    near.and(Port.anyMatches(permitted, address).not()).and(time.inRoutine(step.code())),
                    address);
        }
    }

    @Override
    public ImmutableList<Alarm> alarms() {
        return Lists.immutable.of(alarm);
    }
}
