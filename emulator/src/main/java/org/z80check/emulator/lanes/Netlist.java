package org.z80check.emulator.lanes;

import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.LongIntMaps;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableLongIntMap;

/** Gates, each after its operands, simplified and shared. A wire is twice its gate's number, and one more if it is inverted. */
final class Netlist {

    static final int ZERO = 0;
    static final int ONE = 1;

    private static final Gate[] GATES = Gate.values();

    /** Three such wires and a gate make one key. Later gates are not shared. */
    private static final int BITS_OF_A_WIRE = 20;

    /** Four numbers a gate: its kind, and its operands. Gate 0 is the source of {@link #ZERO}. */
    private final MutableIntList gates = IntLists.mutable.of(Gate.SOURCE.ordinal(), ZERO, ZERO, ZERO);

    private final MutableLongIntMap known = LongIntMaps.mutable.empty();

    static int not(int wire) {
        return wire ^ 1;
    }

    int size() {
        return gates.size() / 4;
    }

    Gate kind(int gate) {
        return GATES[gates.get(4 * gate)];
    }

    /** It is {@link #ZERO} past the last. */
    int operand(int gate, int index) {
        return gates.get(4 * gate + 1 + index);
    }

    int source() {
        return append(Gate.SOURCE, ZERO, ZERO, ZERO);
    }

    /** The same value, on a wire that is not inverted. */
    int upright(int wire) {
        return (wire & 1) == 0 ? wire : shared(Gate.AND, wire, wire, ZERO);
    }

    int and(int a, int b) {
        if (a > b) {
            return and(b, a);
        }
        return a == ZERO || a == not(b) ? ZERO : a == ONE || a == b ? b : shared(Gate.AND, a, b, ZERO);
    }

    int or(int a, int b) {
        return not(and(not(a), not(b)));
    }

    int xor(int a, int b) {
        return parity(ZERO, a, b);
    }

    int parity(int a, int b, int c) {
        if (a > b || b > c) {
            return a > b ? parity(b, a, c) : parity(a, c, b);
        }
        int x = a & ~1;
        int y = b & ~1;
        int z = c & ~1;
        int upright = x == y ? z : y == z ? x : x == ZERO ? shared(Gate.XOR, y, z, ZERO) : shared(Gate.PARITY, x, y, z);
        return upright ^ ((a ^ b ^ c) & 1);
    }

    int majority(int a, int b, int c) {
        if (a > b || b > c) {
            return a > b ? majority(b, a, c) : majority(a, c, b);
        } else if (a == b || b == c) {
            return b;
        } else if (a == not(b) || b == not(c)) {
            return a == not(b) ? c : a;
        }
        int flip = a & 1;
        return (a <= ONE ? and(b ^ flip, c ^ flip) : shared(Gate.MAJORITY, a ^ flip, b ^ flip, c ^ flip)) ^ flip;
    }

    int choice(int condition, int then, int otherwise) {
        if ((condition & 1) != 0) {
            return choice(not(condition), otherwise, then);
        } else if (condition == ZERO || then == otherwise) {
            return otherwise;
        } else if ((otherwise & 1) != 0) {
            return not(choice(condition, not(then), not(otherwise)));
        } else if (otherwise == ZERO || otherwise == condition) {
            return and(condition, then);
        } else if (then <= ONE) {
            return then == ONE ? or(condition, otherwise) : and(not(condition), otherwise);
        }
        return then == not(otherwise) ? xor(condition, otherwise) : shared(Gate.CHOICE, condition, then, otherwise);
    }

    private int shared(Gate kind, int a, int b, int c) {
        if ((a | b | c) >> BITS_OF_A_WIRE != 0) {
            return append(kind, a, b, c);
        }
        long key = (((long) kind.ordinal() << BITS_OF_A_WIRE | a) << BITS_OF_A_WIRE | b) << BITS_OF_A_WIRE | c;
        return known.getIfAbsentPut(key, () -> append(kind, a, b, c));
    }

    private int append(Gate kind, int a, int b, int c) {
        gates.addAll(kind.ordinal(), a, b, c);
        return 2 * (size() - 1);
    }
}
