package org.z80check.proof.symbolic;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trial;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/** Runs one call on every path at once, joining paths where they meet. It mirrors {@link Interpreter}. */
final class Executor {

    private static final int FIRST_LONG_LOOP = 16;
    private static final int FIRST_INDUCTION = 32;
    private static final int MOST_STEPS_IN_A_ROUND = 5_000;

    /** A gap rules out proof. The paths go on for a while, since they may still show a fault. */
    private static final int MOST_STEPS_AFTER_A_GAP = 300;

    private final Trial trial;
    private final SymbolicBus.World world;
    private final Paths paths;
    private final Ranking ranking;
    private final Function<Variable, Expr> inputs;
    private final Predicate<Valuation> timesOut;
    private final Stop stop;
    private final Optional<Waits> waits;
    private final WaitingPaths waiting;
    private final Trail trail = new Trail();
    private final long steps;

    /** Up to so many T-states, the clock breaks no rule. */
    private final long inTime;

    private long stepsLeft;

    private int stepsAfterGap;

    private final MutableList<State> ended = Lists.mutable.empty();
    private Trial.Call call = new Trial.Call(0, false);
    private final MutableIntIntMap arrivals = IntIntMaps.mutable.empty();

    /** Where a trial run of one round has started. */
    private @Nullable State lapStart;

    private boolean maySkipRounds;
    private boolean hasSkippedRounds;

    /** {@code timesOut} runs a case for real. */
    Executor(
            SymbolicBus.World world,
            Function<Variable, Expr> inputs,
            Predicate<Valuation> timesOut,
            long steps,
            Stop stop) {
        this(world, inputs, timesOut, steps, stop, Ranking.of(world.harness().trial()));
    }

    private Executor(
            SymbolicBus.World world,
            Function<Variable, Expr> inputs,
            Predicate<Valuation> timesOut,
            long steps,
            Stop stop,
            Ranking ranking) {
        trial = world.harness().trial();
        this.world = world;
        this.inputs = inputs;
        this.timesOut = timesOut;
        this.stop = stop;
        paths = world.paths();
        this.ranking = ranking;
        waits = trial.wiring()
                .phase()
                .map(phase -> new Waits(
                        phase, world.unknowns(), trial.wiring().interludes().notEmpty()));
        waiting = new WaitingPaths(world, waits, this::isInHandler);
        this.steps = steps;
        inTime = new Substitution()
                        .replace(Monitor.CYCLES, Expr.of(trial.cycleBudget()))
                        .apply(trial.monitors().overrun(trial.cycleBudget()))
                        .is(0)
                ? trial.cycleBudget()
                : -1;
        stepsLeft = steps;
    }

    /** A round is tried with the clock at 0 and without the slots of devices, so nothing may read either within it. */
    void allowInduction() {
        maySkipRounds = trial.wiring().isEmpty() && !trial.monitors().timeInstructions();
    }

    void allowStaggering(Staggering loops) {
        waiting.stagger(loops);
    }

    boolean hasSkippedRounds() {
        return hasSkippedRounds;
    }

    /** Instructions, or the steps that copying and joining large states has been worth, if that is more. */
    long stepsLeft() {
        return Math.min(
                stepsLeft, steps - waiting.steps() - waits.map(Waits::steps).orElse(0L));
    }

    Trail trail() {
        return trail;
    }

    /** Runs a block, and gives its assignments, which are not yet made. */
    ImmutableList<Assignment> evaluate(State state, Block block, int origin) {
        SymbolicBus bus = new SymbolicBus(world, state, origin);
        ImmutableList<Assignment> assignments = block.apply(slot -> value(state, slot), bus);
        bus.commit();
        return assignments;
    }

    void compute(State state, Tape block, int origin) {
        SymbolicBus bus = new SymbolicBus(world, state, origin);
        MutableList<Assignment> assignments = block.apply(slot -> value(state, slot), bus);
        bus.commit();
        assignments.each(assignment -> state.set(assignment.target(), assignment.value()));
    }

    /** Runs a block of the harness. It gives a path for each bank that the block may switch in. */
    MutableList<State> prepare(State state, Tape block) {
        try {
            compute(state, block, Machine.HARNESS);
            state.assumed = Maps.immutable.empty();
            return Lists.mutable.of(state);
        } catch (Split split) {
            return ways(state, split).flatCollect(one -> prepare(one, block));
        }
    }

