package org.z80check.analysis.testbed;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.GameBoyMemory;
import org.z80check.emulator.program.Platform;
import org.z80check.kernel.hardware.BankedRam;

/**
 * The banks of a Game Boy's RAM in one run with no contract. The machine has only the cells that show, so at each switch it forgets them, and
 * takes them from here as it would garbage. A byte of another bank starts as that of the bank on entry, unless its own key is not 0.
 */
public final class RamViews implements IntUnaryOperator {
    /** The view of whichever bank the caller has chosen. Any other is a bank's number, or {@link #DISABLED}. */
    private static final int ON_ENTRY = -1;

    private static final int DISABLED = 16;
    private static final int FIRST_KEY = Garbage.ofCell(MemoryMap.FAR);
    private static final int STARTS_DISABLED = key(DISABLED + 1, 0);
    private static final String STARTS_DISABLED_NAME = "cartridge RAM disabled";
    private static final Pattern NAME = Pattern.compile("(.+) (?:in bank (1[0-5]|\\d)|while disabled)");

    private final Testbed testbed;
    private final IntUnaryOperator garbage;
    private final IntUnaryOperator shared;
    private final ImmutableList<BankedRam> windows;
    private final Map<BankedRam, Integer> selected = new EnumMap<>(BankedRam.class);
    private final MutableIntIntMap stored = IntIntMaps.mutable.empty();
    private final MutableIntSet showing = IntSets.mutable.empty();
    private final MutableIntSet written = IntSets.mutable.empty();
    private Optional<Boolean> enabled = Optional.empty();
    private OptionalInt forced = OptionalInt.empty();

    /** {@code shared} gives the key by which the {@code garbage} knows one of this build's. */
    public RamViews(Testbed testbed, IntUnaryOperator garbage, IntUnaryOperator shared) {
        this.testbed = testbed;
        this.garbage = garbage;
        this.shared = shared;
        Platform platform = testbed.build().program().platform();
        windows = BankedRam.of(platform).select(unused -> platform.isGameBoy());
    }

    /** Whether a key is one of its own. */
    public static boolean hasKey(int key) {
        return key >= FIRST_KEY;
    }

    static String name(int key, IntFunction<String> cell) {
        int view = (key - FIRST_KEY) >> 16;
        return key == STARTS_DISABLED ? STARTS_DISABLED_NAME : cell.apply((key - FIRST_KEY) & 0xFFFF) + words(view);
    }

    /** What follows the name of a cell in a view. */
    public static String words(int view) {
        return view == ON_ENTRY ? "" : view == DISABLED ? " while disabled" : " in bank " + view;
    }

    static OptionalInt key(String name, Function<String, OptionalInt> cell) {
        Matcher matcher = NAME.matcher(name);
        if (!matcher.matches()) {
            return name.equals(STARTS_DISABLED_NAME) ? OptionalInt.of(STARTS_DISABLED) : OptionalInt.empty();
        }
        int view = matcher.group(2) == null ? DISABLED : Integer.parseInt(matcher.group(2));
        return cell.apply(matcher.group(1)).stream()
                .map(address -> key(view, address))
                .findFirst();
    }

    private static int key(int view, int address) {
        return FIRST_KEY + (view << 16) + address;
    }

    @Override
    public int applyAsInt(int key) {
        int common = shared.applyAsInt(key);
        Optional<BankedRam> window = window(key);
        if (window.isPresent()) {
            int view = view(window.get());
            if (stored.containsKey(key(view, key))) {
                return stored.get(key(view, key));
            }
            int own = view == ON_ENTRY || window(common).isEmpty() ? 0 : garbage.applyAsInt(key(view, common));
            if (own != 0) {
                return own;
            }
        }
        return garbage.applyAsInt(common);
    }

    /** Call it before each store. */
    public void store(int address, int value) {
        int cell = testbed.build().canonical(address);
        window(cell).ifPresent(ram -> {
            int view = view(ram);
            if (view != DISABLED) {
                written.add(view);
                stored.put(key(view, cell), value);
            }
            showing.add(cell);
        });
        // An MBC1's register chooses among banks of ROM, unless its mode has been changed.
        boolean choosesCartridge = GameBoyMemory.RAM_CHOICE.contains(address)
                && testbed.build().program().platform() != Platform.GAME_BOY_MBC1;
        for (BankedRam ram : windows) {
            if (ram.isInCartridge()
                    ? choosesCartridge
                    : address == ram.register().orElseThrow()) {
                hide();
                selected.put(ram, ram.bank(value));
            } else if (ram.isInCartridge() && GameBoyMemory.RAM_ENABLE.contains(address)) {
                hide();
                enabled = Optional.of(BankedRam.enables(value));
            }
        }
    }

    /** The views that have been written to. */
    public IntSet written() {
        return written;
    }

    /** Has every window show one view, once the run is over. */
    public void show(int view) {
        hide();
        forced = OptionalInt.of(view);
    }

    private void hide() {
        showing.each(testbed.machine()::forget);
        showing.clear();
    }

    private Optional<BankedRam> window(int key) {
        for (BankedRam ram : windows) {
            if (ram.span().contains(key)) {
                return Optional.of(ram);
            }
        }
        return Optional.empty();
    }

    private int view(BankedRam ram) {
        if (forced.isPresent()) {
            return forced.getAsInt();
        }
        int bank = selected.getOrDefault(ram, ON_ENTRY);
        if (ram.isInCartridge()) {
            return enabled.orElseGet(() -> garbage.applyAsInt(STARTS_DISABLED) == 0) ? bank : DISABLED;
        }
        return bank == ON_ENTRY
                        || bank == ram.bank(garbage.applyAsInt(ram.register().orElseThrow()))
                ? ON_ENTRY
                : bank;
    }
}
