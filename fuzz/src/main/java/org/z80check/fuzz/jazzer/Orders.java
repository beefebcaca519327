package org.z80check.fuzz.jazzer;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** What one worker is to do. {@code words} select the routine and contract, as on the command line. */
record Orders(ImmutableList<String> words, long seed, long cases, boolean repeatable) {

    void write(DataOutput out) throws IOException {
        out.writeInt(words.size());
        for (String word : words) {
            Wire.writeText(out, word);
        }
        out.writeLong(seed);
        out.writeLong(cases);
        out.writeBoolean(repeatable);
    }

    static Orders read(DataInput in) throws IOException {
        MutableList<String> words = Lists.mutable.empty();
        for (int left = in.readInt(); left > 0; left--) {
            words.add(Wire.readText(in));
        }
        return new Orders(words.toImmutable(), in.readLong(), in.readLong(), in.readBoolean());
    }
}
