package org.z80check.fuzz.jazzer;

import java.util.List;
import org.z80check.kernel.problem.Case;

/** What one worker is to do. {@code words} select the routine and contract, as on the command line. It may have taken a solver to find an {@code admitted} case. */
record Orders(List<String> words, Case admitted, long seed, long cases, boolean repeatable) {}
