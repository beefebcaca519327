package org.z80check.kernel.problem;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;

/** A problem's layouts. Each harness takes time to build, so it is built when first asked for, and once. */
public interface Harnesses {
    /** The usual one first. */
    ImmutableList<Layout> layouts();

    /** Nothing, if there is no such layout, or no room for it. There is always the usual one. */
    Optional<Harness> find(String key);
}
