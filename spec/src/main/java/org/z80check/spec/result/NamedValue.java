package org.z80check.spec.result;

/** A field, register or cell, and its value. */
public record NamedValue(String name, long value) {}
