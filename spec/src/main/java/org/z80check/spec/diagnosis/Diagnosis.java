package org.z80check.spec.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Stray;
import org.z80check.emulator.program.Segment;
import org.z80check.spec.binding.Boundaries;
import org.z80check.spec.binding.ContractRules;
import org.z80check.spec.binding.ListingLine;
import org.z80check.spec.binding.Ownership;
import org.z80check.spec.binding.PlacedField;
import org.z80check.spec.binding.RuleId;
import org.z80check.spec.binding.Slots;
import org.z80check.spec.binding.Storage;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;
import org.z80check.spec.contract.Scalar;
import org.z80check.spec.result.Finding;
import org.z80check.spec.result.NamedValue;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.GarbageNames;
import org.z80check.spec.run.Outcome;
import org.z80check.spec.run.Runner;

/** Replays a failing case on the interpreter, and says what went wrong and where. */
public final class Diagnosis {
    private static final int MOST_VALUES_SHOWN = 4;

    private final Runner runner;
    private final Contract contract;
    private final Case witness;
    private final RuleId rule;
    private final History history;
    private final Outcome outcome;
    private final Blame blame;
    private final MutableList<NamedValue> expected = Lists.mutable.empty();
    private final MutableList<NamedValue> actual = Lists.mutable.empty();

    private record Account(String summary, Finding.Culprit culprit) {}

    public Diagnosis(Runner runner, Case witness, RuleId rule) {
        this.runner = runner;
        this.witness = witness;
        this.rule = rule;
        contract = runner.binding().contract();
        history = new History(runner.machine());
        outcome = runner.observe(witness, history, null).orElseThrow();
        if (!outcome.broken().contains(rule)) {
            throw new IllegalStateException("the interpreter does not confirm " + rule + " for " + witness);
        }
        if (!history.reachedRoutine()) {
            throw new InputException(
                    contract.convention().setup().orElseThrow().location(),
                    "the set-up routine does not return: it stops at "
                            + runner.harness()
                                    .listing()
                                    .line(history.last().address())
                                    .cite(),
                    runner.ending() == Ending.NO_PROGRAM
                            ? "Give a stub for code that is not there. If it clears all of RAM, it has overwritten its return address: name a smaller routine."
                            : "If it needs longer, raise the `budget`.");
        }
        blame = new Blame(runner, witness, rule, history);
    }

    /** The returns on the way that went where no call had come from. */
    public ImmutableList<ListingLine> strayReturns() {
        return history.strayReturns().collect(runner.harness().listing()::line).toImmutable();
    }

    /** The last instruction that ran. */
    public ListingLine end() {
        return runner.harness()
                .listing()
                .line(history.last().address(), history.last().bank());
    }

    public Finding finding() {
        return finding(Lists.immutable.empty(), Stop.onRequest());
    }

    /** Call it once, before the runner is used for anything else. Once {@code stop} is due, it looks less hard for the culprit. */
    public Finding finding(ImmutableList<NamedValue> dependsOn, Stop stop) {
        ImmutableList<NamedValue> inputs = contract.inputs()
                .collect(field -> new NamedValue(field.name(), runner.evaluateOnReturn(field.entry())));
        ImmutableList<Finding.Figure> figures = contract.model()
                .drawings()
                .collect(each -> new Finding.Figure(
                        each.shape(), each.numbers().collectLong(runner::evaluateOnReturn), each.label()));
        Case replayable = runner.capture(witness.seed()).withGarbage(witness.seed(), witness.pins());
        Account account =
                switch (rule.kind()) {
                    case WRONG_RESULT -> wrongResult(stop);
                    case CLOBBERED_REGISTER -> clobberedRegister();
                    case CLOBBERED_MEMORY -> clobberedMemory();
                    case STRAY_WRITE, STRAY_IO -> stray();
                    case BAD_RETURN -> new Account(badReturn(), blame.at(history.last(), ""));
                    case TIMEOUT ->
                        runner.ending() == Ending.HALTED
                                ? new Account("it halts, and no interrupt will wake it", blame.at(history.last(), ""))
                                : new Account(
                                        String.format(
                                                Locale.ROOT,
                                                "it has not returned after %,d T-states",
                                                contract.limits().cycleBudget()),
                                        blame.at(history.lastLoop(), "still looping"));
                    case ILLEGAL_INSTRUCTION ->
                        new Account(
                                "it runs an opcode that the "
                                        + runner.binding().program().cpu().label() + " does not define",
                                blame.at(history.last(), ""));
                    case OVER_BUDGET -> overBudget();
                };
        return new Finding(
                rule,
                Boundaries.names(contract, outcome.boundaries()),
                replayable,
                inputs,
                account.summary(),
                expected.toImmutable(),
                actual.toImmutable(),
                dependsOn,
                account.culprit(),
                figures,
                garbageReads(dependsOn),
                Optional.empty());
    }

