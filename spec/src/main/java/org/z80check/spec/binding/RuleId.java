package org.z80check.spec.binding;

/** A rule that is judged on return. */
public record RuleId(FindingKind kind, String subject) {}
