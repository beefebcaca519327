package org.z80check.toolchain.link;

import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;

/** A finished source's names. {@code inOrder} lists the keys as they were defined. */
public record Definitions(
        ImmutableMap<String, Definition> byKey,
        ImmutableList<String> inOrder,
        ImmutableSet<String> undefined,
        boolean ignoreCase) {
    /** A name's value, and whether it is a label rather than a constant. */
    public record Definition(AsmValue value, boolean label) {}

    /** A key in the form that {@code byKey} uses. */
    public static String folded(String key, boolean ignoreCase) {
        return ignoreCase ? key.toUpperCase(Locale.ROOT) : key;
    }

    Optional<Definition> find(String key) {
        return Optional.ofNullable(byKey.get(folded(key, ignoreCase)));
    }

    Optional<AsmValue> find(AsmExpr.Name name) {
        for (String key : name.keys()) {
            Optional<Definition> definition = find(key);
            if (definition.isPresent()) {
                return Optional.of(definition.get().value());
            }
        }
        return Optional.empty();
    }
}
