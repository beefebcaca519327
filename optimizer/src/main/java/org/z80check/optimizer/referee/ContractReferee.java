package org.z80check.optimizer.referee;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Effort;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.diagnosis.Reach;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Traffic;
import org.z80check.optimizer.lift.Surroundings;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.sift.Occasion;
import org.z80check.optimizer.text.Rendition;
import org.z80check.proof.Proof;
import org.z80check.proof.Prover;
import org.z80check.proof.decide.Budget;
import org.z80check.toolchain.dialect.Grammar;

/** Holds a variant to the original's contract, in every layout. Whatever that allows may change. */
public final class ContractReferee implements Referee {
    private static final Budget BUDGET =
            new Budget(3 * Budget.SHORT.solver(), 3 * Budget.SHORT.enumeration(), 3 * Budget.SHORT.steps());
    private static final int SAMPLED_CASES = 500;
    private static final int OTHER_LAYOUT_SHARE = 3;
    /** One that no instruction of the search's changes has to stay as it is anyway. */
    private static final long ASKED =
            Traffic.MAIN | Traffic.FLAGS | Traffic.of(Register.IXH, Register.IXL, Register.IYH, Register.IYL);

    private final Sampler sampler;
    private final Runner runner;
    private final Pledge pledge;
    private final Effort effort;
    private final ImmutableList<long[]> boundaries;
    private @Nullable Expense expense;

    /** What the contract's side supplies. Some of it waits for the original's proof. */
    public interface Pledge {
        /** The contract, bound to a variant. */
        Problem bind(Rendition text);

        OptionalInt sizeLimit();

        int bytes();

        Optional<Costs> exactCosts();

        ImmutableList<String> restsOn();
    }

    public ContractReferee(Sampler sampler, Pledge pledge, Effort effort) {
        this.sampler = sampler;
        this.pledge = pledge;
        this.effort = effort;
        runner = sampler.newRunner();
        boundaries = new BoundaryEngine(sampler, effort.seed(), BoundaryEngine.Thoroughness.GLANCE).points();
    }

    @Override
    public Harness usual() {
        return sampler.problem().usual();
    }

    @Override
    public ImmutableList<Harness> layouts() {
        return sampler.problem().allHarnesses();
    }

    @Override
    public Optional<Grammar> grammar() {
        return Referee.grammar(sampler.problem().program());
    }

    @Override
    public boolean hasContract() {
        return true;
    }

    @Override
    public Surroundings surroundings() {
        return Surroundings.of(usual(), effort);
    }

    @Override
    public synchronized Expense expense() {
        expense = expense != null
                ? expense
                : expense(pledge.bytes(), pledge.exactCosts().orElseGet(() -> sampled(sampler.rig())));
        return expense;
    }

    @Override
    public ImmutableList<Occasion> extremes() {
        return Lists.immutable.fromStream(
                pledge.exactCosts().stream().map(costs -> occasion(costs.worst().witness())));
    }

    @Override
    public ImmutableList<String> restsOn() {
        return Lists.immutable
                .of(
                        "every caller keeping to the contract's ranges and sizes, since a variant may do anything outside them")
                .newWithAll(pledge.restsOn());
    }

    @Override
    public Occasion occasion(int number) {
        Dice dice = new Dice(effort.seed(), number);
        ImmutableList<Layout> layouts = sampler.problem().harnesses().layouts();
        runner.use(
                number % OTHER_LAYOUT_SHARE == 0
                        ? sampler.problem()
                                .harness(layouts.get(number / OTHER_LAYOUT_SHARE % layouts.size())
                                        .key())
                        : usual());
        if (number % 4 == 1 && number / 4 < boundaries.size()) {
            sampler.space().restore(boundaries.get(number / 4), runner.slots());
        } else {
            sampler.draw(runner, dice, number % 2 == 0);
        }
        return occasion(runner.capture(dice.garbageSeed()));
    }

