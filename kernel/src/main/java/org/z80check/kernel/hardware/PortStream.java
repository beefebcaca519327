package org.z80check.kernel.hardware;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.FindingKind;

/**
 * The bytes that the routine reads from a port or writes to it, in order, in cells of their own. A stream of one byte
 * gives each read the same, and keeps the last write.
 */
public final class PortStream implements Guarding {
    /** Where a stream's bytes are. The cells that follow them take what belongs to no byte. */
    public record Bytes(Port port, Access.Kind direction, int first, int length) {
        /** The cells that so many bytes need. */
        public static int room(int length) {
            return 2 * Integer.highestOneBit(length);
        }
    }

    private final Timeline time;
    private final Bytes bytes;
    private final ImmutableList<Port> preferred;
    private final Variable count;
    private final Alarm overrun;

    /** Of {@code all}, one with a wide port takes its accesses from one with a narrow port. */
    public PortStream(SlotPool slots, Timeline time, Bytes bytes, ImmutableList<Bytes> all) {
        this.time = time;
        this.bytes = bytes;
        preferred = all.select(other -> other.direction == bytes.direction
                        && other.port.isWide()
                        && other.port.low() == bytes.port.number())
                .collect(Bytes::port);
        count = slots.number(
                bytes.direction + " " + bytes.port, Integer.numberOfTrailingZeros(Bytes.room(bytes.length)));
        overrun = new Alarm(
                slots,
                FindingKind.WRONG_RESULT,
                (bytes.direction == Access.Kind.IN ? "reads of " : "writes to ") + bytes.port,
                (run, unused) -> "it "
                        + (bytes.direction == Access.Kind.IN
                                ? "reads more than " + bytes.length + " bytes from "
                                : "writes more than " + bytes.length + " bytes to ")
                        + bytes.port);
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        if (kind != bytes.direction) {
            return usual;
        }
        Expr next = step.code().read(Access.Kind.PEEK, step.code().get(count).add(bytes.first));
        return advance(step.code(), address).select(next, usual);
    }

    @Override
    public void write(Step step, Access.Kind kind, Expr address, Expr value) {
        if (kind == bytes.direction) {
            Expr index = step.code().get(count);
            step.code()
                    .write(
                            Access.Kind.POKE,
                            advance(step.code(), address)
                                    .select(index, Expr.of(bytes.length))
                                    .add(bytes.first),
                            value);
        }
    }

    /** Gives whether the access takes the next byte. */
    private Expr advance(BlockBuilder code, Expr address) {
        Expr used = bytes.port
                .matches(address)
                .and(Port.anyMatches(preferred, address).not())
                .and(time.inRoutine(code));
        if (bytes.length == 1) {
            return used;
        }
        Expr left = code.get(count).lt(Expr.of(bytes.length));
        overrun.raise(code, used.and(left.not()), Expr.ZERO);
        SlotPool.put(code, count, code.get(count).add(used.and(left)));
        return used.and(left);
    }

    @Override
    public ImmutableList<Alarm> alarms() {
        return Lists.immutable.of(overrun);
    }
}
