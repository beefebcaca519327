package org.z80check.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Machine;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Problem;

/** A problem's free inputs, and ways to draw them into a runner's slots. Threads share one. */
public final class InputSpace {

    private static final int BITS_PER_WORD = 62;

    private final ImmutableList<Domain> domains;
    private final Domain[] awkward;
    /** Each of these slots gets a random word, which {@link #unpack} then deals out to the inputs that need only bits. */
    private final int[] wordSlots;

    private final Formula unpack;

    public InputSpace(Problem problem) {
        Harness usual = problem.usual();

        MutableMap<Variable, Expr> allowed = Maps.mutable.empty();
        for (Expr part : Walk.conjuncts(problem.admits())) {
            Expr holds = usual.knowns().specialise(part);
            Set<Variable> mentioned = Walk.variables(List.of(part));
            if (mentioned.size() == 1 && !holds.isConstant()) {
                allowed.merge(mentioned.iterator().next(), holds.isTrue(), Expr::and);
            }
        }
        domains = problem.freeInputs(usual)
                .collect(field -> new Domain(
                        field,
                        allowed.getIfAbsentValue(field.entry(), Expr.ONE),
                        problem.aims().landmarks()));
        awkward = domains.reject(domain -> domain.plainBits() >= 0).toArray(new Domain[0]);
        MutableList<Variable> words = Lists.mutable.empty();
        MutableList<Assignment> dealt = Lists.mutable.empty();
        int used = BITS_PER_WORD;
        for (Domain domain : domains.select(each -> each.plainBits() >= 0)) {
            Variable slot = Variable.inSlot("drawn", domain.slot(), -Range.LIMIT, Range.LIMIT);
            if (words.isEmpty() || used + domain.plainBits() > BITS_PER_WORD) {
                words.add(slot);
                used = 0;
            }
            dealt.add(new Assignment(
                    slot, words.getLast().shr(used).and(domain.size() - 1).add(domain.value(0))));
            used += domain.plainBits();
        }
        wordSlots = words.collectInt(Variable::slot).toArray();
        unpack = new Formula(dealt);
    }

    public ImmutableList<Domain> domains() {
        return domains;
    }

    /** How many combinations there are, or {@link Long#MAX_VALUE}. */
    public long size() {
        return domains.injectIntoLong(
                1,
                (product, domain) ->
                        product > Long.MAX_VALUE / domain.size() ? Long.MAX_VALUE : product * domain.size());
    }

    public void drawEvenly(Machine machine, Dice dice) {
        long[] slots = machine.slots();
        for (int slot : wordSlots) {
            slots[slot] = dice.next() >>> (Long.SIZE - BITS_PER_WORD);
        }
        unpack.evaluate(machine);
        for (Domain domain : awkward) {
            slots[domain.slot()] = domain.draw(dice);
        }
    }

    /** Favours edge values, small values, and values near those of other inputs. */
    public void drawPointedly(Machine machine, Dice dice) {
        long[] slots = machine.slots();
        drawEvenly(machine, dice);
        int calm = dice.below(8);
        for (int i = 0; i < domains.size(); i++) {
            if (dice.below(8) >= calm) {
                disturb(slots, domains.get(i), dice);
            }
        }
    }

    /** Changes one input, or two by the same amount. */
    public void mutate(long[] slots, Dice dice) {
        if (domains.isEmpty()) {
            return;
        }
        Domain domain = any(dice);
        switch (dice.below(4)) {
            case 0 -> slots[domain.slot()] = domain.draw(dice);
            case 1 -> disturb(slots, domain, dice);
            case 2 -> slots[domain.slot()] = domain.nearest(slots[domain.slot()] + dice.below(3) - 1);
            default -> {
                Domain other = any(dice);
                long step = dice.step(domain.size());
                slots[domain.slot()] = domain.nearest(slots[domain.slot()] + step);
                slots[other.slot()] = other.nearest(slots[other.slot()] + (dice.below(2) == 0 ? step : -step));
            }
        }
    }

    public long[] save(long[] slots) {
        long[] point = new long[domains.size()];
        Arrays.setAll(point, i -> slots[domains.get(i).slot()]);
        return point;
    }

    public void restore(long[] point, long[] slots) {
        for (int i = 0; i < point.length; i++) {
            slots[domains.get(i).slot()] = point[i];
        }
    }

    private void disturb(long[] slots, Domain domain, Dice dice) {
        long[] edges = domain.edges();
        slots[domain.slot()] = domain.nearest(
                switch (dice.below(6)) {
                    case 0, 1 -> edges[dice.below(edges.length)];
                    case 2 -> domain.simplest() + dice.step(domain.size() / 4);
                    case 3 -> slots[any(dice).slot()];
                    case 4 -> slots[any(dice).slot()] + dice.step(domain.size() / 4);
                    // Multi-byte arithmetic goes wrong where the low byte carries.
                    default -> (slots[domain.slot()] & ~0xFFL) + dice.below(4) - 2;
                });
    }

    private Domain any(Dice dice) {
        return domains.get(dice.below(domains.size()));
    }
}
