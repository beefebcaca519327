package org.z80check.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.contract.Model;

/** A contract's free inputs, and ways to draw them into a runner's slots. Threads share one. */
public final class InputSpace {
    private static final int MOST_LANDMARKS = 12;

    private final ImmutableList<Domain> domains;
    private final Domain[] awkward;
    private final int[] plainSlots;
    private final int[] plainShifts;
    private final long[] plainMasks;
    private final long[] plainMins;

    public InputSpace(Binding binding) {
        Harness usual = binding.usual();
        Model model = binding.contract().model();
        MutableMap<Variable, Expr> allowed = Maps.mutable.empty();
        for (Expr part : Walk.conjuncts(model.admits())) {
            Expr holds = usual.specialise(part);
            Set<Variable> mentioned = Walk.variables(List.of(part));
            if (mentioned.size() == 1 && !holds.isConstant()) {
                allowed.merge(mentioned.iterator().next(), holds.isTrue(), Expr::and);
            }
        }
        ImmutableList<Expr> conditions = model.expectations()
                .collect(Model.Expectation::holds)
                .newWithAll(model.boundaries().collect(Model.Boundary::holds));
        LongList landmarks = LongLists.immutable.withAll(Walk.nodes(conditions).stream()
                .filter(Expr::isConstant)
                .mapToLong(Expr::min)
                .limit(MOST_LANDMARKS));
        domains = usual.freeInputs()
                .collect(field -> new Domain(field, allowed.getIfAbsentValue(field.entry(), Expr.ONE), landmarks));
        ImmutableList<Domain> plain = domains.select(domain -> domain.plainBits() >= 0);
        awkward = domains.reject(domain -> domain.plainBits() >= 0).toArray(new Domain[0]);
        plainSlots = plain.collectInt(Domain::slot).toArray();
        plainMasks = plain.collectLong(domain -> domain.size() - 1).toArray();
        plainMins = plain.collectLong(domain -> domain.value(0)).toArray();
        plainShifts = new int[plain.size()];
        int used = 0;
        for (int i = 0; i < plain.size(); i++) {
            int bits = Math.max(1, plain.get(i).plainBits());
            plainShifts[i] = used + bits > Long.SIZE ? 0 : used;
            used = plainShifts[i] + bits;
        }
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

    public void drawEvenly(long[] slots, Dice dice) {
        long bits = 0;
        for (int i = 0; i < plainSlots.length; i++) {
            if (plainShifts[i] == 0) {
                bits = dice.next();
            }
            slots[plainSlots[i]] = plainMins[i] + (bits >>> plainShifts[i] & plainMasks[i]);
        }
        for (Domain domain : awkward) {
            slots[domain.slot()] = domain.draw(dice);
        }
    }

    /** Favours edge values, small values, and values near those of other inputs. */
    public void drawPointedly(long[] slots, Dice dice) {
        drawEvenly(slots, dice);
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
