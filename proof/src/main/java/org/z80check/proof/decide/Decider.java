package org.z80check.proof.decide;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.proof.cases.Controls;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Generalisation;
import org.z80check.proof.terms.Support;
import org.z80check.proof.terms.Valuation;

/** Picks a method for each question, within one budget, and remembers its answers. */
public final class Decider implements AutoCloseable {
    public static final String STOPPED = "time ran out, or the run was stopped";
    static final String TOO_HARD = "the solver did not finish within its budget";

    private static final int RANDOM_SAMPLES = 4;
    private static final int SAMPLES_KEPT = 10;
    /** A solver often sees through a smaller question at once. */
    private static final int LARGE = 1_500;

    /** On a chain of so many operations Z3 can spend seconds and hundreds of megabytes that it does not count. */
    private static final int SLOW_TO_SET_UP = 500;

    /** On a longer chain of sums it can spend minutes, which exact cycles are not worth. */
    private static final int DEEPEST_MEASURE_FOR_SOLVER = 1_500;
    /** Enumeration that is sure to finish is worth about this many operations for each unit that Z3 may try first. */
    private static final long OPERATIONS_PER_UNIT = 4_000;

    private static final String SOLVER = "solver";
    private static final String ENUMERATION = "enumeration";

    private static final String DECOMPOSITION = "decomposition";

    private final SharedSolver solver;
    private final Purse purse;
    private final Sweep sweep;
    private final Decomposition decomposition;
    private final Budget budget;
    private final Stop stop;
    private final Deque<Valuation> samples = new ArrayDeque<>();
    private final Map<Expr, String> impossible = new HashMap<>();
    private final Set<String> methods = new TreeSet<>(Comparator.reverseOrder());
    private final Set<Expr> lengthened = new HashSet<>();
    private final Set<Valuation> longest = new HashSet<>();

    /** Starting Z3 takes about as long as so many operations. */
    private long workBeforeSolver = 400_000_000;

    /** The least and the greatest value of a measure, with values that give them. */
    public record Extremes(Valuation least, Valuation greatest) {}

    public Decider(Budget budget, int threads, Stop stop) {
        this.budget = budget;

        this.stop = stop;
        solver = new SharedSolver(stop);
        purse = new Purse(budget, solver, threads, stop);
        sweep = new Sweep(purse::briefly, purse::hasSolverBudget);
        decomposition = new Decomposition(new Purse(budget, solver, threads, stop));
        for (int seed = 0; seed <= RANDOM_SAMPLES; seed++) {
            samples.add(new Valuation(Map.of(), seed));
        }
    }

    /** The methods that have shown some condition to be impossible. */
    public ImmutableList<String> methods() {
        return Lists.immutable.withAll(methods);
    }

    /** Takes it as shown, by running every case, that a condition never holds. */
    public void assumeNever(Expr condition) {
        impossible.put(condition, ENUMERATION);
    }

    /** Leaves at most so much for the questions to come. */
    public void keepAtMost(Budget rest) {
        purse.keepAtMost(rest);
    }

    /** Offers cases that may go round a loop for longest, so that its rounds need no question each. */
    public void lengthen(Expr goesOn) {
        if (samples.stream().noneMatch(sample -> longest.contains(sample) && sample.meets(goesOn))
                && lengthened.add(goesOn)) {
            Controls.of(goesOn).filter(cases -> cases.size() > 0).stream()
                    .flatMap(cases -> IntStream.of(0, cases.size() - 1)
                            .boxed()
                            .flatMap(
                                    row -> Stream.of(cases.valuation(row, 0), cases.valuation(row, lengthened.size()))))
                    .filter(sample -> sample.meets(goesOn))
                    .forEach(sample -> {
                        longest.add(sample);
                        offer(sample);
                    });
        }
    }

    public void offer(Valuation sample) {
        samples.addFirst(sample);
        if (samples.size() > SAMPLES_KEPT) {
            longest.remove(samples.removeLast());
        }
    }

    public Answer solve(Expr condition) {
        if (condition.is(0)) {
            return Answer.NEVER;
        }
        if (impossible.containsKey(condition)) {
            methods.add(impossible.get(condition));
            return Answer.NEVER;
        }
        for (Valuation sample : samples) {
            if (sample.meets(condition)) {
                return new Answer.Example(sample);
            }
        }
        Answer answer = stop.isDue() ? new Answer.Unknown(STOPPED) : search(condition);
        if (answer instanceof Answer.Example example) {
            if (!example.values().meets(condition)) {
                throw new IllegalStateException("a solution does not meet its condition");
            }
            offer(example.values());
        }
        return answer;
    }

