package org.z80check.optimizer.result;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.text.Rendition;

/**
 * A proved variant.
 *
 * @param goals those for which it is the best that was found
 * @param grounds how it was proved, such as {@code by solver}
 * @param restsOn what that proof assumes beyond what all do, each as a phrase
 * @param droppedNames the program's constants, data and callees that the original names and it does not
 */
public record Offer(
        ImmutableList<Goal> goals,
        Expense expense,
        Rendition text,
        String grounds,
        ImmutableList<String> restsOn,
        ImmutableList<String> droppedNames) {}
