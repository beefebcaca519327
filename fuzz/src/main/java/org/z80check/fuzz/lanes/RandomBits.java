package org.z80check.fuzz.lanes;

import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.fuzz.Dice;

/** Random bits for every lane. Each word of a column has a xoroshiro128++ of its own, which unlike {@link Dice} needs no multiplication, so the JIT turns them into vectors. */
final class RandomBits implements Lanes.Filler {

    private final long[] first;
    private final long[] second;

    RandomBits(Dice dice, Lanes lanes) {
        first = new long[lanes.count() / Long.SIZE];
        second = new long[first.length];
        for (int i = 0; i < first.length; i++) {
            first[i] = dice.next();
            second[i] = dice.next();
        }
    }

    @Override
    public void fill(Variable variable, int bit, long[] column) {
        fill(column, first, second);
    }

    private static void fill(long[] column, long[] first, long[] second) {
        for (int i = 0; i < column.length; i++) {
            long a = first[i];
            long b = second[i];
            column[i] = Long.rotateLeft(a + b, 17) + a;
            long mixed = a ^ b;
            first[i] = Long.rotateLeft(a, 49) ^ mixed ^ mixed << 21;
            second[i] = Long.rotateLeft(mixed, 28);
        }
    }
}
