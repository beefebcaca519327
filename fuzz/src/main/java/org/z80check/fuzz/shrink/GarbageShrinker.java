package org.z80check.fuzz.shrink;

import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Observer;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.rules.PreservedRegister;
import org.z80check.kernel.run.GarbageNames;

/** Zeroes the garbage that a witness does not need, and tells which garbage its failure depends on. */
record GarbageShrinker(Witness witness) {

    private static final int MOST_KEYS = 512;
    private static final int LONG_RUN = 50_000;
    private static final int OTHER_SEEDS = 8;

    /** A case without pins runs compiled, which makes the rest of shrinking quick. */
    void dropPins() {
        if (!witness.offer(witness.current().withGarbage(0, Case.NO_PINS))) {
            for (int seed = 1; seed <= OTHER_SEEDS && witness.current().pins().notEmpty(); seed++) {
                witness.offer(witness.current().withGarbage(seed, Case.NO_PINS));
            }
        }
    }

    /** Leaves zeros everywhere, but for pins. */
    void shrink() {
        if (witness.isSpent() || witness.offer(witness.current().withGarbage(0, Case.NO_PINS))) {
            return;
        }
        IntList keys = keysRead();
        Case given = witness.current();
        MutableIntIntMap pins = IntIntMaps.mutable.empty();
        keys.each(key -> pins.put(key, value(given, key)));
        if (keys.size() <= MOST_KEYS && witness.offer(given.withGarbage(0, pins.toImmutable()))) {
            zero(keys, 0, keys.size());
            witness.current().pins().keySet().toSortedList().each(key -> {
                for (int bit = 0; bit < 8 && !witness.offer(pinned(key, 1 << bit)); bit++) {
                    witness.offer(pinned(key, value(witness.current(), key) & ~(0x80 >> bit)));
                }
            });
            // With the moment made small, its scale may no longer matter.
            if (witness.current().pins().containsKey(Chance.MOMENT_SCALE.key())) {
                witness.offer(witness.current()
                        .withGarbage(0, witness.current().pins().newWithoutKey(Chance.MOMENT_SCALE.key())));
            }
        }
    }

    ImmutableList<NamedValue> dependencies() {
        Case given = witness.current();
        if (witness.isSpent() && given.pins().isEmpty()) {
            return Lists.immutable.empty();
        }
        IntList keys = keysRead();
        boolean slow = witness.runner().machine().cycles() > LONG_RUN;
        if (slow
                && IntStream.rangeClosed(1, OTHER_SEEDS)
                        .allMatch(seed ->
                                witness.isSpent() || witness.alsoFails(given.withGarbage(seed, Case.NO_PINS)))) {
            return Lists.immutable.empty();
        }
        Harness harness = witness.runner().harness();
        return keys.select(key -> !isSubject(key)
                        && Chance.of(key).filter(Chance::isMoment).isEmpty()
                        && (given.pins().get(key) != 0 || matters(key)))
                .collect(key ->
                        new NamedValue(GarbageNames.of(harness, key), GarbageNames.effective(key, value(given, key))))
                .toImmutable();
    }

    /** That a clobbered register's old value matters goes without saying. */
    private boolean isSubject(int key) {
        RuleId rule = witness.failure().rule();
        return rule.kind() == FindingKind.CLOBBERED_REGISTER
                && Garbage.register(key).map(PreservedRegister::subject).equals(Optional.of(rule.subject()));
    }

    private boolean matters(int key) {
        int value = value(witness.current(), key);
        return IntStream.of(value ^ 1, value ^ 0xFF, value ^ 0x80, value ^ 0x5A)
                .map(other -> GarbageNames.effective(key, other))
                .distinct()
                .anyMatch(other -> !witness.isSpent() && !witness.alsoFails(pinned(key, other)));
    }

    private void zero(IntList keys, int from, int to) {
        MutableIntIntMap pins = IntIntMaps.mutable.withAll(witness.current().pins());
        IntStream.range(from, to).forEach(i -> pins.remove(keys.get(i)));
        if (!witness.offer(witness.current().withGarbage(0, pins.toImmutable())) && to - from > 1) {
            zero(keys, from, (from + to) / 2);
            zero(keys, (from + to) / 2, to);
        }
    }

    private Case pinned(int key, int value) {
        Case given = witness.current();
        return given.withGarbage(given.seed(), given.pins().newWithKeyValue(key, value));
    }

    /** Of a long case that there is no time to replay, only the pinned ones are known. */
    private IntList keysRead() {
        MutableIntSet keys = IntSets.mutable.empty();
        try {
            witness.runner().observe(witness.current(), Observer.NONE, keys::add);
        } catch (AbandonedCaseException e) {
            return witness.current().pins().keySet().toSortedList();
        }
        return keys.toSortedList();
    }

    private static int value(Case given, int key) {
        return given.pins().getIfAbsent(key, Garbage.value(given.seed(), key));
    }
}
