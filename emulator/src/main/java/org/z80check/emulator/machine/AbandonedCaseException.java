package org.z80check.emulator.machine;

/** A case that had run for very long was given up, since the run is ending. It shows nothing. */
public final class AbandonedCaseException extends RuntimeException {}
