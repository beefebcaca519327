package org.z80check.proof.symbolic;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.terms.Combinations;
import org.z80check.proof.terms.FewInputs;
import org.z80check.proof.terms.Sheet;

/**
 * How many rounds of a loop each case is behind the first. Where a copy starts at an index and ends at a fixed place, the case with the next
 * index starts just where this one is a round later.
 *
 * @param cases of the narrow inputs that decide the pointers and counters, but for some that cannot come here
 * @param registers their bytes in each case
 */
@SuppressWarnings("ArrayRecordComponent") // The columns are never changed or compared.
record Lateness(Combinations cases, Map<Register, long[]> registers, long[] rounds) {

    private static final int FEWEST_CASES = 16;
    private static final int MOST_CASES = 1 << 14;

    /** For a path at the head of a loop. It gives nothing unless all that steps is equally far behind. */
    static Optional<Lateness> of(State state, ImmutableList<PairStep> steps, Expr admits) {
        List<Variable> controls =
                List.copyOf(Walk.variables(steps.flatCollect(PairStep::bytes).collect(state::get)));
        if (FewInputs.combinations(controls) > MOST_CASES) {
            return Optional.empty();
        }
        FewInputs inputs = new FewInputs(controls.size());
        Combinations cases = Combinations.of(controls)
                .meeting(Expr.all(Walk.conjuncts(admits.and(state.guard.holds())).stream()
                        .filter(each ->
                                inputs.of(each).filter(controls::containsAll).isPresent())
                        .toList()));
        if (cases.size() < FEWEST_CASES) {
            return Optional.empty();
        }
        Sheet columns = cases.columns();
        long[] leading = columns.of(steps.getFirst().word(state));
        long[] rounds = Arrays.stream(leading)
                .map(value -> (short) (value - leading[0]) / steps.getFirst().step())
                .toArray();
        Map<Register, long[]> registers = new EnumMap<>(Register.class);
        steps.flatCollect(PairStep::bytes).each(each -> registers.put(each, columns.of(state.get(each))));
        return Optional.of(new Lateness(cases, registers, rounds))
                .filter(unused -> steps.allSatisfy(each -> follows(columns.of(each.word(state)), each.step(), rounds)));
    }

    /** When the inputs are those of one case. */
    Expr condition(int index) {
        return Expr.all(cases.values().entrySet().stream()
                .map(each -> each.getKey().eq(each.getValue()[index]))
                .toList());
    }

    private static boolean follows(long[] words, int step, long[] rounds) {
        return IntStream.range(0, rounds.length).allMatch(i -> (short) (words[i] - words[0] - rounds[i] * step) == 0);
    }
}