    /** The instruction that takes garbage in is often the one to mend, long before any branch. */
    private ImmutableList<String> garbageReads(ImmutableList<NamedValue> dependsOn) {
        Set<String> names = dependsOn.collect(NamedValue::name).toSet();
        return Lists.immutable.fromStream(history.firstReads().entrySet().stream()
                .filter(read -> !names.isEmpty() && names.contains(GarbageNames.of(runner.harness(), read.getKey())))
                .min(Comparator.<Map.Entry<Integer, History.Step>>comparingLong(
                                read -> read.getValue().index())
                        .thenComparing(Map.Entry::getKey))
                .map(read -> {
                    ListingLine line = blame.at(read.getValue(), "").line();
                    return "The garbage in " + GarbageNames.of(runner.harness(), read.getKey()) + " is first read at "
                            + line.cite() + ", by " + line.text() + ".";
                })
                .stream());
    }

    private Account wrongResult(Stop stop) {
        ImmutableList<Model.Expectation> failed = contract.model()
                .expectations()
                .select(each -> each.subject().equals(rule.subject()) && runner.evaluateOnReturn(each.holds()) == 0);
        MutableList<String> parts = Lists.mutable.empty();
        MutableList<Storage> storage = Lists.mutable.empty();
        for (Model.Expectation expectation : failed) {
            if (expectation.expected().isPresent()) {
                Model.Expected value = expectation.expected().get();
                long wanted = runner.evaluateOnReturn(value.wanted());
                long got = runner.evaluateOnReturn(value.actual());
                compared(value.field().name(), wanted, got);
                Optional<PlacedField> placed = runner.binding()
                        .placedFields()
                        .detectOptional(each -> each.field().equals(value.field()));
                placed.ifPresent(found -> storage.addAllIterable(wrongBytes(found, wanted, got)));
                parts.add("expected " + value.field().name()
                        + placed.map(Diagnosis::register).orElse("") + " = " + wanted + ", got " + got);
            } else {
                Set<Variable> used = Walk.variables(List.of(expectation.holds()));
                ImmutableList<PlacedField> placedFields = runner.binding()
                        .placedFields()
                        .select(placed -> used.contains(placed.field().exit()));
                placedFields.each(placed -> actual.add(new NamedValue(
                        placed.field().name(), slot(placed.field().exit()))));
                placedFields.flatCollect(runner.harness()::storage, storage);
                parts.add("`" + expectation.text() + "` does not hold"
                        + (placedFields.isEmpty()
                                ? ""
                                : " with "
                                        + few(
                                                placedFields.collect(placed -> placed.field()
                                                                .name() + " = "
                                                        + slot(placed.field().exit())),
                                                ", ")));
            }
        }
        ImmutableList<Variable> results = contract.fields()
                .collect(Field::exit)
                .select(Walk.variables(failed.collect(Model.Expectation::holds))::contains);
        return new Account(few(parts, "; "), blame.wrongResult(storage, results, stop));
    }

