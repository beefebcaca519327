package org.z80check.optimizer.search;

import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.sift.Score;

/** Code that is right on every example. */
public record Candidate(Code code, Score score) {}
