package org.z80check.analysis.result;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.result.Verdict;

/**
 * What one routine does, with its callees.
 *
 * @param bytes of its own instructions
 * @param stack the bytes that it takes below its return address; absent if there is no known bound
 * @param cycles absent if it never returns
 * @param gaps why the lists are only lower bounds; none if they are complete
 * @param suspicions hazards for which no input was found, and which may be none
 * @param needs what it was seen to need of the hardware
 * @param header comment lines to paste above it; none if the entry is incomplete
 */
public record SurveyEntry(
        String name,
        ListingLine line,
        int bytes,
        ImmutableList<String> reads,
        ImmutableList<String> changes,
        ImmutableList<String> calls,
        OptionalInt stack,
        Optional<CycleRange> cycles,
        ImmutableList<Caveat> gaps,
        ImmutableList<Hazard> hazards,
        ImmutableList<Caveat> suspicions,
        ImmutableList<Caveat> needs,
        ImmutableList<String> header) {
    public boolean complete() {
        return gaps.isEmpty();
    }

    /** Whether every call takes at most so many T-states. A bound shows no failure, nor anything in an incomplete entry. */
    public Verdict fits(long limit) {
        CycleRange range = cycles.orElse(new CycleRange(0, OptionalLong.empty(), false));
        if ((complete() || range.exact())
                && range.max().isPresent()
                && range.max().getAsLong() <= limit) {
            return Verdict.PROVED;
        }
        return range.exact() || range.min() > limit ? Verdict.FAILED : Verdict.UNKNOWN;
    }
}
