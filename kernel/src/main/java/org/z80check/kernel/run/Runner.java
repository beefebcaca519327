package org.z80check.kernel.run;

import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Breach;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.ExternalModel;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.LastCase;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Slots;

/** Runs cases on one thread. Set the free inputs in {@link #slots}, ask whether it {@link #admits} them, then {@link #run}. */
public final class Runner implements LastCase {
    /** How much slower the interpreter is than compiled code. */
    public static final int INTERPRETER_FACTOR = 50;

    /** A model that takes more T-states than this has run wild itself. */
    private static final long LONGEST_MODEL = 1_000_000;

    private final Rig rig;
    private final ImmutableList<InputField> inputs;
    private final @Nullable ExternalModel externalModel;
    private final Machine machine;
    private final long[] slots;
    private final int firstWord;
    private Harness harness;
    private Rig.Station station;
    private boolean admitsAll;
    private int words;
    private long modelWork;
    private Ending ending = Ending.RETURNED;

    Runner(Rig rig, int spareSlots) {
        this.rig = rig;
        inputs = problem().inputs();
        externalModel = problem().model().orElse(null);
        harness = problem().usual();
        station = rig.station(harness);
        machine = new Machine(harness.trial().memory(), problem().slots().count() + spareSlots);
        slots = machine.slots();
        firstWord = problem().slots().broken(0).slot();
        use(harness);
    }

    public Problem problem() {
        return rig.problem();
    }

    @Override
    public Harness harness() {
        return harness;
    }

    @Override
    public Machine machine() {
        return machine;
    }

    public long[] slots() {
        return slots;
    }

    public void use(Harness other) {
        station = other.equals(harness) ? station : rig.station(other);
        harness = other;
        machine.use(other.trial().memory());
        other.knowns().fixed().forEach((variable, value) -> slots[variable.slot()] = value.min());
        admitsAll = other.knowns().admitsAll();
        words = Slots.words(other.judged().size());
    }

    /** Takes a case's layout and inputs. What the program fixes wins. It says whether the problem admits them. */
    public boolean load(Case given) {
        inputs.forEachWithIndex(
                (field, i) -> slots[field.entry().slot()] = given.inputs().get(i));
        use(given.layout().equals(harness.layout().key()) ? harness : problem().harness(given.layout()));
        return admits();
    }

    public boolean admits() {
        if (admitsAll) {
            return true;
        }
        station.admission().evaluate(machine);
        return slots[harness.slots().first()] != 0;
    }

    /** Runs the inputs that are in the slots, and says whether the routine kept every rule. */
    public boolean run(long seed) {
        consultModel(seed, Case.NO_PINS, null);
        return judge(station.tiered().run(machine, seed));
    }

    /** Runs a case by the fastest way that honours its pins. It gives nothing if the problem does not admit it. */
    public Optional<Outcome> run(Case given) {
        if (!load(given)) {
            return Optional.empty();
        }
        consultModel(given.seed(), given.pins(), null);
        judge(
                given.pins().isEmpty()
                        ? station.tiered().run(machine, given.seed())
                        : station.tiered().interpret(machine, given.seed(), given.pins()));
        return Optional.of(outcome());
    }

    /** Runs a case on the interpreter, which also leaves every register and observed value in its slot. */
    public Optional<Outcome> observe(Case given, Observer observer, @Nullable IntConsumer garbageKeys) {
        if (!load(given)) {
            return Optional.empty();
        }
        consultModel(given.seed(), given.pins(), garbageKeys);
        Trial trial = harness.trial();
        // The start of an endless loop shows all that there is to see, and a large budget could take minutes.
        if (trial.cycleBudget() > Trial.LONG_CALL
                && given.pins().isEmpty()
                && station.tiered().isKnownToTimeOut(machine, given.seed())) {
            trial = trial.withCycleBudget(Math.max(Trial.LONG_CALL, machine.setUpCycles()));
        }
        machine.begin(given.seed());
        machine.pin(given.pins(), garbageKeys);
        judge(new Interpreter(trial, machine, observer).run());
        return Optional.of(outcome());
    }

