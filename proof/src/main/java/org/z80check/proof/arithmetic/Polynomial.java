package org.z80check.proof.arithmetic;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A sum of products of numbered bits, modulo a power of two. A bit times itself is that bit. */
final class Polynomial {
    /** Its bits, highest first. */
    private static final class Product implements Comparable<Product> {
        private final int[] bits;

        Product(int[] bits) {
            this.bits = bits;
        }

        @Override
        public int compareTo(Product other) {
            return Arrays.compare(bits, other.bits);
        }

        Product times(Product other) {
            int[] both = new int[bits.length + other.bits.length];
            int size = 0;
            for (int i = 0, j = 0; i < bits.length || j < other.bits.length; size++) {
                both[size] = Math.max(i < bits.length ? bits[i] : -1, j < other.bits.length ? other.bits[j] : -1);
                i += i < bits.length && bits[i] == both[size] ? 1 : 0;
                j += j < other.bits.length && other.bits[j] == both[size] ? 1 : 0;
            }
            return new Product(Arrays.copyOf(both, size));
        }
    }

    private final NavigableMap<Product, Long> terms = new TreeMap<>();
    private final long mask;

    /** It starts as 0. {@code mask} is one less than the modulus. */
    Polynomial(long mask) {
        this.mask = mask;
    }

    /** Adds a multiple of one bit, or of none. */
    Polynomial plus(long factor, int... bit) {
        add(new Product(bit), factor);
        return this;
    }

    Polynomial plus(long factor, Polynomial other) {
        other.terms.forEach((product, own) -> add(product, factor * own));
        return this;
    }

    Polynomial times(Polynomial other) {
        Polynomial result = new Polynomial(mask);
        terms.forEach((one, a) -> other.terms.forEach((two, b) -> result.add(one.times(two), a * b)));
        return result;
    }

    int size() {
        return terms.size();
    }

    /** It is -1 for a constant. */
    int highestBit() {
        return terms.isEmpty() || terms.lastKey().bits.length == 0 ? -1 : terms.lastKey().bits[0];
    }

    /** Takes out the terms that have the highest bit, and gives what that bit was multiplied by. */
    Polynomial takeFactor() {
        Map<Product, Long> having = terms.tailMap(new Product(new int[] {highestBit()}), true);
        Polynomial factor = new Polynomial(mask);
        having.forEach((product, own) ->
                factor.add(new Product(Arrays.copyOfRange(product.bits, 1, product.bits.length)), own));
        having.clear();
        return factor;
    }

    private void add(Product product, long factor) {
        if ((factor & mask) != 0) {
            terms.merge(product, factor & mask, (a, b) -> ((a + b) & mask) == 0 ? null : (a + b) & mask);
        }
    }
}