    /** The paths that return in time. Those that do not are noted as violations. */
    MutableList<State> call(State start, Trial.Call next) {
        call = next;
        start.pc = call.entry();
        start.frames = Lists.immutable.empty();
        start.elapsed = Elapsed.NONE;
        return run(start);
    }

    private MutableList<State> run(State start) {
        waiting.add(start, ranking.of(start.pc));
        MutableList<State> returned = Lists.mutable.empty();
        while (!waiting.isEmpty()) {
            State state = waiting.next();
            boolean returns = state.pc == trial.returnAddress();
            if ((returns || state.elapsed.fewest() > inTime)
                    && !survives(state, Event.CLOCK, returns ? state.cycles() : Expr.of(state.elapsed.fewest()))) {
                continue;
            }
            if (lapStart != null
                    && state.way != null
                    && state.frames.size() <= lapStart.frames.size()
                    && (state.pc == lapStart.pc || !ranking.isWithin(lapStart.pc, state.pc))) {
                if (state.pc == lapStart.pc && state.frames.equals(lapStart.frames)) {
                    ended.add(state);
                }
            } else if (returns) {
                if (survives(state, Event.RETURN, state.cycles())) {
                    returned.add(state);
                }
            } else if (state.way != null
                    && isOpenAnd(opening -> opening.stopsAt(bankAt(state), state.pc, state.frames.notEmpty()))) {
                ended.add(state);
            } else if (paths.gap().isPresent() && stepsAfterGap++ > MOST_STEPS_AFTER_A_GAP) {
                waiting.clear();
            } else if (stepsLeft() <= 0 || stop.isDue()) {
                giveUp(state);
            } else if (state.pastInterludes || runInterludes(state)) {
                stepsLeft--;
                state.pastInterludes = false;
                skipRounds(state);
                if (stubAt(state) != null || survives(state, Event.FETCH, state.cycles())) {
                    step(state);
                }
            }
        }
        return returned;
    }

    /** A loop that has gone round often is tried by induction, and again each time that count has doubled. */
    private void skipRounds(State state) {
        int count = maySkipRounds && ranking.isHead(state.pc) ? arrivals.addToValue(state.pc, 1) : 0;
        if (count >= FIRST_INDUCTION
                && Integer.bitCount(count) == 1
                && Round.of(state, world, this::lap)
                        .filter(round -> Induction.skip(state, round, world))
                        .isPresent()) {
            arrivals.remove(state.pc);
            hasSkippedRounds = true;
        }
    }

    private Optional<Round.Lap> lap(State start) {
        Paths own = paths.apart();
        Executor inner = new Executor(
                new SymbolicBus.World(world.harness(), world.unknowns(), own, null, Indexes::fixed),
                inputs,
                values -> false,
                MOST_STEPS_IN_A_ROUND,
                stop,
                ranking);
        inner.call = call;
        inner.lapStart = start.fork(Expr.ONE);
        try {
            inner.run(start);
        } catch (Indexes.Moves e) {
            return Optional.empty();
        } finally {
            stepsLeft -= MOST_STEPS_IN_A_ROUND - inner.stepsLeft();
        }
        return Optional.of(inner.ended)
                .filter(back -> back.size() == 1 && own.gap().isEmpty())
                .map(back -> new Round.Lap(
                        back.getOnly(),
                        Expr.any(List.copyOf(own.violations().values())),
                        MOST_STEPS_IN_A_ROUND - inner.stepsLeft()));
    }

    /** It says whether the path goes straight on. Otherwise its cases wait, so that those which have left can join them again. */
    private boolean runInterludes(State state) {
        ImmutableList<Behaviour> interludes = trial.wiring().interludes();
        if (interludes.isEmpty()) {
            return true;
        }
        state.set(Register.PC.variable(), Expr.of(state.pc));
        Substitution now = new Substitution(slot -> value(state, slot));
        ImmutableList<Expr> conditions = interludes.collect(each -> state.guard.recall(now.apply(each.condition())));
        boolean parted = false;
        for (int i = 0; i < interludes.size(); i++) {
            Behaviour interlude = interludes.get(i);
            Expr holds = conditions.get(i);
            if (holds.is(0)) {
                continue;
            }
            state.pastInterludes = true;
            MutableList<State> taken =
                    prepare(waiting.fork(state, holds), interlude.taken().tape());
            state.guard = state.guard.and(holds.not());
            boolean rejoins = taken.size() == 1
                    && !holds.is(1)
                    && interlude.flow() == Behaviour.Flow.CALL
                    && waiting.joins(state, taken.getFirst());
            if (!rejoins) {
                taken.each(one -> goOnAfter(interlude, one));
                parted = true;
            }
        }
        if (parted && conditions.noneSatisfy(holds -> holds.is(1))) {
            waiting.add(state, ranking.of(state.pc));
        }
        return !parted;
    }

