package org.z80check.optimizer.sift;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Line;

/** Tries whole candidates: on a few examples for an estimate, and on all of them before one is believed. One thread may use it. */
public final class Sieve {
    private static final int FEW = 24;

    private final QuickMachine machine;
    private final ImmutableList<Example> all;
    private final Example[] byUse;
    private final MutableList<Example> few;
    private final MutableList<Instruction> original;
    private @Nullable Example objector;

    /** The first of the examples are the likeliest to show a fault. */
    public Sieve(QuickMachine machine, ImmutableList<Example> examples, Code original) {
        this.machine = machine;
        this.original = original.instructions();
        all = examples;
        byUse = examples.toArray(new Example[0]);
        few = examples.take(FEW).toList();
    }

    public QuickMachine machine() {
        return machine;
    }

    public ImmutableList<Example> all() {
        return all;
    }

    /** They grow by each that has shown what the others did not, so only estimates from the same few can be compared. */
    public ListIterable<Example> few() {
        return few;
    }

    public Optional<Score> estimate(Code code) {
        machine.load(code);
        long worst = 0;
        long total = 0;
        for (int i = 0; i < few.size(); i++) {
            if (machine.errors(few.get(i)) != 0) {
                Collections.swap(few, i, i / 2);
                return Optional.empty();
            }
            worst = Math.max(worst, machine.cycles());
            total += machine.cycles();
        }
        return Optional.of(score(code, worst, total, few.size()));
    }

    /** If it gives nothing, the {@link #objector} shows why. */
    public Optional<Score> confirm(Code code) {
        machine.load(code);
        long worst = 0;
        long total = 0;
        Example slowest = byUse[0];
        for (int i = 0; i < byUse.length; i++) {
            Example example = byUse[i];
            if (machine.errors(example) != 0) {
                System.arraycopy(byUse, 0, byUse, 1, i);
                byUse[0] = example;
                objector = example;
                enlist(example);
                return Optional.empty();
            }
            slowest = machine.cycles() > worst ? example : slowest;
            worst = Math.max(worst, machine.cycles());
            total += machine.cycles();
        }
        enlist(slowest);
        return Optional.of(score(code, worst, total, byUse.length));
    }

    public Example objector() {
        return requireNonNull(objector);
    }

    private void enlist(Example example) {
        if (!few.contains(example)) {
            few.add(0, example);
        }
    }

    private Score score(Code code, long worst, long total, int examples) {
        int novelty = 0;
        for (int i = 0; i < code.size(); i++) {
            novelty += code.get(i) instanceof Instruction each
                            && (each.origin() == Line.FRESH || !each.equals(original.get(each.origin())))
                    ? 1
                    : 0;
        }
        return new Score(worst, (double) total / examples, code.bytes(), novelty);
    }
}
