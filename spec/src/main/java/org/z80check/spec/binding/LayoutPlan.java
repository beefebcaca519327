package org.z80check.spec.binding;

import java.util.Optional;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Layout;
import org.z80check.spec.contract.Declaration;

/**
 * How to make a layout.
 *
 * @param variation chooses among addresses that cross no page; 0 is the usual one
 * @param order 0 for variables in declaration order with no gaps, or else one of the scattered orders
 */
public record LayoutPlan(
        String key, String description, int variation, Optional<Cut> cut, int order, Optional<Shared> shared) {
    static final LayoutPlan USUAL = new LayoutPlan(Layout.USUAL.key(), "", 0, 0);

    LayoutPlan(String key, String description, int variation, int order) {
        this(key, description, variation, Optional.empty(), order, Optional.empty());
    }

    /** A page starts {@code offset} bytes into one group, or into every group that it can. */
    public record Cut(Optional<String> group, int offset) {}

    /** The second variable starts {@code distance} bytes after the first. */
    public record Shared(Declaration first, Declaration second, int distance) {}

    Layout layout() {
        return new Layout(
                key,
                description,
                (cut.isPresent() ? Boundaries.PAGE_CROSSING : 0)
                        | (order > 0 ? Boundaries.SCATTERED : 0)
                        | (shared.isPresent() ? Boundaries.OVERLAPPING : 0));
    }
}
