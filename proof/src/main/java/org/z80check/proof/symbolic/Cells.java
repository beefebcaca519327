package org.z80check.proof.symbolic;

import java.util.Objects;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;

/**
 * The cells that a path has written. A copy shares its pages until either writes, so a fork takes no time, and a comparison takes as long
 * as the difference is large.
 */
final class Cells {
    private static final int BITS = 5;
    private static final int WIDTH = 1 << BITS;
    private static final int TOP_SHIFT = 5 * BITS;

    /** It has either pages or values. Only its {@code owner} may change it. */
    private static final class Page {
        private final Object owner;
        private final @Nullable Page[] pages;
        private final @Nullable Expr[] values;

        Page(Object owner, @Nullable Page from, boolean leaf) {
            this.owner = owner;
            pages = from != null ? from.pages.clone() : new Page[leaf ? 0 : WIDTH];
            values = from != null ? from.values.clone() : new Expr[leaf ? WIDTH : 0];
        }
    }

    private Object owner = new Object();
    private @Nullable Page root;

    Cells copy() {
        Cells copy = new Cells();
        copy.root = root;
        owner = new Object();
        return copy;
    }

    @Nullable
    Expr get(int cell) {
        Page page = root;
        for (int shift = TOP_SHIFT; page != null && shift > 0; shift -= BITS) {
            page = page.pages[cell >> shift & WIDTH - 1];
        }
        return page == null ? null : page.values[cell & WIDTH - 1];
    }

    void put(int cell, Expr value) {
        root = put(root, TOP_SHIFT, Objects.checkIndex(cell, 1 << (TOP_SHIFT + BITS)), value);
    }

    /** The cells that the two hold otherwise, in rising order. */
    MutableIntList differences(Cells other) {
        MutableIntList found = IntLists.mutable.empty();
        differences(root, other.root, TOP_SHIFT, 0, found);
        return found;
    }

    private Page put(@Nullable Page old, int shift, int cell, Expr value) {
        Page page = old != null && old.owner.equals(owner) ? old : new Page(owner, old, shift == 0);
        int index = cell >> shift & WIDTH - 1;
        if (shift == 0) {
            page.values[index] = value;
        } else {
            page.pages[index] = put(page.pages[index], shift - BITS, cell, value);
        }
        return page;
    }

    private static void differences(
            @Nullable Page one, @Nullable Page other, int shift, int first, MutableIntList found) {
        for (int i = 0; i < WIDTH && !Objects.equals(one, other); i++) {
            if (shift > 0) {
                differences(
                        one == null ? null : one.pages[i],
                        other == null ? null : other.pages[i],
                        shift - BITS,
                        first | i << shift,
                        found);
            } else if (!Objects.equals(one == null ? null : one.values[i], other == null ? null : other.values[i])) {
                found.add(first | i);
            }
        }
    }
}
