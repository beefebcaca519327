package org.z80check.toolchain.assembler;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Span;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.syntax.Snippet;

/** WLA-DX's memory map: the slots of addresses, and the sizes of the banks that show in them. */
final class AsmSlots {
    private static final int BANK = Banking.BANK_SIZE;
    private static final int LAST_SLOT = 255;
    private static final int MOST_BANKS = 4096;

    private final Assembly assembly;
    private final MutableIntObjectMap<Span> spans = IntObjectMaps.mutable.empty();
    private final MutableObjectIntMap<String> byName = ObjectIntMaps.mutable.empty();
    private final MutableIntList bankSizes = IntLists.mutable.empty();
    private int bankSize = BANK;
    private int usual;
    private int cartridgeType;

    AsmSlots(Assembly assembly) {
        this.assembly = assembly;
    }

    boolean isStated() {
        return spans.notEmpty();
    }

    int usual() {
        return usual;
    }

    void readMap(AsmStatement opening, Preprocessor preprocessor) {
        int size = BANK;
        for (AsmWords words = line(opening, preprocessor);
                !words.accept(".endme");
                words = line(opening, preprocessor)) {
            switch (words.keyword()) {
                case "defaultslot" -> usual = assembly.number(words.value(), 0, LAST_SLOT, "a slot");
                case "slotsize" -> size = assembly.size(words.value());
                case "slot" -> size = words.accept("size") ? assembly.size(words.value()) : slot(words, size);
                default -> throw words.unsupported();
            }
            words.requireEnd();
        }
    }

    void readBanks(AsmStatement opening, Preprocessor preprocessor) {
        bankSizes.clear();
        for (AsmWords words = line(opening, preprocessor);
                !words.accept(".endro");
                words = line(opening, preprocessor)) {
            while (words.hasMore()) {
                switch (words.keyword()) {
                    case "bankstotal" -> words.value();
                    case "banksize" -> setBankSize(words.value());
                    case "banks" -> {
                        int count =
                                assembly.number(words.value(), 0, MOST_BANKS - bankSizes.size(), "a count of banks");
                        IntStream.range(0, count).forEach(bank -> bankSizes.add(bankSize));
                    }
                    default -> throw words.unsupported();
                }
            }
        }
    }

    void setBankSize(Snippet size) {
        bankSize = assembly.size(size);
    }

    void setCartridgeType(Snippet type) {
        cartridgeType = assembly.number(type, 0, 0xFF, "a cartridge's type");
    }

    /** It is 0 unless it is stated. */
    int cartridgeType() {
        return cartridgeType;
    }

    int bank(Snippet text) {
        return assembly.number(text, 0, MOST_BANKS - 1, "a bank");
    }

    /** The slot that a number, a name or an address stands for. */
    int find(Snippet text) {
        int number = text.isString() ? byName.getIfAbsent(text.text(), -1) : assembly.address(text);
        if (spans.containsKey(number) || (!isStated() && number >= 0 && number <= LAST_SLOT)) {
            return number;
        }
        return IntStream.of(spans.keySet().toArray())
                .filter(slot -> span(slot).start() == number)
                .min()
                .orElseThrow(() -> text.error("the memory map has no slot " + text.quoted()));
    }

    /** A file that leaves the map to another one is taken to have the usual slots of 16 KiB. */
    Span span(int slot) {
        return spans.getIfAbsent(slot, () -> slot < 3 ? new Span(slot * BANK, BANK) : Home.WORK_RAM);
    }

    Span ram(OptionalInt slot) {
        return isStated() ? span(slot.orElse(usual)) : Home.WORK_RAM;
    }

    /** The addresses that a bank fills in a slot. */
    Span room(int bank, int slot) {
        Span span = span(slot);
        return new Span(span.start(), Math.min(span.size(), bank < bankSizes.size() ? bankSizes.get(bank) : bankSize));
    }

    /** Whether a bank has the same number when the ROM is cut into banks of 16 KiB, as a mapper does. */
    boolean isMapperBank(int bank) {
        long start = bank < bankSizes.size()
                ? IntStream.range(0, bank).map(bankSizes::get).sum()
                : (long) bank * bankSize;
        return start / BANK == bank;
    }

    /** Whether the map looks like a console's: ROM from address 0, and RAM from $C000. */
    boolean isConsole() {
        return Platform.of(assembly.cpu()).isGameBoy()
                || (span(0).start() == 0
                        && spans.anySatisfy(span -> span.start() == Home.WORK_RAM.start() && span.size() < BANK));
    }

    private int slot(AsmWords words, int usualSize) {
        int number = assembly.number(words.value(), 0, LAST_SLOT, "a slot");
        words.accept("start");
        int start = assembly.address(words.value());
        int size = usualSize;
        while (words.hasMore()) {
            words.accept("size");
            words.accept("name");
            Snippet value = words.value();
            if (value.isString()) {
                byName.put(value.text(), number);
            } else {
                size = assembly.size(value);
            }
        }
        spans.put(number, new Span(start, Math.min(size, 0x10000 - start)));
        return usualSize;
    }

    private AsmWords line(AsmStatement opening, Preprocessor preprocessor) {
        return new AsmWords(opening.word(), preprocessor.nextOfBlock(opening).line(), assembly);
    }
}