    /** The case that is in the slots. */
    public Case capture(long seed) {
        return new Case(
                harness.layout().key(),
                inputs.collectLong(field -> slots[field.entry().slot()]),
                seed,
                Case.NO_PINS);
    }

    /** The inputs that are in the slots, with another case's garbage. */
    public Case capture(Case garbage) {
        return capture(0).withGarbage(garbage.seed(), garbage.pins());
    }

    /** How the last case ended. */
    public Ending ending() {
        return ending;
    }

    /**
     * About what the last case cost, in T-states of compiled code. It goes by what the case did and not by how it was
     * run, so that it is the same every time.
     */
    public long work() {
        boolean compilable = (ending == Ending.RETURNED || ending == Ending.TIMEOUT)
                && machine.overwritten().isEmpty()
                && (machine.banks().isEmpty() || machine.memory().maySwitch())
                && harness.trial().wiring().interludes().isEmpty();
        return machine.cycles() * (compilable ? 1 : INTERPRETER_FACTOR) + modelWork;
    }

    /** The part of {@link #work} that went into an external model. */
    public long modelWork() {
        return modelWork;
    }

    /** Whether the last case, which failed, never returned or else overwrote its own program. */
    public boolean ranWild() {
        return ending != Ending.RETURNED
                || modelWork > LONGEST_MODEL
                || (machine.overwritten().notEmpty()
                        && machine.watch().trips().stream()
                                .anyMatch(trip -> trip.event().isAccess()));
    }

    /** The boundaries that the inputs in the slots lie on. */
    public long boundaries() {
        station.boundaries().evaluate(machine);
        return slots[harness.slots().first() + 1] | harness.layout().boundaries();
    }

    /** The value of an expression, over the slots as they stand. */
    public long evaluate(Expr expr) {
        return new Substitution(variable -> Expr.of(slots[variable.slot()]))
                .apply(expr)
                .min();
    }

    @Override
    public long onReturn(Expr expr) {
        return evaluate(new Substitution(harness.knowns().settled()).apply(expr));
    }

    public Outcome outcome() {
        return new Outcome(broken(), boundaries());
    }

    /** The rules that the last case is reported for. It throws what a rule that refuses the user's files says. */
    public ImmutableList<RuleId> broken() {
        ImmutableList<Breach> breaches = breaches();
        if (breaches.noneSatisfy(each -> each.rule().standsAlone())) {
            return breaches.collect(Breach::id).distinct();
        }
        for (Breach each : breaches) {
            if (each.rule() instanceof Rule.Refusing refusing) {
                throw refusing.refusal(this);
            }
        }
        Map<RuleId, Expr> reported = Breach.reported(breaches);
        return Lists.immutable.withAll(reported.keySet()).select(id -> Expr.ONE.equals(reported.get(id)));
    }

    /** All that the last case broke, reported or not: first the rules on return, then the others as they came. */
    public ImmutableList<Breach> breaches() {
        MutableList<Breach> all = Lists.mutable.empty();
        for (int word = 0; word < words && ending == Ending.RETURNED; word++) {
            for (long bits = slots[firstWord + word]; bits != 0; bits &= bits - 1) {
                all.add(harness.judged()
                        .get(word * Slots.RULES_PER_WORD + Long.numberOfTrailingZeros(bits))
                        .given(Expr.ONE));
            }
        }
        machine.watch().trips().forEach(trip -> all.add(harness.breach(trip, Expr.ONE)));
        return all.toImmutable();
    }

    private void consultModel(long seed, ImmutableIntIntMap pins, @Nullable IntConsumer garbageKeys) {
        if (externalModel != null) {
            machine.begin(seed);
            machine.pin(pins, garbageKeys);
            modelWork = externalModel.fill(harness, machine);
        }
    }

    private boolean judge(Ending how) {
        ending = how;
        if (how != Ending.RETURNED) {
            return broken().isEmpty();
        }
        // Nearly every problem has one word, and entering a loop costs more than reading it.
        long broken = words == 0 ? 0 : slots[firstWord];
        for (int word = 1; word < words; word++) {
            broken |= slots[firstWord + word];
        }
        return broken == 0 && machine.watch().trips().isEmpty();
    }
}
