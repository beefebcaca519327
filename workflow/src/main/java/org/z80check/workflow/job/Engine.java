package org.z80check.workflow.job;

/** A way of choosing cases that can be run alone. */
public enum Engine {
    BOUNDARY,
    RANDOM,
    JQWIK,
    EXHAUSTIVE
}
