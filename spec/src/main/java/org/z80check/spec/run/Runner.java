package org.z80check.spec.run;

import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Stray;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.UnresolvedByteException;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.ContractRules;
import org.z80check.spec.binding.ExternalModel;
import org.z80check.spec.binding.FindingKind;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.binding.RuleId;
import org.z80check.spec.binding.Slots;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Limits;

/** Runs cases on one thread. Set the free inputs in {@link #slots}, ask whether it {@link #admits} them, then {@link #run}. */
public final class Runner {
    /** How much slower the interpreter is than compiled code. */
    public static final int INTERPRETER_FACTOR = 50;

    /** The subject of a call that never came back. Where it was when it stopped is a matter of chance. */
    private static final String ROUTINE = "the routine";

    private static final ImmutableIntIntMap NO_PINS = IntIntMaps.immutable.empty();

    private final Binding binding;
    private final ImmutableList<Field> inputs;
    private final @Nullable ExternalModel externalModel;
    private final Machine machine;
    private final long[] slots;
    private final long cycleLimit;
    private Harness harness;
    private int firstWord;
    private int words;
    private long modelWork;
    private Ending ending = Ending.RETURNED;

    public Runner(Binding binding) {
        this(binding, 0);
    }

    /** The last {@code spareSlots} slots are the caller's. */
    public Runner(Binding binding, int spareSlots) {
        this.binding = binding;
        inputs = binding.contract().inputs();
        externalModel = binding.externalModel().orElse(null);
        harness = binding.usual();
        machine = new Machine(harness.trial().memory(), firstSpareSlot(binding) + spareSlots);
        slots = machine.slots();
        cycleLimit = binding.contract().limits().cycles().orElse(Long.MAX_VALUE);
        use(harness);
    }

    /** Layouts differ a little in which checks they need, and this is past the words of any. */
    public static int firstSpareSlot(Binding binding) {
        Contract contract = binding.contract();
        return new Slots(
                        contract.slotCount(),
                        Register.SLOTS
                                + 2 * contract.declarations().size()
                                + contract.model().expectations().size())
                .count();
    }

    public Binding binding() {
        return binding;
    }

    public Harness harness() {
        return harness;
    }

    public Machine machine() {
        return machine;
    }

    public long[] slots() {
        return slots;
    }

    public void use(Harness other) {
        harness = other;
        machine.use(other.trial().memory());
        other.fixed().forEach((variable, value) -> slots[variable.slot()] = value.min());
        firstWord = other.slots().broken(0).slot();
        words = other.slots().words();
    }

    /** Takes a case's layout and inputs. What the program fixes wins. It says whether the contract admits them. */
    public boolean load(Case given) {
        inputs.forEachWithIndex(
                (field, i) -> slots[field.entry().slot()] = given.inputs().get(i));
        use(
                given.layout().equals(harness.layout().key())
                        ? harness
                        : binding.find(given.layout()).orElse(binding.usual()));
        return admits();
    }

    public boolean admits() {
        if (harness.admitsAll()) {
            return true;
        }
        harness.admission().evaluate(machine);
        return slots[harness.slots().first()] != 0;
    }

    /** Runs the inputs that are in the slots, and says whether the routine kept its contract. */
    public boolean run(long seed) {
        consultModel(seed, NO_PINS, null);
        try {
            return judge(harness.tiered().run(machine, seed));
        } catch (UnresolvedByteException e) {
            throw Unusable.undefinedName(binding, harness, e.address());
        }
    }

    /** Runs a case by the fastest way that honours its pins. It gives nothing if the contract does not admit it. */
    public Optional<Outcome> run(Case given) {
        if (!load(given)) {
            return Optional.empty();
        }
        consultModel(given.seed(), given.pins(), null);
        try {
            judge(
                    given.pins().isEmpty()
                            ? harness.tiered().run(machine, given.seed())
                            : harness.tiered().interpret(machine, given.seed(), given.pins()));
        } catch (UnresolvedByteException e) {
            throw Unusable.undefinedName(binding, harness, e.address());
        }
        return Optional.of(outcome());
    }

