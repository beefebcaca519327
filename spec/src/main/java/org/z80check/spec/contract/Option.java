package org.z80check.spec.contract;

import org.eclipse.collections.api.list.ImmutableList;

/** An option and its chosen value. A numeric one has no {@code choices}. */
public record Option(String name, String value, ImmutableList<String> choices, String comment) {}
