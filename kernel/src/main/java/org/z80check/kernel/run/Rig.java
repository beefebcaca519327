package org.z80check.kernel.run;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.compile.TieredTrial;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Edge;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Knowns;
import org.z80check.kernel.problem.Problem;

/** A problem, with the compiled code and the coverage that its cases have built up. Threads share one. */
public final class Rig {
    /** What runs one layout's cases. {@code admission} also sets the inputs that share memory with others. */
    record Station(TieredTrial tiered, Formula admission, Formula boundaries) {}

    /** In T-states. The interpreter takes about a quarter of a second over these. */
    private static final long PATIENCE = 10_000_000;

    private final Problem problem;
    private final Map<Harness, Station> stations = new ConcurrentHashMap<>();

    /** Layouts share a formula wherever they can, so that it is compiled once. */
    private final Map<ImmutableList<Assignment>, Formula> formulas = new ConcurrentHashMap<>();

    private volatile ImmutableList<Edge> recalled = Lists.immutable.empty();

    public Rig(Problem problem) {
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }

    public Runner runner() {
        return runner(0);
    }

    /** For what a report can do without. It abandons a case that would keep the user waiting. */
    public Runner impatientRunner() {
        Runner runner = runner();
        runner.machine().abandonLongCasesWhen(() -> runner.machine().cycles() > PATIENCE);
        return runner;
    }

    /** The {@code spareSlots} follow the problem's, and are the caller's. */
    public Runner runner(int spareSlots) {
        return new Runner(this, spareSlots);
    }

    /** Takes note of the edges that the cases of an earlier run have taken. */
    public void recall(ImmutableList<Edge> edges) {
        recalled = edges;
    }

    /** Every edge that any case has taken, at the usual layout's addresses. */
    public ImmutableList<Edge> edges() {
        MutableLongSet all = recalled.collectLong(Edge::packed, LongSets.mutable.empty());
        stations.forEach(
                (harness, station) -> station.tiered().edges().each(edge -> all.add(inUsualLayout(harness, edge))));
        return Edge.unpack(all);
    }

    Station station(Harness harness) {
        return stations.computeIfAbsent(harness, unused -> {
            Knowns knowns = harness.knowns();
            ImmutableList<Assignment> derived = Lists.immutable
                    .withAll(knowns.derived().entrySet())
                    .collect(each -> new Assignment(each.getKey(), each.getValue()));
            Expr bits = Expr.ZERO;
            for (int i = 0; i < problem.boundaries().size(); i++) {
                bits = bits.or(problem.boundaries()
                        .get(i)
                        .holds()
                        .isTrue()
                        .shl(Long.numberOfTrailingZeros(Boundaries.declared(i))));
            }
            return new Station(
                    new TieredTrial(harness.trial()),
                    formulas.computeIfAbsent(
                            derived.newWith(new Assignment(problem.slots().admitted(), knowns.admits())), Formula::new),
                    formulas.computeIfAbsent(
                            Lists.immutable.of(new Assignment(problem.slots().boundaries(), knowns.specialise(bits))),
                            Formula::new));
        });
    }

    /** A section that has no bank of its own can lie inside a window in one layout and outside it in another. */
    private long inUsualLayout(Harness other, Edge edge) {
        int address = other.listing().inUsualLayout(edge.address());
        boolean switched = edge.bank() != other.trial().memory().initialBank(edge.address());
        return Edge.pack(
                edge.checked(),
                switched ? edge.bank() : problem.usual().trial().memory().initialBank(address),
                address,
                edge.taken(),
                other.listing().inUsualLayout(edge.next()));
    }
}
