package org.z80check.optimizer.code;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.analysis.build.Decoded;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.FloatingSection;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.Symbol;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.ListingLine;

/** The instructions that may be rewritten: those from the entry on that it leads to, for as long as they lie together. They are numbered from 0. */
public final class Territory {
    private static final int MOST_INSTRUCTIONS = 600;
    /** In bytes, of other instructions among its own. */
    private static final int WIDEST_GAP = 32;

    private final Harness usual;
    private final int entry;
    private final ImmutableList<FloatingSection> floating;
    private final ImmutableList<Decoded> code;
    private final ImmutableList<Opcode> opcodes;
    private final ImmutableList<Symbol> labels;
    private final MutableIntIntMap numbers = IntIntMaps.mutable.empty();

    public Territory(Harness usual, int entry) {
        this.usual = usual;
        this.entry = entry;
        floating = program().floatingSections();
        NavigableMap<Integer, Decoded> reached = new TreeMap<>();
        for (Deque<Integer> pending = new ArrayDeque<>(List.of(entry()));
                !pending.isEmpty() && reached.size() <= 4 * MOST_INSTRUCTIONS; ) {
            int address = pending.remove();
            if (address >= entry() && !reached.containsKey(address)) {
                decode(address).ifPresent(found -> {
                    reached.put(address, found);
                    onward(found).each(pending::add);
                });
            }
        }
        MutableList<Decoded> together = Lists.mutable.empty();
        int own = 0;
        for (Optional<Decoded> next = decode(entry()); next.isPresent(); ) {
            int address = next.get().position();
            Integer later = reached.ceilingKey(address);
            if (later == null || (later > address && (!program().isSource() || later - address > WIDEST_GAP))) {
                break;
            }
            together.add(next.get());
            own = later == address ? together.size() : own;
            next = decode(address + next.get().form().length());
        }
        code = together.take(own).toImmutable();
        if (code.isEmpty() || code.size() > MOST_INSTRUCTIONS) {
            throw new Obstacle(
                    code.isEmpty()
                            ? whyNoInstruction()
                            : "it has more than " + MOST_INSTRUCTIONS + " instructions, which is the limit");
        }
        opcodes = code.collect(each -> Opcode.of(each.form()));
        labels = findLabels();
        code.forEachWithIndex((each, i) -> numbers.put(each.position(), i));
    }

    public Harness usual() {
        return usual;
    }

    public Program program() {
        return usual.linked().program();
    }

    public int entry() {
        return entry;
    }

    public int bank() {
        return usual.trial().memory().initialBank(entry());
    }

    public int programBytes() {
        return (int) usual.linked()
                .image()
                .segments()
                .select(each -> each.content() != Segment.Content.RESERVED)
                .sumOfInt(each -> each.bytes().size());
    }

    public Span span() {
        return new Span(
                entry(), code.getLast().position() + code.getLast().form().length() - entry());
    }

    public int size() {
        return code.size();
    }

    public Decoded get(int number) {
        return code.get(number);
    }

    public Opcode opcode(int number) {
        return opcodes.get(number);
    }

    public ListingLine line(int number) {
        return usual.listing().line(get(number).position());
    }

    public ImmutableList<String> operandTexts(int number) {
        return OperandText.of(get(number).form(), line(number).text());
    }

    /** The number of the instruction that starts at an address, or else -1. */
    public int numberAt(int address) {
        return numbers.getIfAbsent(address, -1);
    }

    /** The number of the instruction that one jumps to, or else -1. */
    public int jumpTarget(int number) {
        return opcode(number).control() == Opcode.Control.JUMP
                ? numberAt(get(number).targets().getFirst())
                : -1;
    }

    /** Whether one calls, or jumps to other code. */
    public boolean leadsOutside(int number) {
        return opcode(number).hasTarget() && jumpTarget(number) < 0;
    }

    public IntList successors(int number) {
        return onward(get(number))
                .collectInt(this::numberAt, IntLists.mutable.empty())
                .select(next -> next >= 0);
    }

    public BitSet where(IntPredicate wanted) {
        BitSet found = new BitSet();
        IntStream.range(0, size()).filter(wanted).forEach(found::set);
        return found;
    }

