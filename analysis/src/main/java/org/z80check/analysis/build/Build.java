package org.z80check.analysis.build;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.tuple.primitive.IntIntPair;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Numerals;
import org.z80check.base.Suggestions;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SectionPlacer;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.SourceLine;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.UnresolvedUse;
import org.z80check.kernel.problem.Cartridge;
import org.z80check.kernel.problem.ListingLine;

/** A whole program at fixed addresses, with all of its banks at hand. Threads share one. */
public final class Build {
    private final Program program;
    private final Externals externals;
    private final ImmutableIntList sections;
    private final Image image;
    private final MemoryMap memory;
    private final ImmutableList<IntList> banksByWindow;
    private final NavigableMap<Integer, Segment> segments = new TreeMap<>();
    private final MutableIntObjectMap<SourceLine> lines = IntObjectMaps.mutable.empty();
    private final MutableIntObjectMap<String> undefined = IntObjectMaps.mutable.empty();
    private final NavigableMap<Integer, InputException> setAside = new TreeMap<>();
    private final Map<Integer, Optional<Decoded>> decoded = new ConcurrentHashMap<>();
    private final Labels labels;
    private final int fill;

    public Build(Program program) {
        this.program = program;
        sections = SectionPlacer.place(program);
        Image bare = program.link(new Placement(sections, Maps.immutable.empty()));
        externals = Externals.of(program, bare);
        image = settled(
                externals.byName().isEmpty() ? bare : program.link(new Placement(sections, externals.definitions())));
        Cartridge cartridge = new Cartridge(program.platform(), image, window -> 0);
        MemoryMap.Builder builder = new MemoryMap.Builder();
        cartridge.load(builder);
        cartridge.connect(builder, true, 1);
        memory = builder.build();
        banksByWindow = banking()
                .windows()
                .collect(window -> IntLists.mutable
                        .withAll(Cartridge.banksFor(image, window.span()))
                        .withAll(image.symbols()
                                .byKey()
                                .select(symbol -> symbol.label()
                                        && symbol.bank() > 0
                                        && window.span().contains((int) symbol.value()))
                                .collectInt(Symbol::bank))
                        .distinct()
                        .sortThis());
        image.segments()
                .reject(segment -> segment.bytes().isEmpty())
                .each(segment ->
                        segments.put(Position.of(segment.rom() ? segment.bank() : 0, segment.address()), segment));
        image.lines().each(line -> lines.getIfAbsentPut(position(line.bank(), line.address()), line));
        externals
                .uses()
                .each(use -> use.name()
                        .ifPresent(name ->
                                use.bytes().addresses().forEach(at -> undefined.put(position(use.bank(), at), name))));
        for (UnresolvedUse use : image.unresolved()) {
            if (use.lack() instanceof UnresolvedUse.SetAside lack) {
                use.bytes().addresses().forEach(at -> setAside.put(position(use.bank(), at), lack.cause()));
            }
        }
        labels = new Labels(this, image.symbols());
        fill = Lists.immutable
                .withAll(segments.values())
                .collectInt(segment -> segment.bytes().getLast() & 0xFF)
                .toBag()
                .topOccurrences(1)
                .collectInt(IntIntPair::getOne)
                .detectIfNone(unused -> true, 0);
    }

    public Program program() {
        return program;
    }

    public Cpu cpu() {
        return program.cpu();
    }

    public Hardware hardware() {
        return new Hardware(program.platform());
    }

    public Image image() {
        return image;
    }

    public ImmutableIntList sections() {
        return sections;
    }

    public Externals externals() {
        return externals;
    }

    public Labels labels() {
        return labels;
    }

    public Banking banking() {
        return memory.banking();
    }

    /** The cell that an address is a mirror of, or else the address. */
    public int canonical(int address) {
        return memory.canonical(address);
    }

    /** Whether callers may have any of several banks in a window. */
    public boolean hasChoice(int window) {
        return banksByWindow.get(window).size() > 1;
    }

