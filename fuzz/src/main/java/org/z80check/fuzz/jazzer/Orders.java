package org.z80check.fuzz.jazzer;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.spec.run.Case;

/** What one worker is to do. {@code words} select the routine and contract, as on the command line. It may have taken a solver to find an {@code admitted} case. */
record Orders(ImmutableList<String> words, Case admitted, long seed, long cases, boolean repeatable) {

    void write(DataOutput out) throws IOException {
        out.writeInt(words.size());
        for (String word : words) {
            Wire.writeText(out, word);
        }
        Wire.writeCase(out, admitted);
        out.writeLong(seed);
        out.writeLong(cases);
        out.writeBoolean(repeatable);
    }

    static Orders read(DataInput in) throws IOException {
        MutableList<String> words = Lists.mutable.empty();
        for (int left = in.readInt(); left > 0; left--) {
            words.add(Wire.readText(in));
        }
        return new Orders(words.toImmutable(), Wire.readCase(in), in.readLong(), in.readLong(), in.readBoolean());
    }
}
