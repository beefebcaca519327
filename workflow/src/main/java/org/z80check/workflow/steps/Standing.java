package org.z80check.workflow.steps;

import org.z80check.kernel.result.Verdict;
import org.z80check.proof.Proof;

/** What a search amounts to if it found no fault. {@code otherwise} is the verdict unless the proof is complete. One that is {@code reused} is from an earlier run. */
public record Standing(Course course, Proof proof, Verdict otherwise, boolean reused) {
    private static final long FEWEST_CASES = 1_000;

    public Standing(Course course, Proof proof, Verdict otherwise) {
        this(course, proof, otherwise, false);
    }

    /** {@code why} says why there is no proof. */
    public static Standing passed(Course course, String why) {
        return new Standing(course, Proof.none(why), Verdict.PASSED);
    }

    public Standing after(Course earlier) {
        return new Standing(earlier.and(course), proof, otherwise, reused);
    }

    public Verdict verdict() {
        return proof.complete() ? Verdict.PROVED : otherwise;
    }

    /** A run that was stopped after very few cases is no pass. */
    public Standing unlessBarelyStarted(Engines engines, long cases) {
        boolean stopped =
                course.cutShort() || (course.ranEngine() && engines.stop().isDue());
        if (verdict() != Verdict.PASSED
                || !stopped
                || cases >= Math.min(FEWEST_CASES, engines.settings().cases().orElse(FEWEST_CASES))) {
            return this;
        }
        String why = "the run had barely started when it was stopped, after " + cases
                + (cases == 1 ? " case" : " cases") + ". Give it more --time";
        return new Standing(course, Proof.none(why, proof.edges()), Verdict.UNKNOWN);
    }
}
