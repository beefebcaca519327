package org.z80check.kernel.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Trip;
import org.z80check.kernel.problem.Breach;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.run.Runner;

/** An unrolled loop that runs past its buffer strays at each of its instructions. That is one fault, at the first. */
public final class Overruns {
    /** A push, or a store of a pair, moves on by this much. */
    private static final int WIDEST_STORE = 2;

    /** An unrolled loop may write several buffers, or several bytes of a row, in each round. */
    private static final int MOST_WRITES_PER_ROUND = 8;

    /** For a rule, one that strayed before it in the same overrun. The links form no cycle. */
    private final Map<RuleId, RuleId> earlier = new HashMap<>();

    /** Takes note of the case that has just run. */
    public void add(Runner runner) {
        ImmutableList<Breach> strays = runner.breaches()
                .select(each ->
                        each.trip().filter(trip -> trip.event().isAccess()).isPresent());
        ImmutableList<Trip> trips = strays.collect(each -> each.trip().orElseThrow());
        Set<Trip> all = trips.toSet();
        for (int i = 1; i < trips.size(); i++) {
            for (int before = i - 1; before >= Math.max(0, i - MOST_WRITES_PER_ROUND); before--) {
                if (adjoins(runner.harness(), trips.get(before), trips.get(i))
                        || isInStride(trips.get(before), trips.get(i), all)) {
                    link(first(strays.get(before).id()), first(strays.get(i).id()));
                }
            }
        }
    }

    /** The rule at which an overrun starts. Any other rule is its own. */
    public RuleId first(RuleId rule) {
        RuleId first = rule;
        while (earlier.containsKey(first)) {
            first = requireNonNull(earlier.get(first));
        }
        return first;
    }

    /** What the case that has just run has broken, with each overrun once. */
    public static ImmutableList<RuleId> faults(Runner runner) {
        Overruns overruns = new Overruns();
        overruns.add(runner);
        return runner.broken().collect(overruns::first).distinct();
    }

    private void link(RuleId before, RuleId after) {
        if (before.kind() == after.kind() && !before.equals(after)) {
            earlier.put(after, before);
        }
    }

    /** A write that names a variable of its own is a fault of its own, even if that variable comes next. */
    private static boolean adjoins(Harness harness, Trip before, Trip after) {
        int step = Math.abs(after.address() - before.address());
        return after.isIo() ? step == 0 : step > 0 && step <= WIDEST_STORE && !namesVariable(harness, after);
    }

    private static boolean namesVariable(Harness harness, Trip stray) {
        Listing listing = harness.listing();
        int bank = harness.trial().memory().initialBank(stray.instruction());
        Form form = harness.trial().cpu().decode(at -> listing.programByte(at, bank), stray.instruction());
        Set<Variable> operands = Set.of(Register.OPERAND0.variable(), Register.OPERAND1.variable());
        Block effect = form.behaviour().taken().block();
        boolean direct = effect.accesses()
                .anySatisfy(access -> access.kind() == Access.Kind.STORE
                        && operands.containsAll(Walk.variables(List.of(access.address()))));
        return direct
                && harness.linked().image().symbols().byKey().anySatisfy(symbol -> symbol.value() == stray.address());
    }

    /** Whether two strays and a third are evenly spaced in both code and data, as down a screen's column. */
    private static boolean isInStride(Trip one, Trip two, Set<Trip> all) {
        int stride = Math.abs(two.address() - one.address());
        return (stride == 0 || stride > WIDEST_STORE) && (all.contains(next(one, two)) || all.contains(next(two, one)));
    }

    private static Trip next(Trip one, Trip two) {
        return new Trip(
                two.monitor(),
                two.event(),
                2 * two.instruction() - one.instruction(),
                2 * two.address() - one.address());
    }
}
