package org.z80check.eclipse.report;

/** What a marker says. It is an error or a warning as its item is. */
public record Problem(Item item, String message) {}