    /** Runs a case on the interpreter, which also leaves every register and exit variable in its slot. */
    public Optional<Outcome> observe(Case given, Observer observer, @Nullable IntConsumer garbageKeys) {
        if (!load(given)) {
            return Optional.empty();
        }
        consultModel(given.seed(), given.pins(), garbageKeys);
        Trial trial = harness.trial();
        try {
            // The start of an endless loop shows all that there is to see, and a large budget could take minutes.
            if (trial.cycleBudget() > Trial.LONG_CALL
                    && given.pins().isEmpty()
                    && harness.tiered().isKnownToTimeOut(machine, given.seed())) {
                trial = trial.withCycleBudget(Trial.LONG_CALL);
            }
            machine.begin(given.seed());
            machine.pin(given.pins(), garbageKeys);
            judge(new Interpreter(trial, machine, observer).run());
        } catch (UnresolvedByteException e) {
            throw Unusable.undefinedName(binding, harness, e.address());
        }
        return Optional.of(outcome());
    }

    /** The case that is in the slots. */
    public Case capture(long seed) {
        return new Case(
                harness.layout().key(),
                inputs.collectLong(field -> slots[field.entry().slot()]),
                seed,
                NO_PINS);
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
                && !machine.hasSwitchedBanks();
        return machine.cycles() * (compilable ? 1 : INTERPRETER_FACTOR) + modelWork;
    }

    /** The part of {@link #work} that went into an external model. */
    public long modelWork() {
        return modelWork;
    }

    /** Whether the last case, which failed, never returned or else overwrote its own program. */
    public boolean ranWild() {
        return ending != Ending.RETURNED
                || modelWork > Limits.DEFAULT_CYCLE_BUDGET
                || (machine.overwritten().notEmpty() && !machine.strays().isEmpty());
    }

    /** The boundaries that the inputs in the slots lie on. */
    public long boundaries() {
        harness.boundaries().evaluate(machine);
        return slots[harness.slots().first() + 1] | harness.layout().boundaries();
    }

    /** The value of an expression of the contract, over the slots as they stand. */
    public long evaluate(Expr expr) {
        return new Substitution(variable -> Expr.of(slots[variable.slot()]))
                .apply(expr)
                .min();
    }

    /** The same after a case has run, when tables hold what the set-up routine has left in them. */
    public long evaluateOnReturn(Expr expr) {
        Map<Variable, Expr> filled = harness.setupTables().asFilled();
        return evaluate(new Substitution(variable -> filled.getOrDefault(variable, variable)).apply(expr));
    }

    public Outcome outcome() {
        return new Outcome(broken(), boundaries());
    }

    /** The checks that the last case broke. */
    public ImmutableList<RuleId> broken() {
        if (ending != Ending.RETURNED) {
            return Lists.immutable.of(check(ending));
        }
        MutableList<RuleId> broken = Lists.mutable.empty();
        for (int word = 0; word < words; word++) {
            for (long bits = slots[firstWord + word]; bits != 0; bits &= bits - 1) {
                broken.add(harness.checks().get(word * Slots.CHECKS_PER_WORD + Long.numberOfTrailingZeros(bits)));
            }
        }
        if (broken.contains(ContractRules.MODEL_FAULT)) {
            throw Unusable.modelFault(this);
        }
        if (broken.contains(ContractRules.WRONG_SP)) {
            return Lists.immutable.of(ContractRules.WRONG_SP);
        }
        machine.strays().forEach(stray -> broken.add(check(harness, stray)));
        if (machine.cycles() > cycleLimit) {
            broken.add(ContractRules.CYCLE_LIMIT);
        }
        return broken.distinct().toImmutable();
    }

    /** What a call that did not return has broken. */
    public static RuleId check(Ending ending) {
        return new RuleId(
                switch (ending) {
                    case NO_PROGRAM -> FindingKind.BAD_RETURN;
                    case ILLEGAL_INSTRUCTION -> FindingKind.ILLEGAL_INSTRUCTION;
                    case TIMEOUT, HALTED -> FindingKind.TIMEOUT;
                    case RETURNED -> throw new IllegalArgumentException("it returned");
                },
                ROUTINE);
    }

    /** Strays are grouped by the instruction that made them. */
    public static RuleId check(Harness harness, Stray stray) {
        return harness.isPastStackLimit(stray.address())
                ? ContractRules.STACK_LIMIT
                : new RuleId(
                        stray.isIo() ? FindingKind.STRAY_IO : FindingKind.STRAY_WRITE,
                        harness.listing().line(stray.instruction()).cite());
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
        long broken = 0;
        for (int word = 0; word < words; word++) {
            broken |= slots[firstWord + word];
        }
        return how == Ending.RETURNED && broken == 0 && machine.strays().isEmpty() && machine.cycles() <= cycleLimit;
    }
}
