package org.z80check.analysis.testbed;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.analysis.flow.Followed;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Sample;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/** Finds inputs that take a routine down a path, and has the interpreter confirm them. One thread may use it. */
public final class Seeker implements AutoCloseable {
    private static final Budget BUDGET = new Budget(400_000, 30_000_000, 0);
    private static final int LARGEST_QUESTION = 6000;
    private static final long MOST_CYCLES = 6_000_000;

    private final Followed followed;
    private final Testbed testbed;
    private final Draws draws;
    private final Decider decider;
    private final Stop stop;
    private final InputNames names;
    private long spent;

    public Seeker(Atlas atlas, int entry, Backstage backstage, long seed, Stop stop) {
        this.stop = stop;
        followed = atlas.followClosely(entry, stop);
        testbed = new Testbed(
                atlas.build(), entry, backstage, at -> followed.named().get(Locations.cell(at)) || atlas.isPatched(at));
        draws = Draws.of(
                seed,
                backstage,
                Draws.pointers(followed.traits().usage().pointers(), backstage),
                Draws.constants(atlas, entry));
        decider = new Decider(BUDGET, 1, stop);
        names = new InputNames(atlas.build(), backstage);
    }

    public Followed followed() {
        return followed;
    }

    public Testbed testbed() {
        return testbed;
    }

    public Draws draws() {
        return draws;
    }

    public boolean isSpent() {
        return spent > MOST_CYCLES || stop.isDue();
    }

    public Ending run(IntUnaryOperator garbage, long budget, Observer observer) {
        Ending ending = testbed.run(garbage, budget, observer);
        spent += testbed.machine().cycles();
        return ending;
    }

    public boolean isImpossible(Expr when) {
        return solve(when) instanceof Answer.Never;
    }

    /** The least and the greatest value of a measure. */
    public Optional<Decider.Extremes> extremes(Expr when, Expr measure) {
        return isSmall(when.add(measure)) ? decider.extremes(when, measure) : Optional.empty();
    }

    /** An input that the solver gives for a condition, or else one of some drawn ones, that {@code shows} something when it is run. */
    public Optional<Pins> find(Expr when, int drawn, Predicate<IntUnaryOperator> shows) {
        MutableIntIntMap plain = draws.plain();
        Expr placed = Expr.all(Walk.variables(List.of(when)).stream()
                .filter(variable -> key(variable).stream().anyMatch(plain::containsKey))
                .map(variable -> variable.eq(plain.get(key(variable).orElseThrow())))
                .toList());
        Stream<IntUnaryOperator> solved = Stream.of(when.and(placed), when)
                .distinct()
                .map(this::solve)
                .flatMap(answer -> answer instanceof Answer.Example example
                        ? Stream.of(pins(when, example.values()))
                        : Stream.empty());
        for (Iterator<IntUnaryOperator> all = Stream.concat(
                                solved, LongStream.range(0, drawn).mapToObj(draws::get))
                        .iterator();
                all.hasNext() && !isSpent(); ) {
            boolean[] shown = new boolean[1];
            Pins used = Pins.usedBy(all.next(), garbage -> shown[0] = shows.test(garbage));
            if (shown[0]) {
                return Optional.of(used);
            }
        }
        return Optional.empty();
    }

    public Sample sample(Pins pins, Predicate<IntUnaryOperator> shows) {
        return names.sample(
                pins.shrunk(shows::test, this::isSpent),
                followed.traits().usage().reads());
    }

    @Override
    public void close() {
        decider.close();
    }

    private Answer solve(Expr when) {
        return isSmall(when) ? decider.solve(when) : new Answer.Unknown("it is too large");
    }

    private static boolean isSmall(Expr question) {
        return Walk.nodes(List.of(question)).size() <= LARGEST_QUESTION;
    }

    private OptionalInt key(Variable variable) {
        return variable.hasSlot() ? testbed.backstage().key(variable.slot()) : OptionalInt.empty();
    }

    /** A byte that was fetched is put where its address points, with the pointers that the condition leaves open placed as usual. */
    private Pins pins(Expr when, Valuation found) {
        MutableIntIntMap pins = draws.plain();
        Set<Variable> mentioned = Walk.variables(List.of(when));
        mentioned.forEach(variable -> key(variable).ifPresent(key -> pins.put(key, (int) found.of(variable))));
        Map<Variable, Long> values = new HashMap<>(
                Map.of(Register.SP.variable(), (long) testbed.backstage().sp()));
        Walk.variables(followed.fetched().values())
                .forEach(variable -> values.putIfAbsent(
                        variable,
                        key(variable).isPresent() ? pins.get(key(variable).getAsInt()) : found.of(variable)));
        Valuation all = new Valuation(values, 0);
        MutableIntIntMap reads = IntIntMaps.mutable.empty();
        followed.fetched().forEach((value, address) -> {
            int cell = (int) all.of(address);
            int source = cell >= MemoryMap.PORTS_IN
                    ? new Noise(testbed.build().hardware()).ofPort(cell & 0xFF)
                    : new Noise(testbed.build().hardware()).ofRegister(cell);
            if (mentioned.contains(value)) {
                pins.put(source > 0 ? Garbage.noise(source, reads.addToValue(source, 1) - 1) : cell, (int)
                        found.of(value));
            }
        });
        return new Pins(pins.toImmutable());
    }
}
