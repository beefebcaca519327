package org.z80check.spec.binding;

import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.RamBanking;
import org.z80check.emulator.program.Platform;
import org.z80check.kernel.hardware.BankedRam;
import org.z80check.kernel.hardware.Latches;
import org.z80check.spec.contract.Contract;

/** One layout's banks of RAM. Each that holds a variable has cells of its own. */
final class RamBanks {
    private record Bank(RamUse use, ImmutableIntIntMap starts, int elsewhere) {}

    private final Contract contract;
    private final Platform platform;
    private final ImmutableList<Bank> windows;

    /** The program must have been loaded. */
    RamBanks(Binding binding, MemoryMap.Builder memory) {
        contract = binding.contract();
        platform = binding.program().platform();
        windows = binding.ramUses().select(RamUse::isEmulated).collect(use -> {
            BankedRam ram = use.ram();
            MutableIntIntMap starts = IntIntMaps.mutable.empty();
            use.banks().each(bank -> starts.put(bank, memory.addBank(ram.span())));
            if (!ram.isInCartridge()) {
                starts.getIfAbsentPut(ram.firstBank(), () -> memory.addBank(ram.span()));
            }
            if (ram == BankedRam.SEGA_CARTRIDGE) {
                memory.give(BankedRam.SEGA_CONTROL, 0);
            }
            return new Bank(
                    use, starts.toImmutable(), memory.addCells(ram.span().size()));
        });
    }

    /** The cell of a byte of a field, if that is in one of these banks. */
    OptionalInt cell(PlacedField placed, int address, int bank) {
        return windows.select(window ->
                        window.use.ram().span().contains(address) && RamUse.isInRam(window.use.ram(), placed, contract))
                .collectInt(window -> {
                    int own = window.use.ram().bank(placed.clause().bank().orElse(bank));
                    if (!window.starts.containsKey(own)) {
                        throw placed.clause()
                                .error(
                                        "`" + placed.variable() + "` lies partly in "
                                                + window.use.ram().label() + ", which has banks",
                                        "Declare the two parts apart.");
                    }
                    return window.starts.get(own)
                            + address
                            - window.use.ram().span().start();
                })
                .primitiveStream()
                .findFirst();
    }

    /** Call it once the variables have been declared, since one may be in a register. */
    void connect(MemoryMap.Builder memory, int romWindows) {
        Latches latches = new Latches(romWindows);
        ImmutableList<RamBanking.RamWindow> all = windows.flatCollect(window -> {
            RamUse use = window.use;
            ToIntFunction<IntList> bank = use.switchable() ? use.ram().wire(platform, latches) : state -> use.home();
            return use.ram()
                    .views()
                    .collect(view -> new RamBanking.RamWindow(
                            view, bank, window.starts, window.elsewhere, use.ram() == BankedRam.CARTRIDGE));
        });
        memory.ramBanking(latches.with(all));
    }

    /** Has each register that reads back choose its bank. Call it once the variables have been set. */
    void enter(BlockBuilder code) {
        for (RamUse use : windows.collect(Bank::use).select(RamUse::switchable)) {
            use.ram()
                    .register()
                    .ifPresent(register -> code.write(
                            Access.Kind.POKE,
                            Expr.of(register),
                            use.declared() || use.ram().isInCartridge()
                                    ? code.read(Access.Kind.PEEK, Expr.of(register))
                                    : Expr.of(use.home())));
        }
    }
}
