package org.z80check.fuzz.jazzer;

/** Two values that the routine compared, and that no case has yet made equal. */
record Mismatch(int left, int right) {}