    /** Bank 0 stands for the one that a window shows at power-on. */
    public int position(int bank, int address) {
        int window = banking().windowAt(address);
        return window < 0
                ? address
                : Position.of(bank > 0 ? bank : banking().windows().get(window).initialBank(), address);
    }

    /** The position of an address as the code at {@code from} means it, unless that takes a bank switch to tell. */
    public OptionalInt seenFrom(int from, int address) {
        int window = banking().windowAt(address);
        if (window >= 0 && window == banking().windowAt(Position.address(from))) {
            return OptionalInt.of(Position.of(Position.bank(from), address));
        }
        return window >= 0 && hasChoice(window) ? OptionalInt.empty() : OptionalInt.of(position(0, address));
    }

    /** Each position that an address can be. */
    public IntList candidates(int address) {
        int window = banking().windowAt(address);
        return window >= 0 && hasChoice(window)
                ? banksByWindow.get(window).collectInt(bank -> Position.of(bank, address), IntLists.mutable.empty())
                : IntLists.immutable.of(position(0, address));
    }

    public boolean isRom(int position) {
        return Position.bank(position) > 0
                || memory.has(position, MemoryMap.ROM)
                || banking().windowAt(position) >= 0;
    }

    /** The program's byte, or -1 where it has none. */
    public int byteAt(int position) {
        Segment segment = segmentAt(position);
        return segment == null || segment.content() == Segment.Content.RESERVED
                ? -1
                : segment.bytes().get(offsetIn(segment, position)) & 0xFF;
    }

    public boolean hasByteAt(int position) {
        return byteAt(position) >= 0;
    }

    /** The byte that ends most of its ROM's banks, which is what a linker pads them with. */
    public int fill() {
        return fill;
    }

    /** What the source says a byte is. */
    public Segment.Content contentAt(int position) {
        Segment segment = segmentAt(position);
        return segment == null ? Segment.Content.RESERVED : segment.content();
    }

    /** The undefined name that a byte's value comes from. */
    public Optional<String> undefinedAt(int position) {
        return Optional.ofNullable(undefined.get(position));
    }

    /** Why one of some bytes has no value, if a line that was set aside decides it. */
    public Optional<InputException> setAsideIn(int position, int size) {
        return Optional.ofNullable(setAside.ceilingEntry(position))
                .filter(first -> first.getKey() < position + size)
                .map(Map.Entry::getValue);
    }

    /** Nothing, unless the program has all of its bytes. */
    public Optional<Decoded> decode(int position) {
        return decoded.computeIfAbsent(position, unused -> {
            IntUnaryOperator bytes = at -> Math.max(0, byteAt(position(Position.bank(position), at)));
            return Optional.of(Decoded.at(cpu(), bytes, position))
                    .filter(each -> hasByteAt(position)
                            && hasByteAt(position(Position.bank(position), Position.address(each.nextAddress() - 1))));
        });
    }

    public ListingLine line(int position) {
        Optional<SourceLine> line = Optional.ofNullable(lines.get(position));
        String text =
                line.map(SourceLine::text).filter(written -> !written.isEmpty()).orElseGet(() -> disassemble(position));
        return new ListingLine(
                Position.address(position),
                Position.bank(position),
                labels.describe(position),
                line.map(SourceLine::location),
                text);
    }

    /** The word that the program has at a position, or else -1. */
    public int wordAt(int position) {
        return hasByteAt(position) && hasByteAt(position + 1) ? byteAt(position + 1) << 8 | byteAt(position) : -1;
    }

    /** A routine's label, or else its address. */
    public String name(int position) {
        return labels.globalAt(position)
                .or(() -> labels.namesAt(position).getFirstOptional())
                .orElseGet(() -> spell(position));
    }

