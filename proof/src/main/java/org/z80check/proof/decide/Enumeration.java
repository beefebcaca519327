package org.z80check.proof.decide;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.lanes.Circuit;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.emulator.lanes.Odometer;
import org.z80check.proof.terms.Support;
import org.z80check.proof.terms.Valuation;

/** Evaluates a condition and a measure for every value of the bits that they depend on, in lanes. */
final class Enumeration {

    /** A thread is worth starting for so many gates, each on all the lanes. */
    private static final long GATES_PER_THREAD = 100_000;

    private static final Lanes.Filler NO_OTHERS = (variable, bit, column) -> {
        throw new IllegalStateException(variable + " is not counted");
    };

    /** A combination that meets the condition, and its measure. */
    private record Point(long round, long measure, Valuation values) {}

    private final Set<Variable> variables;
    private final Expr holds;
    private final Expr measure;
    private final Odometer odometer;
    private final Circuit circuit;
    private final AtomicLong nextRound = new AtomicLong();
    private volatile @Nullable Point least;
    private @Nullable Point greatest;
    private volatile boolean stopped;

    Enumeration(Support support, Expr condition, Expr measure) {
        this.measure = measure;
        variables = support.variables();
        holds = condition.isTrue();
        // Few of the values of a formula are needed at once.
        odometer = new Odometer(
                LongLists.immutable.withAll(variables.stream().mapToLong(support::count)),
                Lanes.countFor(support.nodeCount() / 8 + 1));
        Map<Variable, Expr> definitions = new LinkedHashMap<>();
        for (Variable each : variables) {
            Expr digit = odometer.digit(definitions.size());
            definitions.put(each, support.mask(each) == -1 ? digit.add(each.min()) : spread(digit, support.mask(each)));
        }
        Walk.variables(List.of(holds, measure))
                .forEach(other ->
                        definitions.putIfAbsent(other, Expr.of(other.range().nearestZero())));
        circuit = new Circuit(Lists.mutable.of(holds, measure).withAll(variables), definitions);
    }

    /** It gives nothing if the condition never holds. Of equal measures, the first counts. With {@code firstOnly}, the measure must be constant. */
    Optional<Decider.Extremes> run(boolean firstOnly, int threads, Stop stop) {
        Threads.together(
                Math.min(threads, 1 + (odometer.rounds() - 1) * circuit.cost() / GATES_PER_THREAD),
                () -> work(firstOnly, stop));
        return Optional.ofNullable(least)
                .map(found -> new Decider.Extremes(
                        found.values(), requireNonNull(greatest).values()));
    }

    /** The part of the work that comes after the combination that has been found. */
    double shareLeft() {
        Point found = least;
        return found == null ? 0 : 1 - (found.round() + 1.0) / odometer.rounds();
    }

    /** Whether it was stopped with combinations left. */
    boolean wasStopped() {
        return stopped;
    }

    private void work(boolean firstOnly, Stop stop) {
        Lanes lanes = new Lanes(circuit, odometer.lanes());
        for (boolean fresh = true; !firstOnly || least == null; fresh = false) {
            long round = nextRound.getAndIncrement();
            if (round >= odometer.rounds()) {
                return;
            }
            if (stop.isDue()) {
                stopped = true;
                return;
            }
            lanes.run(odometer.filler(round, fresh, NO_OTHERS));
            if (lanes.where(holds).next(0) >= 0) {
                merge(point(lanes, round, false), point(lanes, round, true));
            }
        }
    }

    private Point point(Lanes lanes, long round, boolean isGreatest) {
        int lane = lanes.extreme(measure, lanes.where(holds), isGreatest);
        Map<Variable, Long> listed = new HashMap<>();
        variables.forEach(each -> listed.put(each, lanes.value(each, lane)));
        return new Point(round, lanes.value(measure, lane), new Valuation(listed, 0));
    }

    private synchronized void merge(Point low, Point high) {
        Comparator<Point> byMeasure = Comparator.comparingLong(Point::measure);
        greatest = first(byMeasure.reversed(), greatest, high);
        least = first(byMeasure, least, low);
    }

    private static Point first(Comparator<Point> order, @Nullable Point known, Point other) {
        return known != null && order.thenComparingLong(Point::round).compare(known, other) <= 0 ? known : other;
    }

    /** Deals the low bits of {@code digit} out to the set bits of {@code mask}. */
    private static Expr spread(Expr digit, long mask) {
        Expr value = Expr.ZERO;
        int used = 0;
        for (long open = mask; open != 0; open &= open - 1) {
            value = value.or(digit.bit(used++).shl(Long.numberOfTrailingZeros(open)));
        }
        return value;
    }
}
