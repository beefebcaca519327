package org.z80check.emulator.lanes;

import org.z80check.emulator.ir.Operation;

/** Turns an operation into gates. Since no value leaves its range, arithmetic modulo the range's width is exact. */
record Blaster(Netlist net) {

    private static final Wires NOUGHT = Wires.constant(0);

    Wires apply(Operation operation, Wires a, Wires b, Wires c) {
        int width = operation.range().signedBits();
        int common = Math.max(a.width(), b.width());
        return switch (operation.operator()) {
            case ADD -> sum(a, b, Netlist.ZERO, width);
            case SUB -> sum(a, b, Netlist.ONE, width);
            case MUL -> product(a, b, width);
            case DIV -> division(a, b, true, width);
            case REM -> division(a, b, false, width);
            case AND -> Wires.of(width, i -> net.and(a.bit(i), b.bit(i)));
            case OR -> Wires.of(width, i -> net.or(a.bit(i), b.bit(i)));
            case XOR -> Wires.of(width, i -> net.xor(a.bit(i), b.bit(i)));
            case SHL -> shifted(a, b, -1, width);
            case SHR -> shifted(a, b, 1, a.width());
            case EQ -> truth(Netlist.not(differ(a, b, common)));
            case LT -> truth(sum(a, b, Netlist.ONE, common + 1).sign());
            case SELECT -> choice(a.bit(0), b, c, width);
        };
    }

    private static Wires truth(int wire) {
        return Wires.of(2, i -> i == 0 ? wire : Netlist.ZERO);
    }

    private Wires choice(int condition, Wires then, Wires otherwise, int width) {
        return Wires.of(width, i -> net.choice(condition, then.bit(i), otherwise.bit(i)));
    }

    /** It subtracts where {@code minus} is set. */
    private Wires sum(Wires a, Wires b, int minus, int width) {
        int[] carry = {minus};
        return Wires.of(width, i -> {
            int second = net.xor(b.bit(i), minus);
            int bit = net.parity(a.bit(i), second, carry[0]);
            carry[0] = net.majority(a.bit(i), second, carry[0]);
            return bit;
        });
    }

    private int differ(Wires a, Wires b, int width) {
        int any = Netlist.ZERO;
        for (int i = 0; i < width; i++) {
            any = net.or(any, net.xor(a.bit(i), b.bit(i)));
        }
        return any;
    }

    /** The sign of {@code b} has a negative weight. */
    private Wires product(Wires a, Wires b, int width) {
        Wires total = NOUGHT;
        for (int i = 0; i < b.width(); i++) {
            int shift = i;
            if (b.bit(i) != Netlist.ZERO) {
                Wires row = Wires.of(width, j -> net.and(a.bit(j - shift), b.bit(shift)));
                total = sum(total, row, i == b.width() - 1 ? Netlist.ONE : Netlist.ZERO, width);
            }
        }
        return total;
    }

    private Wires shifted(Wires value, Wires count, int direction, int width) {
        Wires result = value;
        for (int i = 0; i < count.width() - 1; i++) {
            Wires before = result;
            int distance = direction << i;
            result = choice(count.bit(i), Wires.of(width, j -> before.bit(j + distance)), before, width);
        }
        return result;
    }

    /** Restoring division of the magnitudes. */
    private Wires division(Wires a, Wires b, boolean wantsQuotient, int width) {
        Wires dividend = sum(NOUGHT, a, a.sign(), a.width() + 1);
        Wires divisor = sum(NOUGHT, b, b.sign(), b.width() + 1);
        int[] quotient = new int[dividend.width() + 1];
        Wires rest = NOUGHT;
        for (int i = dividend.width() - 1; i >= 0; i--) {
            int next = dividend.bit(i);
            Wires before = rest;
            Wires top = Wires.of(b.width() + 2, j -> j == 0 ? next : before.bit(j - 1));
            Wires less = sum(top, divisor, Netlist.ONE, top.width());
            quotient[i] = Netlist.not(less.sign());
            // The rest is below the divisor, so it has no more bits.
            rest = Wires.of(
                    b.width(),
                    j -> j == b.width() - 1 ? Netlist.ZERO : net.choice(less.sign(), top.bit(j), less.bit(j)));
        }
        Wires result = wantsQuotient
                ? sum(NOUGHT, Wires.of(quotient.length, i -> quotient[i]), net.xor(a.sign(), b.sign()), width)
                : sum(NOUGHT, rest, a.sign(), width);
        return choice(differ(b, NOUGHT, b.width()), result, NOUGHT, width);
    }
}
