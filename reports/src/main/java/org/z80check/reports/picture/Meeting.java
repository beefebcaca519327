package org.z80check.reports.picture;

import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.kernel.result.Finding;

/** The point where two figures meet, or that lies midway between them, and the width of the space between them. */
public record Meeting(double x, double y, double gap) {
    private static final int SAMPLES = 8;
    private static final int ROUNDS = 120;
    private static final double NARROWING = 0.75;

    /** Where many points would do, this favours the one nearest the smaller figure's centre. */
    private static final double CENTRING = 1e-7;

    /** Between the first figure and the closest of the others, as between a player and a list of obstacles. */
    public static Optional<Meeting> among(ListIterable<Finding.Figure> figures) {
        return figures.drop(1)
                .collect(other -> between(figures.getFirst(), other))
                .minByOptional(Meeting::gap);
    }

    /** Searches a grid that closes in on its best point. */
    static Meeting between(Finding.Figure first, Finding.Figure second) {
        Bounds one = Bounds.of(first);
        Bounds other = Bounds.of(second);
        Bounds smaller = one.span() <= other.span() ? one : other;
        Meeting best = new Meeting(smaller.centreX(), smaller.centreY(), Double.MAX_VALUE);
        double lowest = Double.MAX_VALUE;
        double reach = one.union(other).span() + 1.0;
        for (int round = 0; round < ROUNDS && reach > 0.01; round++, reach *= NARROWING) {
            Meeting centre = best;
            for (int i = -SAMPLES; i <= SAMPLES; i++) {
                for (int j = -SAMPLES; j <= SAMPLES; j++) {
                    double x = centre.x + reach * i / SAMPLES;
                    double y = centre.y + reach * j / SAMPLES;
                    double farther = Math.max(Figures.distance(first, x, y), Figures.distance(second, x, y));
                    double cost = farther + CENTRING * Math.hypot(x - smaller.centreX(), y - smaller.centreY());
                    if (cost < lowest) {
                        lowest = cost;
                        best = new Meeting(x, y, 2 * farther);
                    }
                }
            }
        }
        return best;
    }

    public Bounds surroundings(int across, int down) {
        return new Bounds(Math.round(x) - across, Math.round(y) - down, Math.round(x) + across, Math.round(y) + down);
    }
}