    /** Any interrupt is left out, since a list of lines has no moment for it. */
    private Occasion occasion(Case given) {
        Case quiet = given.withGarbage(
                given.seed(),
                IntIntMaps.mutable
                        .withAll(given.pins())
                        .withAllKeyValues(Interrupts.after(0).keyValuesView())
                        .toImmutable());
        return new Occasion() {
            @Override
            public Harness harness() {
                return sampler.problem().harness(given.layout());
            }

            @Override
            public Machine machine() {
                return runner.machine();
            }

            @Override
            public Occasion near(Dice dice) {
                runner.load(given);
                long[] kept = sampler.space().save(runner.slots());
                sampler.draw(runner, dice, dice.below(2) == 0);
                long[] mixed = sampler.space().save(runner.slots());
                int share = 1 + dice.below(4);
                Arrays.setAll(mixed, i -> dice.below(share) == 0 ? mixed[i] : kept[i]);
                sampler.space().restore(mixed, runner.slots());
                sampler.space().mutate(runner.slots(), dice);
                if (!runner.admits()) {
                    sampler.repair(runner, dice);
                }
                return occasion(runner.capture(dice.garbageSeed()));
            }

            @Override
            public boolean run(Observer observer) {
                return runner.observe(quiet, observer, null)
                        .filter(outcome -> outcome.broken().isEmpty())
                        .isPresent();
            }

            @Override
            public int care(Register register) {
                boolean isAsked = (Traffic.bit(register) & ASKED) != 0
                        || machine().slots()[register.slot()]
                                != machine()
                                        .slots()[
                                        harness().slots().before(register).slot()];
                return !sampler.problem().program().cpu().has(register)
                        ? 0
                        : isAsked ? new Leeway(machine(), harness()).care(register) : -1;
            }

            @Override
            public int care(int cell) {
                return new Leeway(machine(), harness()).care(cell);
            }

            @Override
            public boolean isRoomy() {
                return true;
            }
        };
    }

    @Override
    public Ruling judge(Rendition text, Code code, Stop stop) {
        try {
            Problem problem = pledge.bind(text);
            return Referee.misfit(problem.program(), sampler.problem().program())
                    .orElseGet(() -> prove(problem, code, stop));
        } catch (InputException e) {
            return new Ruling.Misfit(e.problem());
        }
    }

    private Ruling prove(Problem problem, Code code, Stop stop) {
        Rig rig = new Rig(problem);
        Tally tally = new Tally();
        Proof proof = Prover.prove(rig, tally, new Prover.Plan(BUDGET, 1, stop, false, () -> {}));
        if (!tally.failures().isEmpty()) {
            return new Ruling.Refuted(tally.failures().all().collect(failure -> occasion(failure.witness())));
        } else if (!proof.complete()) {
            return new Ruling.Undecided(proof.grounds());
        }
        int bytes = Reach.of(rig, proof.edges()).bytes();
        if (bytes > pledge.sizeLimit().orElse(Integer.MAX_VALUE)) {
            return new Ruling.Misfit("it would pass the limit on size");
        } else if (Surroundings.matter(code)
                && Surroundings.of(problem.usual(), effort).mayBeInterruptUnsafe()
                && !surroundings().mayBeInterruptUnsafe()) {
            return new Ruling.Undecided("an interrupt might break it");
        } else if (proof.costs().isEmpty() && expense().cycles().exact()) {
            return new Ruling.Undecided("its worst case was not found");
        }
        Costs costs = proof.costs().orElseGet(() -> sampled(rig));
        return new Ruling.Proved(
                expense(bytes, costs),
                proof.grounds(),
                Lists.immutable.empty(),
                Lists.immutable.of(occasion(costs.worst().witness())));
    }

    private static Expense expense(int bytes, Costs costs) {
        return new Expense(
                bytes,
                new CycleRange(
                        costs.best().cycles(), OptionalLong.of(costs.worst().cycles()), costs.exact()));
    }

    /** On the same inputs for every variant, the original too. */
    private Costs sampled(Rig rig) {
        Runner own = rig.runner(1);
        Runner drawn = sampler.newRunner();
        Dice dice = new Dice(effort.seed(), -1);
        Tally tally = new Tally();
        tally.run(own, sampler.anyCase());
        for (int i = 0; i < SAMPLED_CASES && sampler.draw(drawn, dice, i % 2 == 0); i++) {
            tally.run(own, drawn.capture(dice.garbageSeed()));
        }
        return tally.costs().orElseThrow();
    }
}
