package org.z80check.kernel.problem;

/**
 * The instruction to look at. {@code step} counts the instructions that the routine ran before it. {@code remark} is such
 * as {@code taken after cp (hl) with A = 8, rd2.x = 8}, or "".
 */
public record Culprit(ListingLine line, long step, String remark) {
    /** The step of a case that was too long to replay. */
    public static final long NO_STEP = -1;
}
