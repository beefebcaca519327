package org.z80check.optimizer.result;

import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.kernel.problem.Harness;
import org.z80check.optimizer.search.Goal;

/**
 * The outcome for one routine.
 *
 * @param file the source that holds its entry, unless it is in an image
 * @param contract the name of the one that variants keep; without one, they are equivalent to the original
 * @param before absent if the original was not proved
 * @param offers the best for the {@code goal} first, if there is one
 * @param reason a clause, unless it is {@link Status#IMPROVED}
 * @param notes whole sentences
 * @param cases those that candidates ran
 */
public record Optimization(
        String name,
        Optional<String> file,
        Cpu cpu,
        Optional<String> contract,
        Goal goal,
        long seed,
        Status status,
        String reason,
        Optional<Expense> before,
        ImmutableList<Offer> offers,
        ImmutableList<String> restsOn,
        ImmutableList<String> notes,
        long cases,
        boolean stopped) {
    public enum Status {
        IMPROVED,
        UNCHANGED,
        /** The original is not proved, so no variant can be. */
        UNPROVED,
        /** The original breaks its contract. */
        FAILED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Optional<String> fileOf(Harness harness) {
        return harness.listing()
                .line(harness.entry())
                .location()
                .map(Location::file)
                .filter(unused -> harness.linked().program().isSource());
    }

    /** The one that the user has asked for. */
    public Optional<Offer> chosen() {
        return offers.detectOptional(offer -> offer.goals().contains(goal));
    }
}
