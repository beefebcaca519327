package org.z80check.toolchain.syntax;

/** What an expression is for. A few forms are read differently in each. */
public enum Use {
    VALUE,
    TARGET,
    CONDITION
}
