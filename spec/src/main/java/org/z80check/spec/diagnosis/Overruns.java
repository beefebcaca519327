package org.z80check.spec.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Stray;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.binding.Listing;
import org.z80check.spec.binding.RuleId;
import org.z80check.spec.run.Runner;

/** An unrolled loop that runs past its buffer strays at each of its instructions. That is one fault, at the first. */
public final class Overruns {
    /** A push, or a store of a pair, moves on by this much. */
    private static final int WIDEST_STORE = 2;

    /** An unrolled loop may write several buffers, or several bytes of a row, in each round. */
    private static final int MOST_WRITES_PER_ROUND = 8;

    /** For a check, one that strayed before it in the same overrun. The links form no cycle. */
    private final Map<RuleId, RuleId> earlier = new HashMap<>();

    /** Takes note of the case that has just run. */
    public void add(Runner runner) {
        List<Stray> strays = runner.machine().strays();
        Set<Stray> all = Set.copyOf(strays);
        for (int i = 1; i < strays.size(); i++) {
            for (int period = 1; period <= Math.min(i, MOST_WRITES_PER_ROUND); period++) {
                Stray before = strays.get(i - period);
                if (adjoins(runner.harness(), before, strays.get(i)) || isInStride(before, strays.get(i), all)) {
                    link(
                            first(Runner.check(runner.harness(), before)),
                            first(Runner.check(runner.harness(), strays.get(i))));
                }
            }
        }
    }

    /** The check at which an overrun starts. Any other check is its own. */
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
    private static boolean adjoins(Harness harness, Stray before, Stray after) {
        int step = Math.abs(after.address() - before.address());
        return after.isIo() ? step == 0 : step > 0 && step <= WIDEST_STORE && !namesVariable(harness, after);
    }

    private static boolean namesVariable(Harness harness, Stray stray) {
        Listing listing = harness.listing();
        int bank = harness.trial().memory().initialBank(stray.instruction());
        Form form = harness.trial().cpu().decode(at -> listing.programByte(at, bank), stray.instruction());
        boolean direct = form.behaviour()
                .taken()
                .block()
                .accesses()
                .anySatisfy(access -> access.kind() == Access.Kind.STORE
                        && Set.of(Register.OPERAND0.variable(), Register.OPERAND1.variable())
                                .containsAll(Walk.variables(List.of(access.address()))));
        return direct
                && harness.addresses()
                        .image()
                        .symbols()
                        .byKey()
                        .anySatisfy(symbol -> symbol.value() == stray.address());
    }

    /** Whether two strays and a third are evenly spaced in both code and data, as down a screen's column. */
    private static boolean isInStride(Stray one, Stray two, Set<Stray> all) {
        int stride = Math.abs(two.address() - one.address());
        return (stride == 0 || stride > WIDEST_STORE) && (all.contains(next(one, two)) || all.contains(next(two, one)));
    }

    private static Stray next(Stray one, Stray two) {
        return new Stray(2 * two.instruction() - one.instruction(), 2 * two.address() - one.address());
    }
}
