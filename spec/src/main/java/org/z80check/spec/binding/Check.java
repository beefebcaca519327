package org.z80check.spec.binding;

/** A rule that is judged on return. */
public record Check(Kind kind, String subject) {}
