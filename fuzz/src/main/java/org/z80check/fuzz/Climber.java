package org.z80check.fuzz;

import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Machine;
import org.z80check.kernel.problem.Problem;

/** Moves inputs until they meet a condition: one input at a time, in steps that double while they help. */
public final class Climber {
    private static final int MOST_EVALUATIONS = 600;

    private final Formula formula;
    private final int result;
    private final ImmutableList<Domain> relevant;
    private final int effort;

    /** The goal is over the free inputs. Runners need one spare slot. */
    public Climber(Problem problem, InputSpace space, Expr goal, Distance distances) {
        result = problem.slots().count();
        Expr distance = distances.to(goal);
        formula = new Formula(
                List.of(new Assignment(Variable.inSlot("distance", result, -Range.LIMIT, Range.LIMIT), distance)));
        Set<Variable> mentioned = Walk.variables(List.of(distance));
        relevant = space.domains()
                .select(domain -> mentioned.contains(domain.field().entry()) && domain.size() > 1);
        effort = MOST_EVALUATIONS + 40 * relevant.size();
    }

    /** Starts from the inputs in the slots, and says whether it got there. */
    public boolean climb(Machine machine, Dice dice) {
        long[] slots = machine.slots();
        long best = measure(machine);
        int fruitless = 0;
        int next = relevant.isEmpty() ? 0 : dice.below(relevant.size());
        for (int spent = 0; best > 0 && relevant.notEmpty() && spent < effort; next = (next + 1) % relevant.size()) {
            Domain domain = relevant.get(next);
            long before = best;
            // The distance itself is the right step for the many goals that are linear.
            for (long first : new long[] {best, -best, 1, -1}) {
                for (long step = first; best > 0; step *= 2) {
                    long old = slots[domain.slot()];
                    slots[domain.slot()] = domain.nearest(old + step);
                    long now = slots[domain.slot()] == old ? best : measure(machine);
                    spent++;
                    if (now >= best) {
                        slots[domain.slot()] = old;
                        break;
                    }
                    best = now;
                }
            }
            fruitless = best < before ? 0 : fruitless + 1;
            if (fruitless == relevant.size()) {
                Domain kicked = relevant.get(dice.below(relevant.size()));
                slots[kicked.slot()] = kicked.draw(dice);
                best = measure(machine);
                fruitless = 0;
            }
        }
        return best == 0;
    }

    private long measure(Machine machine) {
        formula.evaluate(machine);
        return machine.slots()[result];
    }
}
