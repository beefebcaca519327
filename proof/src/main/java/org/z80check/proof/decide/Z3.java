package org.z80check.proof.decide;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Params;
import com.microsoft.z3.Solver;
import com.microsoft.z3.Statistics;
import com.microsoft.z3.Status;
import com.microsoft.z3.Z3Exception;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/** One Z3 context. {@link Z3Library#load} says whether there can be one. */
public final class Z3 implements AutoCloseable {
    /** Its memory is native, so the JVM's own limit does not cover it. */
    static final int MOST_MEGABYTES = 1024;

    private static final long POLL_NANOS = 20_000_000;

    private final Context context = new Context();
    private final BitVectors terms = new BitVectors(context);
    private final Solver solver = context.mkSolver("QF_BV");

    private final Solver linear = context.mkSimpleSolver();
    private final Stop stop;
    private boolean solving;
    private volatile boolean closed;
    private long spent;

    public Z3(Stop stop) {
        this.stop = stop;
        Thread watchdog = new Thread(this::watch, "solver watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    /** The resource units used so far. */
    long spent() {
        return spent;
    }

    public Answer solve(Expr condition, long limit) {
        Set<Variable> variables = Walk.variables(List.of(condition));
        return ask(
                solver,
                limit,
                () -> Stream.concat(
                        Stream.of(terms.condition(condition.isTrue())),
                        variables.stream().map(terms::inRange)),
                () -> example(variables));
    }

    /** It never gives an example. */
    Answer solveInIntegers(Expr condition, long limit) {
        return ask(
                linear,
                limit,
                () -> Integers.assertions(condition.isTrue(), context, terms).stream(),
                () -> new Answer.Unknown(Decider.TOO_HARD));
    }

    private Answer ask(
            Solver asked, long limit, Supplier<Stream<BoolExpr>> assertions, Supplier<Answer> ifSatisfiable) {
        Params params = context.mkParams();
        params.add("rlimit", limit > Integer.MAX_VALUE ? 0 : (int) Math.max(1, limit));
        params.add("max_memory", MOST_MEGABYTES);
        // Z3 would otherwise take Ctrl-C for itself.
        params.add("ctrl_c", false);
        asked.reset();
        asked.setParameters(params);
        try {
            assertions.get().forEach(each -> asked.add(new BoolExpr[] {terms.keep(each)}));
            return check(asked, ifSatisfiable);
        } catch (Z3Exception e) {
            return new Answer.Unknown(stop.isDue() ? Decider.STOPPED : "the solver failed: " + e.getMessage());
        }
    }

    private Answer check(Solver asked, Supplier<Answer> ifSatisfiable) {
        setSolving(true);
        Status status;
        try {
            status = asked.check();
        } finally {
            setSolving(false);
        }
        Statistics.Entry used = asked.getStatistics().get("rlimit count");
        spent = used == null ? spent : (long) Double.parseDouble(used.getValueString());
        if (status == Status.UNKNOWN) {
            String why = asked.getReasonUnknown().contains("memory")
                    ? "the solver needs more than " + MOST_MEGABYTES + " MiB of memory"
                    : Decider.TOO_HARD;
            return new Answer.Unknown(stop.isDue() ? Decider.STOPPED : why);
        }
        return status == Status.UNSATISFIABLE ? Answer.NEVER : ifSatisfiable.get();
    }

    private Answer example(Set<Variable> variables) {
        com.microsoft.z3.Model model = terms.keep(solver.getModel());
        Map<Variable, Long> values = new HashMap<>();
        variables.forEach(variable -> values.put(variable, terms.value(model, variable)));
        return new Answer.Example(new Valuation(values, 0));
    }

    private synchronized void setSolving(boolean now) {
        solving = now;
    }

    /** Interrupting the thread would do nothing to the native code. */
    private void watch() {
        while (!closed) {
            java.util.concurrent.locks.LockSupport.parkNanos(POLL_NANOS);
            synchronized (this) {
                if (solving && stop.isDue()) {
                    context.interrupt();
                }
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        context.close();
    }
}