    private void goOnAfter(Behaviour interlude, State state) {
        if (Event.after(interlude.flow())
                .map(event -> survives(state, event, state.cycles()))
                .orElse(true)) {
            if (isInHandler(state)) {
                state.frames = state.frames.newWith(new State.Frame(
                        ranking.of(state.pc) - 1, state.get(Register.SP).max()));
            }
            state.pc = (int) state.get(Register.PC).min();
            waiting.add(state, ranking.of(state.pc));
        }
    }

    /** A path in the handler joins none that is not. */
    private boolean isInHandler(State state) {
        return trial.wiring()
                .inHandler()
                .filter(flag -> value(state, flag).is(1))
                .isPresent();
    }

    private int origin(State state) {
        return isInHandler(state) ? Machine.UNCHECKED : call.origin(state.pc);
    }

    private void step(State state) {
        try {
            SymbolicBus fetch = new SymbolicBus(world, state, Machine.UNCHECKED);
            Behaviour behaviour = stubAt(state);
            if (behaviour == null) {
                behaviour = fetch.instruction();
            }
            if (!fetch.commit()) {
                return;
            }
            state.set(Register.PC.variable(), Expr.of(state.pc));
            Expr holds = behaviour.isConditional()
                    ? state.guard.recall(new Substitution(slot -> value(state, slot)).apply(behaviour.condition()))
                    : Expr.ONE;
            int bank = fetch.bankAt(state.pc);
            if (holds.isConstant()) {
                execute(state, behaviour, holds.is(1), bank);
            } else {
                waits.ifPresent(each -> each.branch(state, holds));
                execute(waiting.fork(state, holds), behaviour, true, bank);
                execute(waiting.fork(state, holds.not()), behaviour, false, bank);
            }
        } catch (Split split) {
            split(state, split);
        }
    }

    private void execute(State state, Behaviour behaviour, boolean taken, int bank) {
        try {
            compute(state, behaviour.arm(taken).tape(), origin(state));
        } catch (Split split) {
            split(state, split);
            return;
        }
        state.assumed = Maps.immutable.empty();
        waits.ifPresent(each -> each.clearMistimed(state));
        state.elapsed = state.elapsed.plus(state.get(Register.TICKS));
        Expr target = state.get(Register.PC);
        Optional<Event> event = Event.after(behaviour.flow());
        if (state.guard.holds().is(0) || (event.isPresent() && !survives(state, event.get(), state.cycles()))) {
            return;
        }
        if (event.isPresent() && world.open() != null) {
            SymbolicBus bus = new SymbolicBus(world, state, state.pc);
            bus.touch(event.get(), Expr.ZERO, Optional.empty(), Expr.ZERO);
            bus.commit();
        }
        if (!target.isConstant() && state.frames.isEmpty() && isOpenAnd(opening -> opening.leavesAt(bank, state.pc))) {
            state.way = OpenRun.Way.LEFT;
            ended.add(state);
        } else if (target.isConstant()) {
            jump(state, (int) target.min(), behaviour, taken, bank);
        } else if (target instanceof Operation choice
                && choice.operator() == Operator.SELECT
                && choice.operand(1).isConstant()
                && choice.operand(2).isConstant()
                && choice.operands().contains(Expr.of(state.pc))) {
            // `cpir` repeats by what it has read, and either way is as likely as at a branch.
            jump(waiting.fork(state, choice.operand(0)), (int) choice.operand(1).min(), behaviour, taken, bank);
            jump(
                    waiting.fork(state, choice.operand(0).not()),
                    (int) choice.operand(2).min(),
                    behaviour,
                    taken,
                    bank);
        } else {
            SymbolicBus bus = new SymbolicBus(world, state, Machine.UNCHECKED);
            LongPredicate lost = to -> to != trial.returnAddress()
                    && trial.stubAt((int) to, bus.bankAt((int) to)) == null
                    && bus.mayEndAt((int) to);
            for (long to : world.targets(state, target, "target", lost)) {
                jump(waiting.fork(state, target.eq(to)), (int) to, behaviour, taken, bank);
            }
        }
    }

