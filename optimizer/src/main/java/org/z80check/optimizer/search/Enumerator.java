package org.z80check.optimizer.search;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Repertoire;
import org.z80check.optimizer.code.Traffic;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.QuickMachine;

/** Tries every short sequence in a window's place, the shorter first. Of sequences with the same effect on a few examples, only the cheapest is made longer. */
final class Enumerator {
    private static final int TELLING_EXAMPLES = 4;
    private static final int WORK_PER_TRY = 6;

    private final Probe probe;
    private final QuickMachine machine;
    private final long registers;
    private final Goal goal;
    private final MutableList<Instruction> alphabet;
    /** Those that may come between the first and the last. With fewer, it gets deeper. */
    private final MutableList<Instruction> inner;

    private final MutableLongSet effects = LongSets.mutable.empty();
    private final Code ending;
    private final long deadline;
    private double bestCost;
    private long limit;
    private Optional<Candidate> best = Optional.empty();

    private record Prefix(Code code, long price, long wrong, boolean mustStore) {}

    private Enumerator(Probe probe, Palette palette, Code ending, Goal goal, long work) {
        this.probe = probe;
        this.ending = ending;
        this.goal = goal;
        machine = probe.machine();
        registers = palette.registers();
        deadline = machine.work() + work;
        alphabet = palette.alphabet().sortThisByLong(this::price);
        inner = palette.thinned(alphabet);
        bestCost = probe.cost(probe.window().fragment());
        limit = goal == Goal.SIZE
                ? probe.window().fragment().bytes() - ending.bytes()
                : probe.examples().collectLong(Example::cycles).max()
                        - ending.instructions().sumOfLong(this::price);
    }

    /** It finds only straight code, so a window must always be left in the same way. */
    static Optional<Candidate> improve(Probe probe, Palette palette, Repertoire repertoire, Goal goal, long work) {
        Label exit = probe.examples().getFirst().exit();
        if (probe.examples().anySatisfy(each -> !each.exit().equals(exit))) {
            return Optional.empty();
        }
        Code ending = exit.equals(QuickMachine.END)
                ? Code.EMPTY
                : Code.of(
                        exit.equals(QuickMachine.RETURN)
                                ? Instruction.of(repertoire.get("ret"))
                                : repertoire.jumpTo(exit));
        return new Enumerator(probe, palette, ending, goal, work).run();
    }

    private Optional<Candidate> run() {
        MutableList<Prefix> level = Lists.mutable.empty();
        offer(Code.EMPTY, 0);
        remember(Code.EMPTY, 0, level);
        while (level.notEmpty() && best.isEmpty() && machine.work() < deadline) {
            level.each(this::finish);
            MutableList<Prefix> longer = Lists.mutable.empty();
            // Half of the work that is left is for finishing what this makes.
            long until = (machine.work() + deadline) / 2;
            for (int i = 0; i < level.size() && machine.work() < until && best.isEmpty(); i++) {
                Prefix prefix = level.get(i);
                (prefix.code().size() == 0 ? alphabet : inner)
                        .takeWhile(next -> prefix.price() + price(next) + price(alphabet.getFirst()) <= limit)
                        .each(next -> remember(prefix.code().plus(next), prefix.price() + price(next), longer));
            }
            level = longer.sortThisByLong(Prefix::price);
        }
        return best;
    }

    /** The last instruction must change every register that is still wrong, and store if memory is. */
    private void finish(Prefix prefix) {
        for (int i = 0;
                i < alphabet.size() && machine.work() < deadline && prefix.price() + price(alphabet.get(i)) <= limit;
                i++) {
            Instruction last = alphabet.get(i);
            if ((prefix.wrong() & ~last.opcode().traffic().changes()) == 0
                    && (!prefix.mustStore() || last.opcode().traffic().stores())) {
                offer(prefix.code().plus(last), prefix.price() + price(last));
            }
        }
        machine.charge(alphabet.size() / 4);
    }

    private void offer(Code sequence, long price) {
        Code code = ending.size() == 0 ? sequence : sequence.plus(ending);
        double cost = probe.cost(code);
        machine.charge(WORK_PER_TRY);
        if (cost < bestCost) {
            Optional<Candidate> confirmed = probe.confirm(code);
            best = confirmed.or(() -> best);
            limit = confirmed.isPresent()
                    ? Math.max(
                            price, probe.examples().collectLong(Example::cycles).min() / 2)
                    : limit;
            bestCost = probe.cost(confirmed.isPresent() ? code : probe.window().fragment());
        }
    }

    private void remember(Code sequence, long price, MutableList<Prefix> level) {
        machine.load(sequence);
        long effect = 0;
        long wrong = 0;
        boolean mustStore = false;
        for (int i = 0; i < Math.min(TELLING_EXAMPLES, probe.examples().size()); i++) {
            Example example = probe.examples().get(i);
            machine.errors(example);
            effect = Garbage.mix(effect + machine.digest(registers));
            wrong |= machine.wrongRegisters(example);
            mustStore |= machine.hasWrongMemory(example);
        }
        machine.charge(WORK_PER_TRY * TELLING_EXAMPLES * 2);
        if (effects.add(effect)) {
            level.add(new Prefix(sequence, price, wrong & ~Traffic.bit(Register.SP), mustStore));
        }
    }

    private long price(Instruction instruction) {
        return goal == Goal.SIZE
                ? instruction.opcode().size()
                : instruction.opcode().cycles();
    }
}
