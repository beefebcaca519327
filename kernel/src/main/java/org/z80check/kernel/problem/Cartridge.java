package org.z80check.kernel.problem;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ByteLists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableByteList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.base.Location;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.RamBanking;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.UnresolvedUse;

/** Maps a program's segments into the CPU's addresses, with the banks that the routine needs switched in. */
public final class Cartridge {
    private static final int BANK = Banking.BANK_SIZE;
    /** The Sega mapper's registers, one for each slot. They are written through to the RAM behind them. */
    private static final int SEGA_MAPPER = 0xFFFD;

    private final Platform platform;
    private final Image image;
    private final MutableList<Banking.Window> windows = Lists.mutable.empty();

    /** {@code wanted} gives the bank that a window shows on entry, or 0 if any will do. */
    public Cartridge(Platform platform, Image image, ToIntFunction<Span> wanted) {
        this.platform = platform;
        this.image = image;
        ImmutableList<Span> spans =
                switch (platform) {
                    case PLAIN -> Lists.immutable.empty();
                    case GAME_BOY, GAME_BOY_MBC1, GAME_BOY_MBC3, GAME_BOY_MBC5 ->
                        Lists.immutable.of(new Span(BANK, BANK));
                    // The first KiB never switches, so that the interrupt vectors stay.
                    case MASTER_SYSTEM ->
                        Lists.immutable.of(
                                new Span(0x400, BANK - 0x400), new Span(BANK, BANK), new Span(2 * BANK, BANK));
                };
        for (Span span : spans) {
            int bank = wanted.applyAsInt(span);
            windows.add(new Banking.Window(span, bank > 0 ? bank : likeliestBank(span)));
        }
    }

    /** The banks that the program has for a window. */
    public static IntList banksFor(Image image, Span window) {
        return image.segments()
                .select(segment -> segment.rom() && segment.bank() > 0 && window.contains(segment.address()))
                .collectInt(Segment::bank)
                .distinct();
    }

    /** As after a reset, unless the program has just one bank for the window. */
    private int likeliestBank(Span window) {
        IntList banks = banksFor(image, window);
        return banks.size() == 1 ? banks.get(0) : window.start() / BANK;
    }

    public void load(MemoryMap.Builder memory) {
        switch (platform) {
            case PLAIN -> {}
            case GAME_BOY, GAME_BOY_MBC1, GAME_BOY_MBC3, GAME_BOY_MBC5 -> memory.mirror(new Span(0xE000, 0x1E00));
            case MASTER_SYSTEM -> memory.mirror(new Span(0xE000, 0x2000));
        }
        if (platform.isGameBoy() && image.segments().anySatisfy(Segment::rom)) {
            IntStream.range(0, platform.romEnd()).forEach(address -> memory.mark(address, MemoryMap.ROM));
        }
        for (Segment segment : image.segments()) {
            boolean rom = isRom(segment);
            starts(segment.address(), segment.rom() ? segment.bank() : 0)
                    .each(start -> segment.bytes().forEachWithIndex((value, i) -> {
                        int at = (start + i) & 0xFFFF;
                        if (segment.content() != Segment.Content.RESERVED) {
                            memory.give(at, value);
                        }
                        memory.unmark(at, MemoryMap.ROM);
                        memory.mark(at, rom ? MemoryMap.ROM : 0);
                    }));
        }
        for (UnresolvedUse use : image.unresolved()) {
            starts(use.bytes().start(), use.bank())
                    .each(start -> new Span(start, use.bytes().size())
                            .addresses()
                            .forEach(at -> {
                                memory.unmark(at, MemoryMap.GIVEN);
                                memory.mark(at, MemoryMap.UNRESOLVED);
                            }));
        }
    }

    /** Whether a bank is the one at an address on entry. */
    public boolean shows(int address, int bank) {
        return bank == 0
                || windows.detectOptional(window -> window.span().contains(address))
                        .map(window -> window.initialBank() == bank)
                        .orElse(true);
    }

    /** A byte of ROM, whether or not its bank is switched in. */
    public OptionalInt read(int bank, int address) {
        for (Segment segment : image.segments()) {
            int offset = address % BANK - segment.address() % BANK;
            if (segment.rom()
                    && segment.bank() == bank
                    && offset >= 0
                    && offset < segment.bytes().size()) {
                return OptionalInt.of(segment.bytes().get(offset) & 0xFF);
            }
        }
        return OptionalInt.empty();
    }

    public int windowCount() {
        return windows.size();
    }