    /** Some instructions, and all that they lead to. */
    public BitSet reachedFrom(BitSet starts) {
        BitSet reached = (BitSet) starts.clone();
        for (MutableIntList pending = IntLists.mutable.withAll(starts.stream()); pending.notEmpty(); ) {
            IntList fresh =
                    successors(pending.removeAtIndex(pending.size() - 1)).reject(reached::get);
            fresh.each(reached::set);
            pending.addAll(fresh);
        }
        return reached;
    }

    /** The labels that lie in it. */
    public ImmutableList<Symbol> labels() {
        return labels;
    }

    private ImmutableList<Symbol> findLabels() {
        return usual.linked()
                .image()
                .symbols()
                .byKey()
                .select(symbol -> symbol.label()
                        && symbol.value() == (char) symbol.value()
                        && span().contains((int) symbol.value())
                        && (symbol.bank() == bank() || symbol.bank() == 0 || bank() == 0))
                .toImmutableSortedList(Comparator.comparing(Symbol::value)
                        .thenComparing(symbol -> symbol.name().length())
                        .thenComparing(Symbol::name));
    }

    /** The shortest at an instruction. */
    public Optional<String> labelAt(int number) {
        return labels().detectOptional(label -> label.value() == get(number).position())
                .map(Symbol::name);
    }

    /** Where its entry is, if the program's floating sections are at other addresses. */
    public int entryWith(IntList sections) {
        return entryWith(usual, sections);
    }

    public static int entryWith(Harness harness, IntList sections) {
        int entry = harness.entry();
        ImmutableList<FloatingSection> floating = harness.linked().program().floatingSections();
        return IntStream.range(0, floating.size())
                .filter(i -> holds(harness, floating.get(i), i, entry))
                .map(i -> sections.get(i) + entry - harness.linked().sections().get(i))
                .findFirst()
                .orElse(entry);
    }

    /** An instruction as it is in another layout, which has the entry at another address. */
    public Decoded relocated(int number, int entry, IntUnaryOperator bytes) {
        return Decoded.at(program().cpu(), bytes, get(number).position() - entry() + entry);
    }

    /** The user's linker may part sections that lie together here. */
    private int sectionAt(int address) {
        return IntStream.range(0, floating.size())
                .filter(i -> holds(usual, floating.get(i), i, address))
                .findFirst()
                .orElse(Segment.FIXED);
    }

    private static boolean holds(Harness harness, FloatingSection section, int index, int address) {
        return new Span(harness.linked().sections().get(index), section.size()).contains(address)
                && (section.bank() == 0
                        || section.bank() == harness.trial().memory().initialBank(address));
    }

    private String whyNoInstruction() {
        MemoryMap memory = usual.trial().memory();
        boolean isUnresolved = IntStream.range(entry, Math.min(entry + 3, 0x10000))
                .anyMatch(at -> memory.has(at, MemoryMap.UNRESOLVED));
        return isUnresolved
                ? "its first instruction needs a line that was set aside"
                : usual.trial().stubAt(entry, bank()) != null
                        ? "it is a stub"
                        : "its first instruction is patched, or is written as data";
    }

    private static IntList onward(Decoded code) {
        Opcode opcode = Opcode.of(code.form());
        MutableIntList next = IntLists.mutable.empty();
        if (opcode.control() == Opcode.Control.JUMP) {
            next.add(code.targets().getFirst());
        }
        return opcode.fallsThrough() ? next.with(code.nextAddress()) : next;
    }

    private Optional<Decoded> decode(int address) {
        MemoryMap memory = usual.trial().memory();
        IntPredicate isSteady = at -> at <= 0xFFFF
                && memory.initialBank(at) == bank()
                && memory.has(at, MemoryMap.GIVEN)
                && !memory.has(at, MemoryMap.UNRESOLVED | MemoryMap.INPUT);
        if (!isSteady.test(address)
                || sectionAt(address) != sectionAt(entry)
                || usual.trial().stubAt(address, bank()) != null
                || (program().isSource()
                        && usual.listing().line(address).location().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(Decoded.at(program().cpu(), memory::value, address))
                .filter(found -> found.form().canonical()
                        && IntStream.range(address, address + found.form().length())
                                .allMatch(isSteady));
    }
}