    private ImmutableList<Storage> wrongBytes(PlacedField placed, long wanted, long got) {
        long wrong = placed.encode(Expr.of(wanted)).min()
                ^ placed.encode(Expr.of(got)).min();
        return runner.harness()
                .storage(placed)
                .selectWithIndex((part, i) -> placed.field().type() == Scalar.BOOL || (wrong >> (8 * i) & 0xFF) != 0);
    }

    private Account clobberedRegister() {
        Slots slots = runner.harness().slots();
        ImmutableList<Register> changed = runner.binding()
                .program()
                .cpu()
                .registers()
                .select(register -> ContractRules.subject(register).equals(rule.subject())
                        && !contract.convention().clobbers().contains(register))
                .select(register -> slot(register.variable()) != slot(slots.before(register)));
        ImmutableList<Register> notOutputs = changed.reject(register -> isOutput(new Storage.InRegister(register)));
        ImmutableList<Register> shown = notOutputs.isEmpty() ? changed : notOutputs;
        shown.each(register -> compared(register.label(), slot(slots.before(register)), slot(register.variable())));
        return new Account(
                changes() + ", and is not in `clobbers`", blame.lastWrite(shown.collect(Storage.InRegister::new)));
    }

    private Account clobberedMemory() {
        ImmutableList<Ownership.Guard> broken = runner.harness()
                .ownership()
                .guards()
                .select(guard -> guard.subject().equals(rule.subject())
                        && ((before(guard.cell()) ^ now(guard.cell())) & guard.mask()) != 0);
        Finding.Culprit culprit = blame.lastWrite(broken.collect(Ownership.Guard::cell));
        for (PlacedField placed : runner.binding()
                .placedFields()
                .select(each -> each.declaration().role() == Role.INPUT
                        && each.declaration().name().equals(rule.subject())
                        && each.inMemory()
                        && !each.field().clobbered())) {
            long now = placed.decode(
                            runner.harness().storage(placed).collect(cell -> Expr.of(now((Storage.Cell) cell))))
                    .min();
            if (now != slot(placed.field().entry())) {
                compared(placed.field().name(), slot(placed.field().entry()), now);
            }
        }
        if (expected.notEmpty()) {
            return new Account(changes() + ", and is not in `clobbers`", culprit);
        }
        broken.collect(Ownership.Guard::cell)
                .each(cell -> compared(runner.harness().listing().name(cell.address()), before(cell), now(cell)));
        Ownership.Guard first = broken.getFirst();
        int bits = (before(first.cell()) ^ now(first.cell())) & first.mask();
        return new Account(
                "the byte at " + changes()
                        + (first.mask() == 0xFF && !holdsBitField(first.cell())
                                ? ", and belongs to " + rule.subject()
                                : ", and bit " + Integer.numberOfTrailingZeros(bits)
                                        + " is not the routine's to change"),
                culprit);
    }

    private boolean holdsBitField(Storage.Cell cell) {
        return runner.binding()
                .placedFields()
                .anySatisfy(placed -> placed.bits().isPresent()
                        && runner.harness().storage(placed).contains(cell));
    }

    private int before(Storage.Cell cell) {
        return history.overwritten(cell).orElseGet(() -> now(cell));
    }

    private int now(Storage.Cell cell) {
        return runner.machine().load(cell.address());
    }

    private Account stray() {
        Stray stray = runner.machine().strays().stream()
                .filter(each -> Runner.check(runner.harness(), each).equals(rule))
                .findFirst()
                .orElseThrow();
        String name = runner.harness().listing().name(stray.address());
        String address = Disassembler.hexWord(stray.address());
        MemoryMap memory = runner.harness().trial().memory();
        String what = memory.has(memory.canonical(stray.address()), MemoryMap.ROM)
                ? "which is ROM"
                : "which the contract does not let it write";
        String summary = stray.isIo()
                ? "it uses " + name + ", which the contract does not name"
                : "it writes " + name + (name.equals(address) ? "" : " (" + address + ")") + ", " + what;
        return new Account(summary, blame.at(history.firstAccess(stray), ""));
    }

