package org.z80check.kernel;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitors;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Aims;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Harnesses;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Knowns;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.Linked;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Requirement;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Scalar;
import org.z80check.kernel.problem.Slots;
import org.z80check.kernel.problem.Storage;
import org.z80check.kernel.rules.BalancedStack;
import org.z80check.kernel.rules.Rules;
import org.z80check.toolchain.ProgramLoader;

/**
 * Problems with no contract, in one layout. The routine starts at $4000 with {@link #X} in A and {@link #Y} in B. It may
 * write 16 bytes at $C000 and its stack, and use port $10.
 */
public final class HandBuilt {
    public static final Variable X = Variable.inSlot("x", Register.SLOTS, 0, 0xFF);
    public static final Variable Y = Variable.inSlot("y", Register.SLOTS + 1, 0, 0xFF);

    private static final int ENTRY = 0x4000;
    private static final int SP = 0xDFF0;
    private static final int STACK = 16;
    private static final int RETURN = 0x7777;
    private static final int CYCLE_BUDGET = 5_000;
    private static final Slots SLOTS = new Slots(Register.SLOTS + 2, 8);

    /** A is {@code wanted} on return. */
    public record ResultInA(Expr wanted) implements Rule.OnReturn {
        public static final RuleId ID = new RuleId(FindingKind.WRONG_RESULT, "a");

        @Override
        public RuleId id() {
            return ID;
        }

        @Override
        public Expr broken(Judgement state) {
            return Register.A.variable().ne(wanted);
        }

        @Override
        public Account explain(Replayed run) {
            return new Account(
                    "A is wrong",
                    run.atLastWrite(Lists.immutable.of(new Storage.InRegister(Register.A))),
                    Discrepancies.NONE.with("a", run.onReturn(wanted), run.onReturn(Register.A.variable())));
        }
    }

    private record Only(Harness harness) implements Harnesses {
        @Override
        public ImmutableList<Layout> layouts() {
            return Lists.immutable.of(Layout.USUAL);
        }

        @Override
        public Optional<Harness> find(String key) {
            return Optional.of(harness).filter(unused -> key.equals(Layout.USUAL.key()));
        }
    }

    private HandBuilt() {}

    /** {@code code} has {@code /} between its lines, the first of which is line 2. The {@code rules} join those for any routine. */
    public static Problem problem(String code, Rule... rules) {
        return problem(code, Expr.ONE, rules);
    }

    public static Problem problem(String code, Expr admits, Rule... rules) {
        return problem(code, admits, CYCLE_BUDGET, rules);
    }

    public static Problem problem(String code, Expr admits, int cycleBudget, Rule... rules) {
        Program program = ProgramLoader.assemble(
                "hand.asm", " org $4000\n " + code.replace("/", "\n").replaceAll(" +(\\w+:)", "$1") + "\n", Cpu.Z80);
        Image image = program.link(Placement.anywhere(program));
        Linked linked = new Linked(program, image, IntLists.immutable.empty(), SP, STACK, 0, RETURN);
        MemoryMap memory = memory(image);
        ImmutableList<Rule> own = Lists.immutable.of(rules);
        ImmutableList<Rule.Watching> watching = Rules.watching(OptionalInt.empty(), name -> "Define it.")
                .newWithAll(own.selectInstancesOf(Rule.Watching.class));
        Judgement judgement = new Judgement(SLOTS);
        judgement.add(new BalancedStack(linked));
        own.selectInstancesOf(Rule.OnReturn.class).each(judgement::add);
        Trial call = new Trial(
                Cpu.Z80,
                memory,
                IntObjectMaps.immutable.empty(),
                Lists.immutable.of(new Trial.Compute(entry(linked)), new Trial.Call(ENTRY, true)),
                RETURN,
                cycleBudget,
                Monitors.NONE,
                Lists.immutable.empty());
        Harness harness = new Harness(
                Layout.USUAL,
                new Listing(linked, linked, memory, Map::of),
                new Knowns(Map.of(), Map.of(), Map.of(), admits),
                call,
                watching,
                judgement,
                Optional.empty());
        return new Problem(
                "by hand",
                program,
                Lists.immutable
                        .of(X, Y)
                        .collect(input -> new InputField(input, input.name(), Lists.immutable.empty(), Scalar.U8, 0)),
                Lists.immutable.of(new Requirement(admits, "what the test admits", Location.of("hand"))),
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                new Aims(Lists.immutable.empty(), LongLists.immutable.empty(), OptionalLong.empty()),
                SLOTS,
                Optional.empty(),
                new Only(harness),
                Optional.empty());
    }

    public static Case given(long x, long y, long seed) {
        return new Case(Layout.USUAL.key(), LongLists.immutable.of(x, y), seed, Case.NO_PINS);
    }

    private static MemoryMap memory(Image image) {
        MemoryMap.Builder memory = new MemoryMap.Builder();
        image.segments()
                .each(segment ->
                        segment.bytes().forEachWithIndex((value, i) -> memory.give(segment.address() + i, value)));
        image.unresolved()
                .each(use -> IntStream.range(use.bytes().start(), use.bytes().end())
                        .forEach(at -> {
                            memory.unmark(at, MemoryMap.GIVEN);
                            memory.mark(at, MemoryMap.UNRESOLVED | MemoryMap.PERMITTED);
                        }));
        IntStream.concat(IntStream.range(0xC000, 0xC010), IntStream.range(SP - STACK, SP))
                .forEach(at -> memory.mark(at, MemoryMap.PERMITTED));
        memory.mark(MemoryMap.PORTS_IN + 0x10, MemoryMap.PERMITTED);
        memory.mark(MemoryMap.PORTS_OUT + 0x10, MemoryMap.PERMITTED);
        return memory.build();
    }

    private static Block entry(Linked linked) {
        BlockBuilder code = new BlockBuilder();
        code.write(Access.Kind.POKE, Expr.of(SP), Expr.of(RETURN & 0xFF));
        code.write(Access.Kind.POKE, Expr.of(SP + 1), Expr.of(RETURN >> 8));
        linked.enter(
                code,
                storage -> code.read(Access.Kind.GARBAGE, Expr.of(storage.garbageKey()))
                        .rem(Expr.of(Garbage.max(storage.garbageKey()) + 1)),
                SP,
                ENTRY);
        code.set(Register.A.variable(), X);
        code.set(Register.B.variable(), Y);
        Cpu.Z80.registers().each(register -> code.set(SLOTS.before(register), code.get(register.variable())));
        return code.build();
    }
}
