package org.z80check.proof.decide;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Support;

/** The solver and enumeration, for as long as one budget lasts. */
final class Purse {
    /** Up to this many operations, enumerating is quicker than asking Z3. */
    static final long TRIVIAL_WORK = 2_000_000;

    static final long USUAL_UNITS = 1_000_000;

    /** What Z3 takes to set a question up, and does not count. */
    private static final long UNITS_PER_QUESTION = 15_000;

    private static final long UNITS_PER_NODE = 20;

    /** Z3's set-up of a long chain grows with the square of its length, and can take a gigabyte. One that is beyond the budget is not asked. */
    private static final long SQUARED_DEPTH_PER_UNIT = 4;

    private static final long OPERATIONS_PER_QUESTION = 1_000_000;
    private static final long OPERATIONS_PER_NODE = 2_000;

    private final SharedSolver solver;
    private final boolean usesSolver;
    private final int threads;
    private final Stop stop;
    private long units;
    private long operations;

    Purse(Budget budget, SharedSolver solver, int threads, Stop stop) {
        this.solver = solver;
        this.threads = threads;
        this.stop = stop;
        usesSolver = budget.solver() > 0;
        units = budget.solver();
        operations = budget.enumeration();
    }

    void keepAtMost(Budget budget) {
        units = Math.min(units, budget.solver());
        operations = Math.min(operations, budget.enumeration());
    }

    void grant(long more) {
        units += more;
    }

    boolean hasSolverBudget() {
        return units > 0 && solver.unavailable().isEmpty() && !stop.isDue();
    }

    boolean affords(Support support) {
        return support.work() <= operations;
    }

    /** Says whether there is budget left. */
    boolean spend(long work) {
        operations -= work;
        return operations >= 0 && !stop.isDue();
    }

    Answer briefly(Expr condition) {
        return briefly(condition, USUAL_UNITS / 2);
    }

    Answer briefly(Expr condition, long limit) {
        Support support = new Support(List.of(condition));
        boolean small = support.work() <= (support.multiplies() ? 100 * TRIVIAL_WORK : TRIVIAL_WORK / 8);
        return small && affords(support) ? enumerate(support, condition) : askSolver(condition, limit);
    }

    Answer enumerate(Support support, Expr condition) {
        Enumeration all = enumeration(support, condition, Expr.ZERO);
        Optional<Answer> example = all.run(true, threads, stop).map(found -> new Answer.Example(found.least()));
        operations += (long) (all.shareLeft() * support.work());
        return example.orElse(all.wasStopped() ? new Answer.Unknown(Decider.STOPPED) : Answer.NEVER);
    }

    Optional<Decider.Extremes> extremes(Support support, Expr condition, Expr measure) {
        Enumeration all = enumeration(support, condition, measure);
        return all.run(false, threads, stop).filter(found -> !all.wasStopped());
    }

    Answer askSolver(Expr condition, long limit) {
        return ask(condition, z3 -> z3.solve(condition, Math.min(limit, units)));
    }

    Answer askInIntegers(Expr condition, long limit) {
        return ask(condition, z3 -> z3.solveInIntegers(condition, Math.min(limit, units)));
    }

    private Answer ask(Expr condition, Function<Z3, Answer> question) {
        if (!usesSolver) {
            return new Answer.Unknown("the inputs and the garbage that matters have too many values to enumerate");
        }
        Optional<Z3> z3 = solver.get();
        if (stop.isDue()) {
            return new Answer.Unknown(Decider.STOPPED);
        }
        if (z3.isEmpty()
                || units <= 0
                || (long) condition.depth() * condition.depth() / SQUARED_DEPTH_PER_UNIT > units) {
            return new Answer.Unknown(solver.unavailable().orElse(Decider.TOO_HARD));
        }
        long before = z3.get().spent();
        Answer answer = question.apply(z3.get());
        units -= UNITS_PER_QUESTION
                + UNITS_PER_NODE * Walk.nodes(List.of(condition)).size()
                + Math.max(0, z3.get().spent() - before);
        return answer;
    }

    private Enumeration enumeration(Support support, Expr condition, Expr measure) {
        operations -= support.work() + OPERATIONS_PER_QUESTION + OPERATIONS_PER_NODE * support.nodeCount();
        return new Enumeration(support, condition, measure);
    }
}
