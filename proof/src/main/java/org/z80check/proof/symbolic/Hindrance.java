package org.z80check.proof.symbolic;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** Words for which inputs stand in the way of a proof. */
public final class Hindrance {
    /** Enumeration settles a routine of a few hundred operations on this many bits within a check's budget. */
    private static final int BITS_ENUMERATED = 22;

    private static final int MOST_NAMED = 3;

    private Hindrance() {}

    /** A clause to follow the reason why a question was too hard, or "". */
    public static String ofQuestion(Expr condition, Unknowns unknowns) {
        List<Variable> inputs = inputs(condition, unknowns);
        for (int bits = inputs.isEmpty() ? 0 : bits(inputs.get(0)) - 1; bits >= Byte.SIZE / 2; bits--) {
            int most = bits;
            List<Variable> wider =
                    inputs.stream().filter(each -> bits(each) > most).toList();
            if (wider.size() <= MOST_NAMED
                    && inputs.stream()
                                    .mapToInt(each -> Math.min(most, bits(each)))
                                    .sum()
                            <= BITS_ENUMERATED) {
                return "; it would help to declare "
                        + wider.stream()
                                .map(each -> each + " as " + narrowed(each, most))
                                .collect(Collectors.joining(" and "));
            }
        }
        return named(inputs);
    }

    /** The same for a loop that goes on while a condition holds. */
    static String ofLoop(Expr goesOn, Unknowns unknowns) {
        return named(inputs(goesOn, unknowns));
    }

    private static String named(List<Variable> inputs) {
        return inputs.isEmpty()
                ? ""
                : "; it would help to narrow "
                        + inputs.stream().limit(MOST_NAMED).map(Variable::name).collect(Collectors.joining(", "))
                        + (inputs.size() > MOST_NAMED ? " and others" : "");
    }

    /** The widest first. */
    private static List<Variable> inputs(Expr condition, Unknowns unknowns) {
        return Walk.variables(List.of(condition)).stream()
                .filter(each -> !unknowns.isGarbage(each) && each.hasSlot())
                .sorted(Comparator.comparingInt(each -> -bits(each)))
                .toList();
    }

    private static int bits(Variable input) {
        return Range.bitsFor(input.range().size());
    }

    /** So many bits' worth of its values, as near to 0 as they can be. */
    private static String narrowed(Variable input, int bits) {
        long least = Math.min(Math.max(input.min(), -(1L << (bits - 1))), input.max() - (1L << bits) + 1);
        return least + ".." + (least + (1L << bits) - 1);
    }
}
