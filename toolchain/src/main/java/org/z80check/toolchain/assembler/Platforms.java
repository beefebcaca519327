package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.Platform;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.syntax.Snippet;

/** Tells the machine from a source's sections. */
final class Platforms {
    private static final int CARTRIDGE_RAM = 0xA000;

    private Platforms() {}

    static Platform of(Cpu cpu, ListIterable<Section> sections, AsmSlots slots) {
        ListIterable<Section> filled = sections.select(Section::isStored);
        ListIterable<Section> banked =
                filled.select(section -> section.home().bank().orElse(1) > 0);
        if (Platform.of(cpu).isGameBoy()) {
            boolean hasMapper = banked.notEmpty()
                    || sections.anySatisfy(section -> section.home().region().start() == CARTRIDGE_RAM);
            return slots.cartridgeType() == 0 && hasMapper
                    ? Platform.GAME_BOY_MBC5
                    : Platform.ofCartridge(slots.cartridgeType());
        }
        // With no two banks in one slot, every byte has an address of its own and needs no mapper.
        MutableList<Home> shelves = filled.collect(Section::home, Lists.mutable.empty())
                .collect(home -> new Home(Home.Memory.UNSTATED, home.region(), OptionalInt.empty(), home.bank()))
                .distinct();
        boolean shared = shelves.anySatisfy(
                one -> shelves.anySatisfy(other -> !one.bank().equals(other.bank())
                        && one.region().contains(other.region().start())));
        Optional<Section> odd = banked.detectOptional(
                section -> !slots.isMapperBank(section.home().bank().orElse(1))
                        || section.home().memory() != Home.Memory.ROM);
        if (shared && odd.isPresent()) {
            throw new Snippet("", odd.get().location()).unsupported("banks that do not fit the Sega mapper's 16 KiB");
        }
        boolean mappedAtPowerOn = banked.allSatisfy(section ->
                section.home().bank().orElse(1) == section.home().region().start() / Banking.BANK_SIZE);
        return shared || (slots.isConsole() && odd.isEmpty() && mappedAtPowerOn)
                ? Platform.MASTER_SYSTEM
                : Platform.PLAIN;
    }
}
