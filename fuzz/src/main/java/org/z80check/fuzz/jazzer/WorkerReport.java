package org.z80check.fuzz.jazzer;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;
import org.z80check.spec.run.Case;

/**
 * What a worker has done since it last reported. It sends cases and not verdicts, so nothing is reported that its
 * parent has not run again.
 *
 * @param witnesses cases that fail in a new way, or that are the quickest or slowest so far
 * @param edges the new ones, in the usual layout
 * @param refusal why the user's files have turned out to be unusable
 */
public record WorkerReport(
        long cases,
        long reached,
        int stack,
        ImmutableList<Case> witnesses,
        ImmutableList<Edge> edges,
        Optional<InputException> refusal) {
    /** The JVM and Jazzer print lines of their own. */
    private static final String MARK = "z80check-report ";

    static WorkerReport of(InputException refusal) {
        return new WorkerReport(0, 0, 0, Lists.immutable.empty(), Lists.immutable.empty(), Optional.of(refusal));
    }

    String line() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            Wire.writeLongs(out, LongLists.immutable.of(cases, reached, stack, witnesses.size()));
            for (Case witness : witnesses) {
                Wire.writeCase(out, witness);
            }
            Wire.writeLongs(
                    out,
                    edges.collectLong(
                            edge -> Edge.pack(edge.checked(), edge.bank(), edge.address(), edge.taken(), edge.next())));
            out.writeBoolean(refusal.isPresent());
            if (refusal.isPresent()) {
                Location where = refusal.get().location();
                Wire.writeText(out, where.file());
                out.writeInt(where.line());
                out.writeInt(where.column());
                Wire.writeText(out, refusal.get().problem());
                Wire.writeText(out, refusal.get().advice());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return MARK + Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** Nothing, for another line, or for one that a dying worker cut short. */
    static Optional<WorkerReport> parse(String line) {
        if (!line.startsWith(MARK)) {
            return Optional.empty();
        }
        try (DataInputStream in = new DataInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(line.substring(MARK.length()))))) {
            ImmutableLongList head = Wire.readLongs(in);
            MutableList<Case> witnesses = Lists.mutable.empty();
            while (witnesses.size() < head.get(3)) {
                witnesses.add(Wire.readCase(in));
            }
            ImmutableList<Edge> edges = Wire.readLongs(in).collect(Edge::unpack);
            Optional<InputException> refusal = in.readBoolean()
                    ? Optional.of(new InputException(
                            new Location(Wire.readText(in), in.readInt(), in.readInt()),
                            Wire.readText(in),
                            Wire.readText(in)))
                    : Optional.empty();
            return Optional.of(new WorkerReport(
                    head.get(0), head.get(1), (int) head.get(2), witnesses.toImmutable(), edges, refusal));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
