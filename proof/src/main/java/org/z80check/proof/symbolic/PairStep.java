package org.z80check.proof.symbolic;

import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Pair;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.terms.FewInputs;
import org.z80check.proof.terms.Valuation;

/** What each round of a loop adds to a register pair, of which only some bytes may count. */
record PairStep(Pair pair, ImmutableList<Register> bytes, int step) {

    private static final int MOST_INPUTS = 2;

    /** A guess from a path at the head of a loop, and the same a round later. It leaves out what has been loaded from many places. */
    static ImmutableList<PairStep> between(State before, State now) {
        FewInputs inputs = new FewInputs(MOST_INPUTS);
        Valuation sample = new Valuation(Map.of(), 1);
        Predicate<Register> counts = each -> now.slot(each.slot()) != null
                && !now.get(each).sameAs(before.get(each))
                && inputs.of(now.get(each)).isPresent();
        return Lists.immutable
                .of(Pair.HL, Pair.DE, Pair.BC, Pair.IX, Pair.IY)
                .collect(pair -> new PairStep(
                        pair, Lists.immutable.of(pair.high(), pair.low()).select(counts::test), 0))
                .collect(each -> new PairStep(
                        each.pair, each.bytes, (short) (sample.of(each.word(now)) - sample.of(each.word(before)))))
                .reject(each -> each.step == 0);
    }

    Expr word(State state) {
        return bytes.injectInto(
                Expr.ZERO, (word, each) -> word.or(state.get(each).shl(each == pair.high() ? 8 : 0)));
    }
}