    /** The position that a user means by a label or an address, such as {@code $4000} or {@code $02:4000}. */
    public OptionalInt find(String written) {
        String[] parts = written.split(":", 2);
        Optional<Integer> bank = parts.length == 1 ? Optional.of(0) : Numerals.address(parts[0]);
        Optional<Integer> address = Numerals.address(parts.length == 1 ? written : "$" + parts[1]);
        return image.symbols()
                .find(written)
                .map(symbol -> position(symbol.bank(), (char) symbol.value()))
                .or(() -> bank.flatMap(number -> address.map(at -> position(number, at))))
                .map(OptionalInt::of)
                .orElseGet(OptionalInt::empty);
    }

    /** The routine that a user names. It is unusable input if there is no code there. */
    public int routine(String written) {
        int position = find(written)
                .orElseThrow(() -> Location.of(program.name())
                        .error(
                                "it has no symbol `" + written + "`",
                                (Suggestions.didYouMean(
                                                        written,
                                                        image.symbols().byKey().collect(Symbol::name)) + " "
                                                + program.missingSymbolAdvice())
                                        .strip()));
        if (decode(position).isEmpty() || contentAt(position) == Segment.Content.DATA) {
            throw Location.of(program.name()).error("there is no code at `" + written + "`");
        }
        return position;
    }

    /** An address, with its bank if it needs one. */
    public String spell(int position) {
        int window = banking().windowAt(Position.address(position));
        return window >= 0 && hasChoice(window)
                ? String.format("$%02X:%04X", Position.bank(position), Position.address(position))
                : program().platform().registerAt(position).orElseGet(() -> Disassembler.hexWord(position));
    }

    boolean hasSegmentAt(int position) {
        return segmentAt(position) != null;
    }

    /** Where the program's bytes and room stop after a position, but no further than {@code limit}. */
    public int segmentsEnd(int position, int limit) {
        int end = position;
        for (Segment segment = segmentAt(end); segment != null && end < limit; segment = segmentAt(end)) {
            end += segment.bytes().size() - offsetIn(segment, end);
            if (Position.address(end) % Banking.BANK_SIZE == 0 && segment.rom()) {
                break;
            }
        }
        return Math.min(end, limit);
    }

    /** A bank can show in another window than it was assembled for, and a small source may state no bank. */
    private @Nullable Segment segmentAt(int position) {
        Segment found = covering(position);
        int address = Position.address(position);
        for (int i = 0; found == null && Position.bank(position) > 0 && i < banksByWindow.size(); i++) {
            int start = banking().windows().get(i).span().start() / Banking.BANK_SIZE * Banking.BANK_SIZE;
            found = covering(Position.of(Position.bank(position), start + address % Banking.BANK_SIZE));
        }
        return found == null && position == position(0, address) ? covering(address) : found;
    }

    private @Nullable Segment covering(int position) {
        Map.Entry<Integer, Segment> entry = segments.floorEntry(position);
        return entry != null
                        && position - entry.getKey() < entry.getValue().bytes().size()
                ? entry.getValue()
                : null;
    }

    private static int offsetIn(Segment segment, int position) {
        int address = Position.address(position);
        return segment.span().contains(address)
                ? address - segment.address()
                : (address - segment.address()) & (Banking.BANK_SIZE - 1);
    }

    private String disassemble(int position) {
        return decode(position).isEmpty()
                ? ""
                : Disassembler.text(
                        cpu(),
                        at -> Math.max(0, byteAt(position(Position.bank(position), at))),
                        Position.address(position),
                        target -> seenFrom(position, target).stream()
                                .mapToObj(this::name)
                                .findFirst()
                                .orElse(Disassembler.hexWord(target)));
    }

    /** Code is taken to work wherever it lies, so an address that may have moved is as good as any. */
    private static Image settled(Image image) {
        return new Image(
                image.segments(),
                image.symbols(),
                image.lines(),
                image.unresolved().reject(use -> use.lack() instanceof UnresolvedUse.Adrift));
    }
}