    /** It gives nothing if the condition never holds, or if the budget does not reach. */
    public Optional<Extremes> extremes(Expr condition, Expr measure) {
        Support support = new Support(List.of(condition, measure));
        boolean isDeep = measure.depth() > DEEPEST_MEASURE_FOR_SOLVER;
        boolean sparesSolver = !methods.contains(SOLVER) && support.work() <= Budget.SHORT.enumeration();
        if (!measure.isConstant()
                && (support.work() <= 50 * Purse.TRIVIAL_WORK
                        || ((isDeep || sparesSolver) && purse.affords(support)))) {
            return purse.extremes(support, condition, measure);
        } else if (isDeep) {
            return Optional.empty();
        }
        return greatest(condition, Expr.ZERO.sub(measure))
                .flatMap(least -> greatest(condition, measure).map(most -> new Extremes(least, most)));
    }

    private Optional<Valuation> greatest(Expr condition, Expr measure) {
        if (!(solve(condition) instanceof Answer.Example first)) {
            return Optional.empty();
        }
        Valuation best = samples.stream()
                .filter(sample -> sample.meets(condition))
                .max(Comparator.comparingLong(sample -> sample.of(measure)))
                .orElse(first.values());
        long ceiling = measure.max();
        for (int round = 0; best.of(measure) < ceiling; round++) {
            // The best sample is often the best there is, so every other question is just that. The ceiling often is
            // too.
            long floor = round % 2 == 0
                    ? best.of(measure)
                    : round == 1 ? ceiling - 1 : best.of(measure) + (ceiling - best.of(measure)) / 2;
            Answer answer = solve(condition.and(Expr.of(floor).lt(measure)));
            if (answer instanceof Answer.Example better) {
                best = better.values();
            } else if (answer instanceof Answer.Never) {
                ceiling = floor;
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(best);
    }

    private Answer search(Expr condition) {
        Support support = new Support(List.of(condition));
        boolean affordable = purse.affords(support);
        boolean isSlowToSolve = support.multiplies() || support.nodeCount() > SLOW_TO_SET_UP;
        boolean sparesSolver = !solver.hasStarted() && support.work() <= workBeforeSolver;
        if (affordable && (sparesSolver || support.work() <= (isSlowToSolve ? 100 : 1) * Purse.TRIVIAL_WORK)) {
            workBeforeSolver -= support.work();
            return noted(condition, purse.enumerate(support, condition), ENUMERATION);
        }
        boolean hopeless = support.multiplies() || support.nodeCount() > LARGE;
        Answer first = hopeless ? new Answer.Unknown(TOO_HARD) : firstTry(support, condition);
        if (!(first instanceof Answer.Unknown)) {
            return noted(condition, first, SOLVER);
        }
        Expr rest = budget.solver() > 0 ? decomposition.reduce(condition) : condition;
        if (rest.is(0)) {
            return noted(condition, Answer.NEVER, DECOMPOSITION);
        }
        Support left = new Support(List.of(rest));
        Answer answer = hopeless && !left.multiplies() ? firstTry(left, rest) : first;
        if (answer instanceof Answer.Unknown && purse.affords(left)) {
            return noted(condition, purse.enumerate(left, rest), ENUMERATION);
        }
        return noted(condition, answer instanceof Answer.Unknown ? solveSwept(rest) : answer, SOLVER);
    }

    /** Once one question has needed a sweep, the next is likely to. */
    private Answer firstTry(Support support, Expr condition) {
        if (purse.affords(support)) {
            return purse.askSolver(condition, support.work() / OPERATIONS_PER_UNIT + 100_000);
        }
        return sweep.hasStarted() ? new Answer.Unknown(TOO_HARD) : purse.askSolver(condition, Purse.USUAL_UNITS);
    }

    private Answer solveSwept(Expr condition) {
        Expr reduced = sweep.reduce(condition);
        Expr linear = Generalisation.withoutProducts(reduced);
        if (reduced.is(0)
                || (!linear.sameAs(reduced)
                        && purse.askSolver(linear, 2 * Purse.USUAL_UNITS) instanceof Answer.Never)) {
            return Answer.NEVER;
        }
        return purse.askSolver(reduced, Long.MAX_VALUE);
    }

    private Answer noted(Expr condition, Answer answer, String method) {
        if (answer instanceof Answer.Never) {
            impossible.put(condition, method);
            methods.add(method);
        }
        return answer;
    }

    @Override
    public void close() {
        solver.close();
    }
}
