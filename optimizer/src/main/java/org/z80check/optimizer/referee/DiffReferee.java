package org.z80check.optimizer.referee;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.diff.Differ;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.graph.Demand;
import org.z80check.analysis.result.BuildDiff;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.RoutineChange;
import org.z80check.analysis.result.Status;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.InputNames;
import org.z80check.analysis.testbed.Seeker;
import org.z80check.analysis.testbed.Timing;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.program.Program;
import org.z80check.fuzz.Dice;
import org.z80check.kernel.problem.Harness;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Obstacle;
import org.z80check.optimizer.code.Territory;
import org.z80check.optimizer.lift.Surroundings;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.sift.Occasion;
import org.z80check.optimizer.text.Rendition;
import org.z80check.proof.decide.Decider;
import org.z80check.toolchain.dialect.Grammar;

/** Holds a variant to the original itself: {@code diff} must call it equivalent. */
public final class DiffReferee implements Referee {
    /** In T-states. A call that takes longer makes a slow example, unless all do. */
    private static final long BUDGET = 25_000;

    private final Program program;
    private final Function<Rendition, Program> assembler;
    private final Effort effort;
    private final Atlas atlas;
    private final int entry;
    private final boolean strict;
    private final Backstage backstage;
    private final Seeker seeker;
    private final ImmutableSet<Register> counted;
    private final Expense expense;
    private final BitSet shared = new BitSet();

    /** With no {@code label}, the program must have one routine that no other leads to. If {@code strict}, every register counts. */
    public DiffReferee(
            Program program,
            Optional<String> label,
            boolean strict,
            Function<Rendition, Program> assembler,
            Effort effort) {
        this.program = program;
        this.assembler = assembler;
        this.effort = effort;
        Build build = new Build(program);
        label.ifPresent(build::routine);
        atlas = Differ.atlas(build, label, effort);
        entry = label.map(build::routine).orElseGet(this::onlyRoutine);
        backstage = Backstage.of(Lists.immutable.of(atlas), new BitSet());
        // A routine that is reached through a pointer may have callers that no analysis finds.
        this.strict = strict || atlas.isComputedTarget(entry);
        atlas.entries()
                .select(each -> each != entry && atlas.isHandler(each))
                .collect(each -> atlas.traits(each).usage())
                .each(usage -> {
                    shared.or(usage.reads());
                    shared.or(usage.changes());
                });
        Demand demand = new Demand(atlas, effort.stop());
        counted = Locations.registers(build.cpu())
                .select(register -> this.strict || demand.of(entry, register).isPresent())
                .toImmutableSet();
        try (Seeker made = new Seeker(atlas, entry, backstage, effort.seed(), effort.stop())) {
            seeker = made;
            expense = new Expense(
                    bytes(),
                    Timing.of(made.followed().traits(), () -> made)
                            .orElse(new CycleRange(0, OptionalLong.empty(), false)));
        }
    }

    public String name() {
        return atlas.build().name(entry);
    }

    @Override
    public ImmutableList<Harness> layouts() {
        return Lists.immutable.of(seeker.testbed().harness());
    }

    @Override
    public Optional<Grammar> grammar() {
        return Referee.grammar(program);
    }

    @Override
    public boolean hasContract() {
        return false;
    }

    @Override
    public Surroundings surroundings() {
        return Surroundings.of(atlas, entry);
    }

    @Override
    public boolean isCalledAmidHardware() {
        return atlas.callersOf(entry)
                .anySatisfy(caller -> Surroundings.of(atlas, caller).mayUseHardware());
    }

    @Override
    public boolean mayBeCode(int bank, int address) {
        return atlas.isInstruction(atlas.build().position(bank, address));
    }

    @Override
    public Expense expense() {
        return expense;
    }

    @Override
    public ImmutableList<String> restsOn() {
        return Differ.RESTS_ON.newWithAll(program.premises());
    }

    @Override
    public Occasion occasion(int number) {
        return occasion(seeker.draws().get(number));
    }

