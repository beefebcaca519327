package org.z80check.api.internal;

/** A way of choosing cases that can be run alone. */
public enum Engine {
    BOUNDARY,
    RANDOM,
    JQWIK,
    EXHAUSTIVE
}
