package org.z80check.analysis.testbed;

import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.result.Sample;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.kernel.problem.NamedValue;

/** Names {@link Garbage} keys so that they outlast a build: {@code a}, {@code wMap+3}, {@code [sp+2]}, {@code rLY read 2}. */
public record InputNames(Build build, Backstage backstage) {
    private static final String LOW_SP = "low(sp)";
    private static final int MOST_ZEROS = 8;
    private static final int SHORTEST_RUN = 8;
    private static final Pattern RUN = Pattern.compile("(.+ read \\d{1,6}) and the next (\\d{1,6})");
    private static final Pattern READ = Pattern.compile("(port )?(\\$\\p{XDigit}{1,4}|r[A-Z0-9]+) read (\\d{1,6})");
    private static final Pattern ON_STACK = Pattern.compile("\\[sp([+-]\\d{1,3})]");
    private static final Pattern OFFSET = Pattern.compile("(.+)\\+(\\d{1,5})");

    /** It also shows the zeros among the first few {@link Locations locations} that the routine {@code reads}. */
    public Sample sample(Pins pins, BitSet reads) {
        MutableIntSet keys = IntSets.mutable.withAll(pins.values().keySet());
        if (reads.cardinality() <= MOST_ZEROS) {
            reads.stream()
                    .flatMap(location -> backstage.key(location).stream())
                    .filter(key -> key >= 0x10000 || !build.hardware().isRegister(key))
                    .forEach(keys::add);
        }
        ImmutableList<Integer> order = keys.collect(key -> key)
                .toImmutableSortedList(Comparator.<Integer, Boolean>comparing(
                                key -> Garbage.register(key).isEmpty())
                        .thenComparing(key -> key));
        MutableList<NamedValue> values = Lists.mutable.empty();
        int next = 0;
        while (next < order.size()) {
            int key = order.get(next);
            int run = run(pins, key);
            values.add(new NamedValue(
                    name(key, reads) + (run > 1 ? " and the next " + (run - 1) : ""), pins.applyAsInt(key)));
            next += run;
        }
        if (backstage.lowSp() != 0) {
            values.add(new NamedValue(LOW_SP, backstage.lowSp()));
        }
        return new Sample(values.toImmutable());
    }

    /** See {@link Backstage#lowSp}. */
    public static int lowSp(Sample sample) {
        return sample.values()
                .detectOptional(each -> each.name().equals(LOW_SP))
                .map(each -> (int) each.value() & 0xFF)
                .orElse(0);
    }

    /** A wait that never ends reads one value many thousands of times, and those reads get one name. */
    private static int run(Pins pins, int first) {
        int length = 0;
        while (first >= Garbage.NOISE
                && !RamViews.hasKey(first)
                && pins.values().containsKey(first + length)
                && pins.applyAsInt(first + length) == pins.applyAsInt(first)) {
            length++;
        }
        return length < SHORTEST_RUN ? 1 : length;
    }

    /** Names that this build does not have are left out. */
    public Pins pins(Sample sample) {
        MutableIntIntMap values = IntIntMaps.mutable.empty();
        for (NamedValue each : sample.values()) {
            Matcher run = RUN.matcher(each.name());
            int more = run.matches() ? Integer.parseInt(run.group(2)) : 0;
            key(run.matches() ? run.group(1) : each.name())
                    .ifPresent(first -> IntStream.rangeClosed(first, first + more)
                            .forEach(key -> values.put(key, (int) each.value() & 0xFF)));
        }
        return new Pins(values.toImmutable());
    }

    public String cell(int address) {
        int offset = address - backstage.sp();
        return backstage.room().contains(address)
                ? "[sp" + (offset < 0 ? "" : "+") + offset + "]"
                : build.labels().describe(address);
    }

    private String name(int key, BitSet reads) {
        if (key < Garbage.NOISE) {
            return Garbage.register(key).map(Register::label).orElseGet(() -> cell(key));
        } else if (RamViews.hasKey(key)) {
            return RamViews.name(key, this::cell);
        }
        Noise noise = new Noise(build.hardware());
        int source = (key - Garbage.NOISE) / Garbage.KEYS_PER_SOURCE;
        IntList ports =
                IntLists.mutable.withAll(IntStream.range(0, 0x100)).select(port -> noise.ofPort(port) == source);
        String what = ports.isEmpty()
                ? build.spell(build.hardware().volatileRegisters().get(source - 1))
                : "port "
                        + Disassembler.hexByte(
                                ports.detectIfNone(port -> reads.get(Locations.port(port)), ports.getFirst()));
        return what + " read " + (key - Garbage.noise(source, 0) + 1);
    }

    private OptionalInt key(String name) {
        OptionalInt banked = RamViews.key(name, this::key);
        if (banked.isPresent()) {
            return banked;
        }
        Matcher read = READ.matcher(name);
        Matcher onStack = ON_STACK.matcher(name);
        Matcher offset = OFFSET.matcher(name);
        if (read.matches() && address(read.group(2)).isPresent()) {
            Noise noise = new Noise(build.hardware());
            int address = address(read.group(2)).getAsInt();
            return OptionalInt.of(Garbage.noise(
                    read.group(1) == null ? noise.ofRegister(address) : noise.ofPort(address & 0xFF),
                    Integer.parseInt(read.group(3)) - 1));
        } else if (onStack.matches()) {
            return OptionalInt.of(backstage.sp() + Integer.parseInt(onStack.group(1)));
        }
        Optional<Register> register =
                build.cpu().registers().detectOptional(each -> each.label().equals(name));
        if (register.isPresent()) {
            return OptionalInt.of(Garbage.key(register.get()));
        }
        int distance = offset.matches() ? Integer.parseInt(offset.group(2)) : 0;
        return address(offset.matches() ? offset.group(1) : name).stream()
                .map(start -> Position.address(start + distance))
                .findFirst();
    }

    private OptionalInt address(String name) {
        OptionalInt own = build.find(name);
        return own.isPresent() ? own : GameBoyRegisters.address(name);
    }
}
