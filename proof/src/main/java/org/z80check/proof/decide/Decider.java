package org.z80check.proof.decide;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Walk;

/** Picks a method for each question, within one budget, and remembers its answers. */
public final class Decider implements AutoCloseable {
    public static final String STOPPED = "time ran out, or the run was stopped";
    static final String TOO_HARD = "the solver did not finish within its budget";

    private static final int RANDOM_SAMPLES = 4;
    private static final int SAMPLES_KEPT = 10;
    /** Up to this many operations, enumerating is quicker than asking Z3. */
    private static final long TRIVIAL_WORK = 2_000_000;
    /** Enumeration that is sure to finish is worth about this many operations for each unit that Z3 may try first. */
    private static final long OPERATIONS_PER_UNIT = 4_000;

    private static final long UNITS_BEFORE_SWEEPING = 1_000_000;
    /** What Z3 takes to set a question up, and does not count. */
    private static final long UNITS_PER_QUESTION = 15_000;

    private static final long OPERATIONS_PER_QUESTION = 1_000_000;
    private static final long OPERATIONS_PER_NODE = 2_000;
    private static final long UNITS_PER_NODE = 20;
    private static final String SOLVER = "solver";
    private static final String ENUMERATION = "enumeration";

    private final Sweep sweep = new Sweep(this::briefly, this::hasSolverBudget);
    private final Budget budget;
    private final int threads;
    private final Stop stop;
    private final Deque<Valuation> samples = new ArrayDeque<>();
    private final Map<Expr, String> impossible = new HashMap<>();
    private final Set<String> methods = new TreeSet<>(Comparator.reverseOrder());
    private long enumerated;
    private long solverAllowance;
    private @Nullable Z3 z3;
    private @Nullable String unavailable;

    /** The least and the greatest value of a measure, with values that give them. */
    public record Extremes(Valuation least, Valuation greatest) {}

    public Decider(Budget budget, int threads, Stop stop) {
        this.budget = budget;
        this.threads = threads;
        this.stop = stop;
        solverAllowance = budget.solver();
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

    public void offer(Valuation sample) {
        samples.addFirst(sample);
        if (samples.size() > SAMPLES_KEPT) {
            samples.removeLast();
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
        if (!measure.isConstant()
                && (support.work() <= 50 * TRIVIAL_WORK || (!methods.contains(SOLVER) && affords(support)))) {
            Enumeration all = enumeration(support, condition, measure);
            return all.run(false, threads, stop).filter(found -> !all.wasStopped());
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
        if (affords(support) && (support.work() <= TRIVIAL_WORK || support.multiplies())) {
            return noted(condition, enumerate(support, condition), ENUMERATION);
        }
        long patience = affords(support) ? support.work() / OPERATIONS_PER_UNIT + 100_000 : UNITS_BEFORE_SWEEPING;
        boolean sweepFirst = !affords(support) && budget.solver() > 0 && (support.multiplies() || sweep.hasStarted());
        Answer answer = sweepFirst ? new Answer.Unknown(TOO_HARD) : askSolver(condition, patience);
        if (answer instanceof Answer.Unknown && affords(support)) {
            return noted(condition, enumerate(support, condition), ENUMERATION);
        }
        boolean sweepNow = answer instanceof Answer.Unknown && budget.solver() > 0;
        return noted(condition, sweepNow ? solveSwept(condition) : answer, SOLVER);
    }

    private Answer solveSwept(Expr condition) {
        Expr reduced = sweep.reduce(condition);
        Expr linear = Sweep.withoutProducts(reduced);
        if (reduced.is(0)
                || (!linear.sameAs(reduced) && askSolver(linear, 2 * UNITS_BEFORE_SWEEPING) instanceof Answer.Never)) {
            return Answer.NEVER;
        }
        return askSolver(reduced, Long.MAX_VALUE);
    }

    private boolean hasSolverBudget() {
        return solverAllowance > 0 && unavailable == null && !stop.isDue();
    }

    private Answer briefly(Expr condition) {
        Support support = new Support(List.of(condition));
        boolean small = support.work() <= (support.multiplies() ? 100 * TRIVIAL_WORK : TRIVIAL_WORK / 8);
        return small && affords(support)
                ? enumerate(support, condition)
                : askSolver(condition, UNITS_BEFORE_SWEEPING / 2);
    }

    private Answer enumerate(Support support, Expr condition) {
        Enumeration all = enumeration(support, condition, Expr.ZERO);
        Optional<Answer> example = all.run(true, threads, stop).map(found -> new Answer.Example(found.least()));
        return example.orElse(all.wasStopped() ? new Answer.Unknown(STOPPED) : Answer.NEVER);
    }

    private Answer noted(Expr condition, Answer answer, String method) {
        if (answer instanceof Answer.Never) {
            impossible.put(condition, method);
            methods.add(method);
        }
        return answer;
    }

    private boolean affords(Support support) {
        return support.work() <= budget.enumeration() - enumerated;
    }

    private Enumeration enumeration(Support support, Expr condition, Expr measure) {
        enumerated += support.work() + OPERATIONS_PER_QUESTION + OPERATIONS_PER_NODE * support.nodeCount();
        return new Enumeration(support, condition, measure);
    }

    private Answer askSolver(Expr condition, long limit) {
        if (budget.solver() == 0) {
            return new Answer.Unknown("the inputs and the garbage that matters have too many values to enumerate");
        }
        if (z3 == null && unavailable == null) {
            unavailable = Z3Library.load().orElse(null);
            z3 = unavailable == null ? new Z3(stop) : null;
        }
        if (stop.isDue()) {
            return new Answer.Unknown(STOPPED);
        }
        if (z3 == null || solverAllowance <= 0) {
            return new Answer.Unknown(Objects.requireNonNullElse(unavailable, TOO_HARD));
        }
        long before = z3.spent();
        Answer answer = z3.solve(condition, Math.min(limit, solverAllowance));
        solverAllowance -= UNITS_PER_QUESTION
                + UNITS_PER_NODE * Walk.nodes(List.of(condition)).size()
                + Math.max(0, z3.spent() - before);
        return answer;
    }

    @Override
    public void close() {
        if (z3 != null) {
            z3.close();
        }
    }
}