    private Occasion occasion(IntUnaryOperator garbage) {
        return new Occasion() {
            @Override
            public Harness harness() {
                return usual();
            }

            @Override
            public Machine machine() {
                return seeker.testbed().machine();
            }

            @Override
            public Occasion near(Dice dice) {
                IntUnaryOperator other = seeker.draws().get(dice.below(Integer.MAX_VALUE));
                long salt = dice.next();
                int share = 2 + dice.below(4);
                return occasion(key -> (Long.remainderUnsigned(Garbage.mix(salt + key), share) == 0 ? other : garbage)
                        .applyAsInt(key));
            }

            @Override
            public boolean run(Observer observer) {
                return seeker.testbed()
                                .run(
                                        garbage,
                                        Math.max(BUDGET, 2 * expense.cycles().min()),
                                        observer)
                        == Ending.RETURNED;
            }

            @Override
            public int care(Register register) {
                return counted.contains(register) ? -1 : 0;
            }

            @Override
            public int care(int cell) {
                return backstage.isPrivate(cell) ? 0 : 0xFF;
            }

            @Override
            public boolean isShared(int cell) {
                return shared.get(Locations.cell(cell));
            }

            @Override
            public boolean isRoomy() {
                return false;
            }
        };
    }

    @Override
    public Ruling judge(Rendition text, Code code, Stop stop) {
        Effort own = new Effort(
                stop, effort.seed(), OptionalLong.empty(), Optional.empty(), effort.threads(), headway -> {});
        try {
            Program variant = assembler.apply(text);
            return Referee.misfit(variant, program).orElseGet(() -> compare(variant, code, own));
        } catch (InputException e) {
            return new Ruling.Misfit(e.problem());
        }
    }

    private Ruling compare(Program variant, Code code, Effort own) {
        BuildDiff diff = Differ.diff(atlas, variant, name(), strict, own);
        RoutineChange change = diff.routines().detect(each -> each.name().equals(name()));
        if (change == null || diff.stopped()) {
            return new Ruling.Undecided(Decider.STOPPED);
        } else if (change.status() == Status.DIFFERS) {
            InputNames names = new InputNames(atlas.build(), backstage);
            return new Ruling.Refuted(change.differences().collect(each -> occasion(names.pins(each.input()))));
        } else if (diff.routines()
                .anySatisfy(each -> !each.equals(change)
                        && List.of(Status.DIFFERS, Status.UNKNOWN, Status.PASSED)
                                .contains(each.status()))) {
            return new Ruling.Misnamed();
        } else if (change.status() != Status.EQUIVALENT && change.status() != Status.UNCHANGED) {
            return new Ruling.Undecided(change.grounds());
        } else if (Surroundings.matter(code) && !surroundings().mayBeInterruptUnsafe() && isSuspect(variant, own)) {
            return new Ruling.Undecided("an interrupt might break it");
        }
        return change.after()
                .flatMap(RoutineChange.Edition::cycles)
                .<Ruling>map(cycles -> new Ruling.Proved(
                        new Expense(code.bytes(), cycles), change.grounds(), change.restsOn(), Lists.immutable.empty()))
                .orElse(new Ruling.Undecided("it is not seen to return"));
    }

    private boolean isSuspect(Program variant, Effort own) {
        Build build = new Build(variant);
        int position = build.routine(name());
        return Surroundings.of(Atlas.from(build, position, own), position).mayBeInterruptUnsafe();
    }

    private int onlyRoutine() {
        IntList tops = atlas.entries()
                .select(each -> atlas.callersOf(each)
                        .allSatisfy(
                                caller -> caller >= each && atlas.closure(each).contains(caller)));
        if (tops.size() != 1) {
            throw Location.of(program.name())
                    .error(
                            tops.isEmpty() ? "no routine was found in it" : "it has several routines",
                            "Name one, as in `" + program.name() + ":"
                                    + (tops.isEmpty() ? "LABEL" : atlas.build().name(tops.getFirst())) + "`.");
        }
        return tops.getFirst();
    }

    /** A label in it may start another routine for the analysis, but is part of this one here. */
    private int bytes() {
        try {
            return new Territory(usual(), usual().entry()).span().size();
        } catch (Obstacle e) {
            return atlas.body(entry).bytes();
        }
    }
}
