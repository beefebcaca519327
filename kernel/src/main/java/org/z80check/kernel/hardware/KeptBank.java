package org.z80check.kernel.hardware;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Platform;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Storage;

/** Each window shows the same bank of ROM on return as on entry. */
public final class KeptBank implements Rule.OnReturn {
    private static final int RAM = 0xFFFF;

    private record Window(int start, Variable before, Variable after) {}

    private final ImmutableList<Window> windows;
    private final ImmutableList<Storage> registers;

    public KeptBank(SlotPool slots, Platform platform, MemoryMap memory) {
        windows = Lists.immutable.fromStream(IntStream.range(0, platform.romEnd() / Banking.BANK_SIZE)
                .mapToObj(i -> new Window(
                        i * Banking.BANK_SIZE,
                        slots.number("bank on entry " + i, 16),
                        slots.number("bank on return " + i, 16))));
        registers = Lists.immutable.fromStream(IntStream.range(0, 0x10000)
                .filter(address ->
                        memory.has(address, MemoryMap.MAPPER) && (address < platform.romEnd() || !platform.isGameBoy()))
                .mapToObj(address -> new Storage.Cell(memory.canonical(address))));
    }

    /** Call it once the banks are as the routine finds them. */
    public void remember(BlockBuilder code) {
        windows.each(window -> code.set(window.before, shown(code, window)));
    }

    private static Expr shown(BlockBuilder code, Window window) {
        int cell = MemoryMap.bankShown(window.start);
        return code.read(Access.Kind.PEEK, Expr.of(cell + 1)).shl(8).or(code.read(Access.Kind.PEEK, Expr.of(cell)));
    }

    @Override
    public RuleId id() {
        return new RuleId(FindingKind.CLOBBERED_REGISTER, "bank");
    }

    @Override
    public Expr broken(Judgement state) {
        windows.each(window -> state.observe(window.after, shown(state, window)));
        return Expr.any(windows.collect(window -> state.of(window.after).ne(window.before))
                .castToList());
    }

    @Override
    public Account explain(Replayed run) {
        Window window = windows.select(each -> run.onReturn(each.before) != run.onReturn(each.after))
                .getLast();
        long before = run.onReturn(window.before);
        long after = run.onReturn(window.after);
        return new Account(
                "it returns with " + words(after) + " at " + Disassembler.hexWord(window.start)
                        + ", and was called with " + words(before),
                run.atLastWrite(registers),
                Discrepancies.NONE.with("bank", before, after));
    }

    private static String words(long bank) {
        return bank == RAM ? "cartridge RAM" : "bank " + bank;
    }
}
