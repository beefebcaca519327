package org.z80check.kernel.problem;

import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Edge;

/**
 * What becomes of any admitted case in one layout, as expressions over its free inputs and its garbage.
 *
 * @param violations for each rule that can be broken at all, when it is
 * @param cycles these and the {@code stackDepth} count only where it {@code returns}
 * @param edges when each is taken
 * @param garbage the variable for each {@link Garbage} key that matters
 */
public record CaseFormula(
        Map<RuleId, Expr> violations,
        Expr returns,
        Expr cycles,
        Expr stackDepth,
        Map<Edge, Expr> edges,
        ImmutableIntObjectMap<Variable> garbage) {

    /** Makes them. It gives nothing for a routine that it cannot follow exactly. Threads share one. */
    public interface Maker {
        Optional<CaseFormula> of(Problem problem, Harness harness);
    }
}