    /** {@code why} is what the contract does that needs one. */
    public void requireMapper(Location where, String why) {
        if (controls().isEmpty()) {
            throw where.error(
                    "the contract " + why + ", but the program has no mapper that z80check emulates",
                    "Those are MBC1, MBC3, MBC5 and the Sega mapper. If source does not show its mapper, check the built image.");
        }
    }

    /** Gives the memory its windows, and its mapper if that is {@code needed}. The ROM reaches at least to {@code lastBank}. Says whether banks can then switch. */
    public boolean connect(MemoryMap.Builder memory, boolean needed, int lastBank) {
        ImmutableList<Banking.Control> controls = needed ? controls() : Lists.immutable.empty();
        IntSet unresolved = IntSets.immutable.withAll(image.unresolved().stream()
                .flatMapToInt(use -> use.bytes().addresses().map(at -> Banking.offset(use.bank(), at))));
        memory.banking(new Banking(
                windows.toImmutable(),
                controls,
                controls.isEmpty() ? Lists.immutable.empty() : banks(lastBank),
                unresolved,
                RamBanking.NONE));
        if (needed && platform == Platform.MASTER_SYSTEM) {
            windows.forEachWithIndex((window, i) -> memory.give(SEGA_MAPPER + i, window.initialBank()));
        }
        return controls.notEmpty();
    }

    /** With the registers that control cartridge RAM. */
    public void permitSwitching(MemoryMap.Builder memory) {
        if (platform.isGameBoy()) {
            IntStream.range(0, platform.romEnd()).forEach(at -> memory.mark(at, MemoryMap.PERMITTED));
        } else {
            IntStream.rangeClosed(SEGA_MAPPER - 1, 0xFFFF).forEach(at -> memory.mark(at, MemoryMap.PERMITTED));
        }
    }

    private ImmutableList<Banking.Control> controls() {
        return switch (platform) {
            case GAME_BOY_MBC1 ->
                Lists.immutable.of(
                        new Banking.Control(new Span(0x2000, 0x2000), 0, 0x1F, 0, true),
                        new Banking.Control(new Span(0x4000, 0x2000), 0, 3, 5, false));
            case GAME_BOY_MBC3 -> Lists.immutable.of(new Banking.Control(new Span(0x2000, 0x2000), 0, 0x7F, 0, true));
            case GAME_BOY_MBC5 ->
                Lists.immutable.of(
                        new Banking.Control(new Span(0x2000, 0x1000), 0, 0xFF, 0, false),
                        new Banking.Control(new Span(0x3000, 0x1000), 0, 1, 8, false));
            case MASTER_SYSTEM ->
                windows.collectWithIndex(
                                (window, i) -> new Banking.Control(new Span(SEGA_MAPPER + i, 1), i, 0xFF, 0, false))
                        .toImmutable();
            case PLAIN, GAME_BOY -> Lists.immutable.empty();
        };
    }

    /** A source need not say that bank 0 is ROM, but behind a mapper it can be nothing else. */
    private boolean isRom(Segment segment) {
        return segment.rom() || (segment.address() < BANK && controls().notEmpty());
    }

    private ImmutableList<ImmutableByteList> banks(int lastBank) {
        ImmutableList<Segment> rom = image.segments().select(this::isRom);
        int last = Math.max(lastBank, rom.collectInt(Segment::bank).maxIfEmpty(0));
        // A ROM chip's size is a power of two, and bank numbers wrap at it.
        return IntLists.immutable
                .withAll(IntStream.range(0, 2 * Integer.highestOneBit(last)))
                .collect(bank -> {
                    ImmutableList<Segment> parts = rom.select(segment -> segment.bank() == bank);
                    if (parts.size() == 1 && parts.get(0).address() % BANK == 0) {
                        return parts.get(0).bytes();
                    }
                    byte[] bytes = new byte[parts.isEmpty() ? 0 : BANK];
                    Arrays.fill(bytes, (byte) 0xFF);
                    parts.each(part ->
                            part.bytes().forEachWithIndex((value, i) -> bytes[(part.address() + i) % BANK] = value));
                    return ByteLists.immutable.with(bytes);
                });
    }

    /** Where a byte of a bank shows on entry. */
    private IntList starts(int address, int bank) {
        if (bank == 0 || windows.isEmpty() || address >= platform.romEnd()) {
            return IntLists.immutable.of(address);
        }
        return windows.select(window -> window.initialBank() == bank)
                .collectInt(window -> window.span().start() / BANK * BANK + address % BANK);
    }
}
