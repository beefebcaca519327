package org.z80check.workflow.cache;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Consulted;
import org.z80check.emulator.machine.Edge;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.result.Costs;
import org.z80check.proof.Proof;

/**
 * A proof that every rule holds, and what the run that made it has seen.
 *
 * @param program the digest of what the proof has consulted
 * @param costs exact or not
 * @param cases those that the run drew, which its stored cases are not among
 * @param reached the boundaries that they lay on
 * @param taken the edges that they took
 */
public record KeptProof(
        Proof proof, String program, Optional<Costs> costs, long cases, long reached, ImmutableList<Edge> taken) {

    byte[] bytes(Cpu cpu) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeUTF(proof.grounds());
        write(out, proof.edges().collectLong(Edge::packed));
        out.writeLong(proof.unreachableBoundaries());
        out.writeInt(proof.consulted().size());
        for (Consulted each : proof.consulted()) {
            write(out, runs(each.cells()));
            write(out, runs(each.romOffsets()));
            write(
                    out,
                    Lists.mutable
                            .withAll(each.wiredForms())
                            .collectLong(cpu.forms()::indexOf)
                            .sortThis());
        }
        out.writeBoolean(costs.isPresent());
        if (costs.isPresent()) {
            write(out, costs.get().best());
            write(out, costs.get().worst());
            out.writeDouble(costs.get().meanCycles().orElse(-1));
            out.writeInt(costs.get().stack());
            out.writeBoolean(costs.get().exact());
        }
        out.writeUTF(program);
        out.writeLong(cases);
        out.writeLong(reached);
        write(out, taken.collectLong(Edge::packed));
        return bytes.toByteArray();
    }

    /** The bytes are as this build of z80check has written them. */
    static KeptProof of(byte[] bytes, Cpu cpu) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        String grounds = in.readUTF();
        ImmutableList<Edge> edges = Edge.unpack(numbers(in).toSet());
        long unreachable = in.readLong();
        MutableList<Consulted> consulted = Lists.mutable.empty();
        for (int layouts = in.readInt(); layouts > 0; layouts--) {
            consulted.add(new Consulted(
                    bits(numbers(in)),
                    bits(numbers(in)),
                    numbers(in).collect(index -> cpu.forms().get((int) index), Sets.mutable.empty())));
        }
        Optional<Costs> costs = in.readBoolean()
                ? Optional.of(new Costs(
                        extreme(in),
                        extreme(in),
                        DoubleStream.of(in.readDouble())
                                .filter(mean -> mean >= 0)
                                .findFirst(),
                        in.readInt(),
                        in.readBoolean()))
                : Optional.empty();
        return new KeptProof(
                new Proof(true, grounds, costs.filter(Costs::exact), edges, unreachable, consulted.toImmutable()),
                in.readUTF(),
                costs,
                in.readLong(),
                in.readLong(),
                Edge.unpack(numbers(in).toSet()));
    }

    private static void write(DataOutputStream out, Costs.Extreme extreme) throws IOException {
        Case witness = extreme.witness();
        out.writeLong(extreme.cycles());
        out.writeUTF(witness.layout());
        write(out, witness.inputs());
        out.writeLong(witness.seed());
        write(
                out,
                witness.pins()
                        .keyValuesView()
                        .toSortedList()
                        .collectLong(pin -> (long) pin.getOne() << Integer.SIZE | pin.getTwo()));
    }

    private static Costs.Extreme extreme(DataInputStream in) throws IOException {
        long cycles = in.readLong();
        Case unpinned = new Case(in.readUTF(), numbers(in).toImmutable(), in.readLong(), Case.NO_PINS);
        MutableIntIntMap pins = IntIntMaps.mutable.empty();
        numbers(in).each(pin -> pins.put((int) (pin >> Integer.SIZE), (int) pin));
        return new Costs.Extreme(cycles, unpinned.withGarbage(unpinned.seed(), pins.toImmutable()));
    }

    /** Where each run of set bits starts and ends. */
    private static LongList runs(BitSet bits) {
        MutableLongList runs = LongLists.mutable.empty();
        for (int start = bits.nextSetBit(0); start >= 0; start = bits.nextSetBit(bits.nextClearBit(start))) {
            runs.add((long) start << Integer.SIZE | bits.nextClearBit(start));
        }
        return runs;
    }

    private static BitSet bits(LongList runs) {
        BitSet bits = new BitSet();
        runs.each(run -> bits.set((int) (run >> Integer.SIZE), (int) run));
        return bits;
    }

    private static void write(DataOutputStream out, LongList numbers) throws IOException {
        out.writeInt(numbers.size());
        for (long each : numbers.toArray()) {
            out.writeLong(each);
        }
    }

    private static LongList numbers(DataInputStream in) throws IOException {
        MutableLongList numbers = LongLists.mutable.empty();
        for (int count = in.readInt(); count > 0; count--) {
            numbers.add(in.readLong());
        }
        return numbers;
    }
}
