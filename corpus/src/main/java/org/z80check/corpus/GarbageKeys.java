package org.z80check.corpus;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.run.GarbageNames;
import org.z80check.spec.binding.Addresses;
import org.z80check.spec.binding.Binding;

/** Turns the {@link Garbage} keys of one layout into names that carry over to other routines, and back. */
final class GarbageKeys {
    private static final Pattern NOISE = Pattern.compile("unknown\\.([1-9][0-9]{0,8})");
    private static final Pattern STACK = Pattern.compile("\\[sp([+-][0-9]{1,5})]");
    private static final Pattern ADDRESS = Pattern.compile("\\$(\\p{XDigit}{1,5})");
    private static final Pattern OFFSET = Pattern.compile("(.+)([+-][0-9]{1,5})");

    private static final String SETUP = "setup.";

    private final Binding binding;
    private final Addresses addresses;
    private final Harness harness;

    GarbageKeys(Binding binding, String layout) {
        this.binding = binding;
        addresses = binding.bound(layout).addresses();
        harness = binding.bound(layout).harness();
    }

    /** Whether the name needs no contract or program to mean something. */
    static boolean isGeneral(String name) {
        return (name.startsWith(SETUP) && isGeneral(name.substring(SETUP.length())))
                || Chance.key(name).isPresent()
                || GameBoyRegisters.address(name).isPresent()
                || register(name).isPresent()
                || Stream.of(NOISE, STACK, ADDRESS)
                        .anyMatch(pattern -> pattern.matcher(name).matches());
    }

    static Optional<Register> register(String name) {
        return Stream.of(Cpu.values())
                .flatMap(cpu -> cpu.registers().stream())
                .filter(register -> register.label().equals(name))
                .findFirst();
    }

    static String withoutOffset(String name) {
        Matcher offset = OFFSET.matcher(name);
        return offset.matches() ? offset.group(1) : name;
    }

    String name(int key) {
        if (Garbage.isForSetup(key)) {
            return SETUP + name(Garbage.withoutSetup(key));
        }
        if (key >= Garbage.NOISE && key < Garbage.HARDWARE) {
            return "unknown." + (key - Garbage.NOISE + 1);
        }
        String name = GarbageNames.of(harness, key);
        return key(name).equals(Optional.of(key))
                ? name
                : String.format(Locale.ROOT, "$%04X", Garbage.farCell(key).orElse(key));
    }

    /** Nothing, if this routine has no such thing. */
    Optional<Integer> key(String name) {
        return ownKey(name)
                .or(() -> name.startsWith(SETUP)
                        ? ownKey(name.substring(SETUP.length())).map(Garbage::forSetup)
                        : Optional.empty());
    }

    private Optional<Integer> ownKey(String name) {
        return register(name)
                .map(Garbage::key)
                .or(() -> number(NOISE, name, 10).map(count -> Garbage.NOISE + count - 1))
                .or(() -> number(STACK, name, 10).map(offset -> cell(addresses.sp() + offset)))
                .or(() -> number(ADDRESS, name, 16)
                        .filter(address -> address < MemoryMap.SIZE
                                || (address >= MemoryMap.FAR
                                        && address < harness.trial().memory().size()))
                        .map(address -> address > 0xFFFF ? Garbage.ofCell(address) : cell(address)))
                .or(() -> named(name))
                .or(() -> Chance.key(name).stream().boxed().findFirst())
                .or(() -> GameBoyRegisters.address(name).stream().boxed().findFirst());
    }

    private Optional<Integer> named(String name) {
        String base = withoutOffset(name);
        int offset = base.equals(name) ? 0 : Integer.parseInt(name.substring(base.length()));
        Optional<Integer> far = binding.placedFields()
                .detectOptional(placed -> placed.name().equals(base))
                .map(placed -> binding.bound(harness.layout().key())
                        .storage(placed)
                        .getFirst()
                        .garbageKey())
                .filter(key -> Garbage.farCell(key).isPresent());
        if (far.isPresent()) {
            return far.map(key -> key + offset);
        }
        return binding.placedFields()
                .detectOptional(placed -> placed.inMemory() && placed.name().equals(base))
                .map(placed -> addresses.of(placed.place()))
                .or(() -> addresses.image().symbols().find(base).map(symbol -> (int) symbol.value()))
                .map(address -> cell(address + offset));
    }

    private int cell(int address) {
        return Garbage.ofCell(harness.trial().memory().cell(address & 0xFFFF, Banking.AS_ON_ENTRY));
    }

    private static Optional<Integer> number(Pattern pattern, String name, int radix) {
        Matcher match = pattern.matcher(name);
        return match.matches() ? Optional.of(Integer.parseInt(match.group(1), radix)) : Optional.empty();
    }
}