    private String badReturn() {
        if (runner.ending() == Ending.NO_PROGRAM) {
            int target = (int) slot(Register.PC.variable());
            int bank = runner.machine().bankAt(target);
            if (runner.harness()
                    .addresses()
                    .image()
                    .segments()
                    .anySatisfy(segment -> segment.content() == Segment.Content.RESERVED
                            && segment.span().contains(target))) {
                return "it goes to " + Disassembler.hexWord(target)
                        + ", which is only reserved room; give `ds` a fill value if it is meant to run";
            }
            boolean banked = bank > 0
                    && runner.harness()
                            .addresses()
                            .image()
                            .segments()
                            .anySatisfy(segment -> segment.bank() > 0 && segment.bank() != bank);
            return "it goes to " + Disassembler.hexWord(target) + ", which holds no program"
                    + (banked ? " while bank " + bank + " is switched in" : "");
        }
        int wanted =
                runner.harness().addresses().sp() + 2 + contract.convention().pops();
        int off = (short) (slot(Register.SP.variable()) - wanted);
        compared("sp", wanted, slot(Register.SP.variable()));
        return "it returns with SP " + Math.abs(off) + (Math.abs(off) == 1 ? " byte too " : " bytes too ")
                + (off < 0 ? "low" : "high");
    }

    private Account overBudget() {
        boolean stack = rule.equals(ContractRules.STACK_LIMIT);
        long limit = stack
                ? contract.limits().stack().orElseThrow()
                : contract.limits().cycles().orElseThrow();
        long used =
                stack ? slot(Register.STACK_DEPTH.variable()) : runner.machine().cycles();
        Optional<Stray> below = runner.machine().strays().stream()
                .filter(stray -> runner.harness().isPastStackLimit(stray.address()))
                .min(Comparator.comparingInt(Stray::address));
        History.Step step = stack ? history.deepest() : history.last();
        if (stack && used <= limit) {
            used = (long) runner.harness().addresses().sp()
                    - below.orElseThrow().address();
            step = history.firstAccess(below.orElseThrow());
        }
        compared(rule.subject(), limit, used);
        return new Account(
                "it takes " + used + (stack ? " bytes of stack" : " T-states") + ", and the limit is " + limit,
                blame.at(step, ""));
    }

    private boolean isOutput(Storage storage) {
        return runner.binding()
                .placedFields()
                .anySatisfy(placed -> placed.declaration().role() == Role.OUTPUT
                        && runner.harness().storage(placed).contains(storage));
    }

    private String changes() {
        return few(
                expected.collectWithIndex((before, i) -> before.name() + " changes from " + before.value() + " to "
                        + actual.get(i).value()),
                ", ");
    }

    private void compared(String name, long wanted, long got) {
        if (expected.noneSatisfy(known -> known.name().equals(name))) {
            expected.add(new NamedValue(name, wanted));
            actual.add(new NamedValue(name, got));
        }
    }

    private long slot(Variable variable) {
        return runner.slots()[variable.slot()];
    }

    private static String register(PlacedField placed) {
        String place =
                placed.field().ownClause().orElse(placed.declaration().clause()).text();
        boolean whole = placed.field().ownClause().isPresent()
                || placed.declaration().fields().size() == 1;
        String name = place.replaceFirst("^in\\s+", "");
        return placed.inMemory() || !whole
                ? ""
                : " ("
                        + (placed.place() instanceof Place.Registers
                                        && placed.bits().isEmpty()
                                ? name.toUpperCase(Locale.ROOT)
                                : name)
                        + ")";
    }

    private static String few(ListIterable<String> parts, String separator) {
        int more = parts.size() - MOST_VALUES_SHOWN;
        return parts.take(MOST_VALUES_SHOWN).makeString(separator)
                + (more > 0 ? separator + "and " + more + " more" : "");
    }
}
