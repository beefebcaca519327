package org.z80check.fuzz.jazzer;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.z80check.spec.run.Case;

/** Values that pass between a worker and its parent. */
final class Wire {
    private Wire() {}

    static void writeText(DataOutput out, String text) throws IOException {
        out.writeInt(text.length());
        out.writeChars(text);
    }

    static String readText(DataInput in) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int left = in.readInt(); left > 0; left--) {
            text.append(in.readChar());
        }
        return text.toString();
    }

    static void writeLongs(DataOutput out, LongList values) throws IOException {
        out.writeInt(values.size());
        for (long value : values.toArray()) {
            out.writeLong(value);
        }
    }

    static ImmutableLongList readLongs(DataInput in) throws IOException {
        MutableLongList values = LongLists.mutable.empty();
        for (int left = in.readInt(); left > 0; left--) {
            values.add(in.readLong());
        }
        return values.toImmutable();
    }

    /** No worker's case has pins. */
    static void writeCase(DataOutput out, Case given) throws IOException {
        writeText(out, given.layout());
        writeLongs(out, given.inputs());
        out.writeLong(given.seed());
    }

    static Case readCase(DataInput in) throws IOException {
        return new Case(readText(in), readLongs(in), in.readLong(), IntIntMaps.immutable.empty());
    }
}
