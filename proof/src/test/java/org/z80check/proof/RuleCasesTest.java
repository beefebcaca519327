package org.z80check.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.z80check.kernel.HandBuilt.X;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.emulator.compile.CompiledTrial;
import org.z80check.emulator.compile.Footprint;
import org.z80check.emulator.compile.TrialCompiler;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.lanes.Circuit;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.emulator.lanes.Odometer;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.HandBuilt;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.rules.CycleLimit;
import org.z80check.kernel.rules.PreservedRegister;
import org.z80check.kernel.rules.StackLimit;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.symbolic.Explorer;
import org.z80check.proof.symbolic.Unknowns;
import org.z80check.proof.terms.Valuation;

/** One table of cases for each rule, run on every back end and for every value of A. Cycles are from Zilog's manual. */
class RuleCasesTest {
    private static final long SEED = 7;

    /** The routine breaks a rule of one {@code kind} for just those values of A that are {@code bad}. */
    private record Row(String name, FindingKind kind, IntPredicate bad, String code, Rule... rules) {
        Problem problem() {
            return HandBuilt.problem(code, rules);
        }

        List<FindingKind> expected(int x) {
            return bad.test(x) ? List.of(kind) : List.of();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A rule that the product does not have. */
    private static final class Novel extends Rule.Watching {
        Novel(Monitor monitor) {
            super(FindingKind.STRAY_IO, monitor);
        }

        @Override
        public Account explain(Replayed run) {
            return new Account("it breaks a new rule", run.atEnd());
        }
    }

    private static Stream<Row> rows() {
        return Stream.of(judgedOnReturn(), watchedWhileRunning(), novel()).flatMap(rows -> rows);
    }

    private static Stream<Row> judgedOnReturn() {
        return Stream.of(
                new Row(
                        "a wrong result",
                        FindingKind.WRONG_RESULT,
                        x -> x >= 128,
                        "add a,a/ rrca/ ret",
                        new HandBuilt.ResultInA(X)),
                new Row(
                        "a changed register",
                        FindingKind.CLOBBERED_REGISTER,
                        x -> x != 0,
                        "add a,c/ ld c,a/ ret",
                        new PreservedRegister(Lists.immutable.of(new PreservedRegister.Part(Register.C, 0xFF, false)))),
                new Row(
                        "SP too low on return",
                        FindingKind.BAD_RETURN,
                        x -> x == 9,
                        "cp 9/ ret nz/ pop hl/ dec sp/ jp (hl)"),
                new Row(
                        "too much stack",
                        FindingKind.OVER_BUDGET,
                        x -> x < 3,
                        "push bc/ cp 3/ jr nc,done/ push de/ pop de/ done: pop bc/ ret",
                        new StackLimit(2)),
                new Row(
                        "too many cycles",
                        FindingKind.OVER_BUDGET,
                        x -> (x & 7) > 2,
                        "and 7/ inc a/ ld b,a/ again: djnz again/ ret",
                        new CycleLimit(15 + 2 * 13 + 8 + 10)));
    }

    private static Stream<Row> watchedWhileRunning() {
        return Stream.of(
                new Row(
                        "a write at a fixed address",
                        FindingKind.STRAY_WRITE,
                        x -> x == 1,
                        "ld ($C00F),a/ dec a/ ret nz/ ld ($C010),a/ ret"),
                new Row(
                        "a write at an index",
                        FindingKind.STRAY_WRITE,
                        x -> x >= 16,
                        "ld h,$C0/ ld l,a/ ld (hl),b/ ret"),
                new Row(
                        "a write to a port",
                        FindingKind.STRAY_IO,
                        x -> x == 4,
                        "out ($10),a/ cp 4/ ret nz/ out ($11),a/ ret"),
                new Row(
                        "a read of a port",
                        FindingKind.STRAY_IO,
                        x -> x % 2 == 1,
                        "and 1/ add a,$10/ ld c,a/ in a,(c)/ ret"),
                new Row("no program", FindingKind.BAD_RETURN, x -> x == 0, "or a/ ret nz/ jp $9000"),
                new Row(
                        "code that it has written",
                        FindingKind.BAD_RETURN,
                        x -> x != 0,
                        "or a/ jp nz,$C001/ ld hl,$C000/ ld (hl),$C9/ jp (hl)"),
                new Row("an endless loop", FindingKind.TIMEOUT, x -> x >= 250, "again: cp 250/ jr nc,again/ ret"),
                new Row(
                        "a loop past the budget",
                        FindingKind.TIMEOUT,
                        x -> 4 + 4 + 21 * (x + 1) - 5 + 10 > 5_000,
                        "ld b,a/ inc b/ again: nop/ nop/ djnz again/ ret"),
                new Row("a halt", FindingKind.TIMEOUT, x -> x == 200, "cp 200/ ret nz/ halt/ ret"),
                new Row(
                        "an undefined opcode",
                        FindingKind.ILLEGAL_INSTRUCTION,
                        x -> x == 3,
                        "cp 3/ ret nz/ db $ED,$00/ ret"),
                new Row(
                        "a bad ending stands alone",
                        FindingKind.TIMEOUT,
                        x -> x == 5,
                        "cp 5/ ret nz/ ld ($D000),a/ out ($20),a/ halt"),
                new Row(
                        "an undefined byte that is written first",
                        FindingKind.BAD_RETURN,
                        x -> false,
                        "ld (operand+1),a/ operand: ld a,missing/ ret"));
    }

    private static Stream<Row> novel() {
        return Stream.of(
                new Row(
                        "a new rule that remembers",
                        FindingKind.STRAY_IO,
                        x -> x > 40,
                        "ld ($C000),a/ ld a,40/ ld ($C001),a/ ret",
                        neverDescending()),
                new Row(
                        "a new rule that counts time",
                        FindingKind.STRAY_IO,
                        x -> x % 2 == 0,
                        "rra/ out ($10),a/ jr nc,soon/ nop/ nop/ nop/ soon: out ($10),a/ ret",
                        spaced(30)),
                new Row(
                        "a new rule that tells events apart",
                        FindingKind.STRAY_IO,
                        x -> x > 6,
                        "cp 7/ in a,($10)/ ret c/ out ($10),a/ ret",
                        new Novel(Monitor.of(Set.of(Event.IN, Event.OUT), Monitor.is(Event.OUT)))),
                new Row(
                        "a new rule on instructions",
                        FindingKind.STRAY_IO,
                        x -> x == 0,
                        "or a/ ret nz/ ret",
                        new Novel(Monitor.of(Set.of(Event.FETCH), Monitor.ADDRESS.eq(0x4002)))),
                new Row(
                        "a new rule on loads",
                        FindingKind.STRAY_IO,
                        x -> x == 0x33,
                        "ld h,$D0/ ld l,a/ ld a,(hl)/ ret",
                        new Novel(Monitor.of(Set.of(Event.LOAD), Monitor.ADDRESS.eq(0xD033)))));
    }

    /** No byte that is stored is less than the one before. */
    private static Rule neverDescending() {
        Variable last = Monitor.memory(0, 0xFF);
        return new Novel(Monitor.of(Set.of(Event.STORE), Monitor.VALUE.lt(last), new Assignment(last, Monitor.VALUE)));
    }

    /** So many T-states pass between the starts of two writes to a port. */
    private static Rule spaced(int cycles) {
        Variable earliest = Monitor.memory(0, 0xFFFF);
        return new Novel(Monitor.of(
                Set.of(Event.OUT),
                Monitor.CYCLES.lt(earliest),
                new Assignment(earliest, Monitor.CYCLES.and(0x7FFF).add(cycles))));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void onTheInterpreter(Row row) {
        Runner runner = new Rig(row.problem()).runner();
        for (int x = 0; x <= 0xFF; x++) {
            runner.observe(HandBuilt.given(x, 0, SEED), Observer.NONE, null);
            assertThat(runner.broken().collect(RuleId::kind).castToList())
                    .as("A = %d", x)
                    .isEqualTo(row.expected(x));
        }
    }

    @ParameterizedTest
    @MethodSource("rows")
    void asBytecode(Row row) {
        Runner runner = new Rig(row.problem()).runner();
        Machine machine = runner.machine();
        Trial trial = runner.harness().trial();
        Footprint footprint = new Footprint();
        for (int x = 0; x <= 0xFF; x++) {
            runner.load(HandBuilt.given(x, 0, SEED));
            machine.begin(SEED);
            footprint.record(trial, machine);
        }
        CompiledTrial compiled = TrialCompiler.compile(trial, footprint).orElseThrow();
        for (int x = 0; x <= 0xFF; x++) {
            runner.observe(HandBuilt.given(x, 0, SEED), Observer.NONE, null);
            boolean mayHandBack = !Set.of(Ending.RETURNED, Ending.TIMEOUT).contains(runner.ending())
                    || row.code().contains("(hl),$C9");
            runner.slots()[runner.harness().slots().broken(0).slot()] ^= 1;
            machine.begin(SEED);
            Ending ending = compiled.run(machine);
            if (ending != null || !mayHandBack) {
                assertThat(ending).isEqualTo(runner.ending());
                assertThat(runner.broken().collect(RuleId::kind).castToList())
                        .as("A = %d", x)
                        .isEqualTo(row.expected(x));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("rows")
    void symbolically(Row row) {
        try (Decider decider = new Decider(Budget.SHORT, 1, Stop.onRequest())) {
            Exploration all = new Explorer(new Unknowns(), decider, Stop.onRequest())
                    .explore(row.problem().usual(), Map.of(), Budget.SHORT.steps(), values -> false);
            assertThat(all.gap()).isEmpty();
            for (int x = 0; x <= 0xFF; x++) {
                Valuation values = new Valuation(Map.of(X, (long) x), SEED);
                assertThat(all.violations().entrySet().stream()
                                .filter(each -> values.meets(each.getValue()))
                                .map(each -> each.getKey().kind()))
                        .as("A = %d", x)
                        .containsExactlyElementsOf(row.expected(x));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("rows")
    void inLanes(Row row) {
        Problem problem = row.problem();
        Map<RuleId, Expr> violations = new Formulas(Stop.onRequest())
                .of(problem, problem.usual())
                .orElseThrow()
                .violations();
        Odometer odometer = new Odometer(LongLists.immutable.of(256), 256);
        Map<Variable, Expr> definitions = new HashMap<>();
        Walk.variables(violations.values())
                .forEach(each -> definitions.put(each, each.equals(X) ? odometer.digit(0) : Expr.ZERO));
        Lanes lanes = new Lanes(new Circuit(violations.values(), definitions), odometer.lanes());

        lanes.run(odometer.filler(0, true, (variable, bit, column) -> {}));

        for (int x = 0; x <= 0xFF; x++) {
            int lane = x;
            assertThat(violations.keySet().stream()
                            .filter(rule -> lanes.where(violations.get(rule)).has(lane))
                            .map(RuleId::kind))
                    .as("A = %d", x)
                    .containsExactlyElementsOf(row.expected(x));
        }
    }

    @Test
    void everyBackEndRefusesAnUndefinedName() {
        Rig rig = new Rig(HandBuilt.problem("cp 77/ ret nz/ ld a,missing/ ret"));
        Runner runner = rig.runner();
        for (int warm = 0; warm < 20_000; warm++) {
            assertThat(runner.run(HandBuilt.given(warm % 77, 0, SEED))
                            .orElseThrow()
                            .broken()
                            .castToList())
                    .isEmpty();
        }
        Prover.Plan plan = new Prover.Plan(Budget.SHORT, 1, Stop.onRequest(), false, () -> {});
        Stream.<Runnable>of(
                        () -> runner.observe(HandBuilt.given(77, 0, SEED), Observer.NONE, null),
                        () -> runner.run(HandBuilt.given(77, 0, SEED)),
                        () -> Prover.prove(rig, new Tally(), plan))
                .forEach(run -> assertThatThrownBy(run::run)
                        .isInstanceOf(InputException.class)
                        .hasMessageContainingAll("hand.asm:4", "`missing` is not defined"));
    }
}
