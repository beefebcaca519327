package org.z80check.toolchain.link;

import org.eclipse.collections.api.list.primitive.MutableByteList;
import org.z80check.toolchain.syntax.AsmValue;

/** A field of a section that waits for its value. */
record Fixup(int offset, AsmField field, AsmValue value) {
    void write(AsmOutcome.Known known, MutableByteList bytes) {
        long encoded = field.encode(known.whole(), value.source());
        for (int i = 0; i < field.size(); i++) {
            bytes.set(offset + i, (byte) (encoded >> (Byte.SIZE * i)));
        }
    }
}