    private void jump(State state, int to, Behaviour behaviour, boolean taken, int bank) {
        int from = state.pc;
        trail.add(Edge.pack(call.checked() && !isInHandler(state), bank, from, taken, to), state.guard.holds());
        Expr sp = state.get(Register.SP);
        int depth = state.frames.size();
        if (taken && behaviour.flow() == Behaviour.Flow.CALL) {
            state.frames = state.frames.newWith(new State.Frame(ranking.of(from), sp.max()));
        } else if (depth > 0) {
            state.frames = state.frames.takeWhile(frame -> sp.min() <= frame.sp());
        }
        state.pc = to;
        state.way = state.frames.size() > depth ? OpenRun.Way.CALLED : OpenRun.Way.STOPPED;
        boolean sameCall = state.frames.size() == depth;
        boolean again = sameCall ? ranking.of(to) <= ranking.of(from) : state.frames.size() > depth && depth > 2;
        int rank = sameCall ? ranking.ofJump(from, to) : ranking.of(to);
        state.hasGoneRound = again && sameCall;
        // A long loop with a second way back, as for a counter's high byte, goes on anyway once the first has.
        if (!again
                || (waits.isEmpty() && state.backwardJumps >= FIRST_LONG_LOOP && waiting.hasCompanyFor(state, rank))
                || mayGoOn(state)) {
            waiting.add(state, rank);
        }
    }

    /** Whether some case goes round again, and is not known to do so for ever. */
    private boolean mayGoOn(State state) {
        int count = ++state.backwardJumps;
        boolean probe = count >= FIRST_LONG_LOOP && Integer.bitCount(count) == 1;
        if (!probe && state.guard.holds().sameAs(state.feasible.holds())) {
            return true;
        }
        Optional<Boolean> known = waits.flatMap(each -> each.goesOn(state, probe));
        if (known.isPresent()) {
            return known.get();
        }
        if (probe) {
            paths.lengthen(state.guard.holds());
        }
        Answer answer = paths.reach(state.guard.holds());
        state.feasible = state.guard;
        if (probe && answer instanceof Answer.Example example && timesOut.test(example.values())) {
            survives(state, Event.CLOCK, Expr.of(trial.cycleBudget() + 1));
            paths.abandonAll("the loop at " + world.cite(state.pc) + " does not always end");
            return false;
        }
        if (answer instanceof Answer.Unknown unknown) {
            paths.abandonAll(unknown.reason() + ", on the loop at " + world.cite(state.pc)
                    + Hindrance.ofLoop(state.guard.holds(), world.unknowns()));
            return false;
        }
        return !(answer instanceof Answer.Never);
    }

    private void split(State state, Split split) {
        for (State one : ways(state, split)) {
            if (stepsLeft() > 0 && !stop.isDue()) {
                step(one);
            } else {
                giveUp(state);
            }
        }
    }

    private MutableList<State> ways(State state, Split split) {
        return LongLists.mutable
                .of(paths.valuesOfOneByte(state.guard.holds(), split.value())
                        .orElseGet(() -> world.targets(state, split.value(), split.what(), unused -> false)))
                .collect(value -> {
                    State one = waiting.fork(state, split.value().eq(value));
                    one.assumed = state.assumed.newWithKeyValue(split.value(), value);
                    return one;
                });
    }

    private void giveUp(State state) {
        paths.abandonAll(
                stop.isDue()
                        ? Decider.STOPPED
                        : "there are too many instructions to follow, around " + world.cite(state.pc)
                                + Hindrance.ofLoop(state.guard.holds(), world.unknowns()));
    }

    /** Tells the monitors of an event at PC, and says whether the path may go on after it. */
    private boolean survives(State state, Event event, Expr cycles) {
        SymbolicBus bus = new SymbolicBus(world, state, origin(state));
        bus.raise(event, state.pc, Expr.ZERO, cycles, Expr.ONE);
        return bus.commit();
    }

    private @Nullable Behaviour stubAt(State state) {
        return trial.stubAt(state.pc, bankAt(state));
    }

    private int bankAt(State state) {
        return trial.memory().banking().bankAt(state.banks, state.pc);
    }

    private boolean isOpenAnd(Predicate<Opening> test) {
        return world.open() != null && test.test(world.open().opening());
    }

    /** The paths that an {@link Opening} has ended. */
    ImmutableList<OpenRun.Finish> finishes() {
        return ended.toImmutable().collect(state -> OpenRun.Finish.of(state, world));
    }

    private Expr value(State state, Variable slot) {
        Expr known = state.slot(slot.slot());
        return known != null ? known : inputs.apply(slot);
    }
}
