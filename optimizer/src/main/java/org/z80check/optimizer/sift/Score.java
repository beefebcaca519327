package org.z80check.optimizer.sift;

/**
 * What some code costs on the examples.
 *
 * @param novelty how many of its instructions are not the original's
 */
public record Score(long worst, double mean, int bytes, int novelty) {}
