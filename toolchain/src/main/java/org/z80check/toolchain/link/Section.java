package org.z80check.toolchain.link;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.eclipse.collections.api.block.predicate.primitive.IntIntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ByteLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableByteList;
import org.eclipse.collections.api.list.primitive.MutableByteList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.FloatingSection;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.SourceLine;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.UnresolvedUse;
import org.z80check.toolchain.dialect.Prefix;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** Bytes that stay together. The assembler fills a section; once it is in a program, nothing changes it. */
public final class Section {
    /** Bytes of one kind, from {@code start} to the next run. */
    private record Run(int start, Segment.Content content) {}

    private record InstructionStart(int offset, Location location, String text) {}

    private final int index;
    private final String name;

    private final Location location;
    private final MutableByteList bytes = ByteLists.mutable.empty();
    private final MutableList<Run> runs = Lists.mutable.empty();
    private final MutableList<InstructionStart> lines = Lists.mutable.empty();
    private final MutableList<Fixup> fixups = Lists.mutable.empty();
    private final MutableIntSet named = IntSets.mutable.empty();
    private final BitSet reached = new BitSet();
    private final Seams seams = new Seams();
    private Home home;
    private int position;

    /** The offset of the last label, if no instruction has come since. */
    private int dataLabel = -1;

    private int alignedAt;
    private boolean roams;
    private boolean overwrites;
    private int alignment = 1;
    private int alignmentOffset;

    public Section(int index, String name, Home home, Location location) {
        this.index = index;
        this.name = name;
        this.home = home;
        this.location = location;
    }

    public String name() {
        return name;
    }

    public Home home() {
        return home;
    }

    /** Lets it go to another bank if its own is full. */
    public void letRoam() {
        roams = true;
    }

    /** Gives it the bank and address that a linker script does, and tells whether its source allows them. */
    public boolean pin(OptionalInt bank, OptionalInt address) {
        boolean allowed = (bank.isEmpty() || statedBank().orElse(bank.getAsInt()) == bank.getAsInt())
                && (address.isEmpty()
                        || (home.address().orElse(address.getAsInt()) == address.getAsInt()
                                && address.getAsInt() % alignment == alignmentOffset));
        bank.ifPresent(number -> {
            home = home.inBank(number);
            roams = false;
        });
        address.ifPresent(start -> home = home.at(start));
        return allowed;
    }

    /** Notes that the linker keeps no other section out of its way. */
    public void letOverwrite() {
        overwrites = true;
    }

    boolean overwrites() {
        return overwrites;
    }

    boolean roams() {
        return roams;
    }

    /** Its bank, if the source leaves no choice. */
    OptionalInt statedBank() {
        return roams ? OptionalInt.empty() : home.bank();
    }

    public int size() {
        return bytes.size();
    }

    /** Whether it has more than stand-ins for lines that were set aside. */
    public boolean hasOwnBytes() {
        return size() > seams.count();
    }

    /** Whether it has bytes that are not just room in RAM. */
    public boolean isStored() {
        return size() > 0 && home.memory() != Home.Memory.RAM;
    }

    public AsmExpr.SectionOffset here() {
        return new AsmExpr.SectionOffset(index, position);
    }

    /** Moves within reserved room, so that the members of a union share it. */
    public void moveTo(int offset) {
        position = offset;
    }

    public void add(int value, Segment.Content content) {
        if (position++ < bytes.size()) {
            return;
        }
        if (runs.isEmpty() || runs.getLast().content() != content) {
            runs.add(new Run(bytes.size(), content));
        }
        bytes.add((byte) value);
    }

    /** Moves on over bytes that are stored elsewhere. RAM keeps room for them. */
    public void skip(int count) {
        if (home.memory() != Home.Memory.RAM) {
            position += count;
            return;
        }
        for (int i = 0; i < count; i++) {
            add(0, Segment.Content.RESERVED);
        }
    }

    /** Notes that an instruction starts here. */
    public void mark(Snippet instruction) {
        dataLabel = -1;
        markLine(instruction);
    }

    /** Notes that a line starts here which may be an instruction. */
    public void markLine(Snippet instruction) {
        lines.add(new InstructionStart(position, instruction.location(), instruction.text()));
    }

    /** Notes that a label stands here. */
    public void markLabel() {
        dataLabel = position;
    }

    /** Notes that the next byte stands in for a line of unknown size. */
    public void markSeam(InputException cause) {
        seams.add(position, cause);
        if (dataLabel >= 0) {
            seams.breakData(dataLabel, position);
        }
    }

    /** The line that was set aside, if it would have decided the section's address or size. */
    public Optional<InputException> doubt() {
        return home.doubt().or(seams::first);
    }

    Seams seams() {
        return seams;
    }

    /** The line that was set aside, if it would have decided something that the source fixes of an offset's address. */
    Optional<InputException> driftAt(int offset) {
        return home.doubt()
                .or(() -> home.address().isPresent()
                        ? seams.between(0, Math.max(0, offset))
                        : seams.between(alignedAt, offset).filter(unused -> alignment > 1));
    }

    /** As {@link #driftAt}, for an address that may be in it. */
    Optional<InputException> driftOver(long address) {
        long offset = address - home.address().orElseThrow();
        return offset >= 0 && offset < size() ? driftAt((int) offset) : Optional.empty();
    }

    /** Fills a field now if the outcome is known, and otherwise when the program is linked. */
    public void fill(int offset, AsmField field, AsmValue value, AsmOutcome outcome) {
        Fixup fixup = new Fixup(offset, field, value);
        if (!tryFill(fixup, outcome)) {
            fixups.add(fixup);
        }
    }

    private boolean tryFill(Fixup fixup, AsmOutcome outcome) {
        if (outcome instanceof AsmOutcome.Known known
                && fixup.write(known, bytes).isEmpty()) {
            fixup.field().namedAddress(known.whole()).ifPresent(address -> {
                named.add(address);
                reached.set(address, address + fixup.reach());
            });
            return true;
        }
        return false;
    }

    /** The bytes to add here to reach an address that leaves {@code offset} when divided by {@code multiple}. */
    public int paddingFor(int multiple, int offset) {
        return Math.floorMod(offset - home.address().orElse(alignmentOffset) - position, multiple);
    }

    /** The largest number by which the remainder of the section's address is known. */
    public int knownAlignment() {
        return home.address().isPresent() ? Home.ANYWHERE.size() : alignment;
    }

    /** Demands such an address for the current position, and tells whether that can be met. */
    public boolean align(int multiple, int offset) {
        if (home.address().isPresent() || alignment % multiple == 0) {
            return paddingFor(multiple, offset) == 0;
        }
        int start = Math.floorMod(offset - position, multiple);
        if (multiple % alignment != 0 || start % alignment != alignmentOffset) {
            return false;
        }
        alignedAt = position;
        alignment = multiple;
        alignmentOffset = start;
        return true;
    }

    public Location location() {
        return location;
    }

    /** Fills the fields that no placement can change, and returns the addresses that filled fields name. */
    MutableIntSet settle(AsmEvaluator evaluator, Consumer<InputException> setAside) {
        fixups.removeIf(fixup -> {
            AsmOutcome outcome = evaluator.evaluate(fixup.value());
            if (tryFill(fixup, outcome)) {
                return true;
            }
            boolean decided = outcome instanceof AsmOutcome.Known || outcome instanceof AsmOutcome.Failed;
            if (decided && fixup.write(outcome, bytes).orElseThrow() instanceof UnresolvedUse.SetAside lack) {
                setAside.accept(lack.cause());
            }
            return false;
        });
        return named;
    }

    /** The addresses that its jumps and plain accesses reach. */
    BitSet reached() {
        return reached;
    }

    /** Its data at stand-in addresses, which a pointer from a number would misread. What is {@code reached} by label is spared. */
    MutableList<UnresolvedUse> adrift(int bank, BitSet reached) {
        int start = home.address().orElseThrow();
        BitSet data = new BitSet();
        IntStream.range(0, runs.size())
                .filter(i -> runs.get(i).content() == Segment.Content.DATA)
                .forEach(i -> data.set(span(i).start(), span(i).end()));
        data.clear(0, home.doubt().isPresent() ? 0 : seams.endOfRun(0, size()) + 1);
        data.andNot(reached.get(start, start + size()));
        InputException cause = doubt().orElseThrow();
        MutableList<UnresolvedUse> uses = Lists.mutable.empty();
        for (int from = data.nextSetBit(0); from >= 0; from = data.nextSetBit(data.nextClearBit(from))) {
            Span span = new Span(start + from, data.nextClearBit(from) - from);
            uses.add(new UnresolvedUse(span, bank, new UnresolvedUse.Adrift(cause), cause.location()));
        }
        return uses;
    }

    /** In a floating section, the data from each line that was set aside up to a label that something names. Only a pointer that has stepped over the line could get there. */
    MutableList<UnresolvedUse> stranded(int address, int bank, IntPredicate isNamed) {
        MutableList<UnresolvedUse> uses = Lists.mutable.empty();
        seams.forEach((seam, cause) -> {
            int limit = seams.endOfRun(seam + 1, size());
            int end = seam + 1;
            while (end < limit
                    && !isNamed.test(end)
                    && runs.get(indexOf(runs, Run::start, end + 1) - 1).content() == Segment.Content.DATA) {
                end++;
            }
            if (end > seam + 1) {
                uses.add(new UnresolvedUse(
                        new Span(address + seam + 1, end - seam - 1),
                        bank,
                        new UnresolvedUse.Adrift(cause),
                        cause.location()));
            }
        });
        return uses;
    }

    /** The places that the fields which wait for the linker name. */
    MutableList<AsmOutcome.Relative> mentions(AsmEvaluator evaluator) {
        return fixups.flatCollect(fixup -> fixup.value()
                        .readings()
                        .get(0)
                        .expr()
                        .parts()
                        .select(part -> part instanceof AsmExpr.Name || part instanceof AsmExpr.SectionOffset)
                        .collect(part -> AsmValue.of(part, fixup.value().source()))
                        .toList()
                        .with(fixup.value()))
                .collect(evaluator::unplaced)
                .selectInstancesOf(AsmOutcome.Relative.class);
    }

    /** Whether a field has the number of a bank that the source leaves open. */
    boolean waitsForBank() {
        return fixups.anySatisfy(fixup -> fixup.value()
                .readings()
                .get(0)
                .expr()
                .parts()
                .anySatisfy(part -> part instanceof AsmExpr.Unary unary && unary.operator() == Prefix.BANK));
    }

    MutableList<String> highPageNames() {
        return fixups.select(fixup -> fixup.field() instanceof AsmField.HighPage)
                .flatCollect(fixup -> fixup.value().readings().get(0).expr().parts())
                .selectInstancesOf(AsmExpr.Name.class)
                .collect(used -> used.keys().getLast());
    }

    FloatingSection floating(int bank) {
        ImmutableList<Span> data = Lists.immutable.fromStream(IntStream.range(0, runs.size())
                .filter(i -> runs.get(i).content() != Segment.Content.CODE)
                .mapToObj(this::span));
        return new FloatingSection(name, size(), bank, home.region(), alignment, alignmentOffset, data);
    }

    /** Its bytes at an address. {@code floating} is its index among the floating sections, or FIXED. */
    List<Segment> link(int address, int bank, int floating, AsmEvaluator evaluator, List<UnresolvedUse> unresolved) {
        MutableByteList linked = fixups.isEmpty() ? bytes : ByteLists.mutable.withAll(bytes);
        for (Fixup fixup : fixups) {
            fixup.write(evaluator.evaluate(fixup.value()), linked)
                    .ifPresent(lack -> unresolved.add(new UnresolvedUse(
                            new Span(address + fixup.offset(), fixup.field().size()),
                            bank,
                            lack,
                            fixup.value().source().location())));
        }
        byte[] all = linked.toArray();
        boolean rom = home.memory() == Home.Memory.ROM;
        return runs.collectWithIndex((run, i) -> {
            ImmutableByteList content = ByteLists.immutable.of(Arrays.copyOfRange(all, run.start(), span(i).end()));
            return new Segment(address + run.start(), bank, content, run.content(), rom, floating);
        });
    }

    /** The lines that start within some offsets, if the section starts at an address. */
    List<SourceLine> lines(int from, int to, int address, int bank) {
        return within(lines, InstructionStart::offset, from, to)
                .collect(line -> new SourceLine(address + line.offset(), bank, line.location(), line.text()));
    }

    /** Whether an image has each byte at its offset, but for fields that cannot be worked out and for reserved room. */
    boolean agrees(int from, int to, AsmEvaluator evaluator, IntIntPredicate image) {
        BitSet open = new BitSet();
        MutableByteList linked = ByteLists.mutable.withAll(bytes);
        for (Fixup fixup : within(fixups, Fixup::offset, from, to)) {
            if (!(evaluator.evaluate(fixup.value()) instanceof AsmOutcome.Known known)
                    || fixup.write(known, linked).isPresent()) {
                open.set(fixup.offset(), fixup.offset() + fixup.field().size());
            }
        }
        int first = Math.max(0, indexOf(runs, Run::start, from + 1) - 1);
        return IntStream.range(first, indexOf(runs, Run::start, to))
                .filter(run -> runs.get(run).content() != Segment.Content.RESERVED)
                .flatMap(run -> IntStream.range(
                        Math.max(from, span(run).start()),
                        Math.min(to, span(run).end())))
                .allMatch(offset -> open.get(offset) || image.accept(offset, linked.get(offset) & 0xFF));
    }

    private static <T> MutableList<T> within(MutableList<T> sorted, ToIntFunction<T> offset, int from, int to) {
        return sorted.subList(indexOf(sorted, offset, from), indexOf(sorted, offset, Math.max(from, to)));
    }

    /** The index of the first item at or after an offset. */
    private static <T> int indexOf(List<T> sorted, ToIntFunction<T> offset, int wanted) {
        return -1 - Collections.binarySearch(sorted, null, (item, unused) -> offset.applyAsInt(item) < wanted ? -1 : 1);
    }

    private Span span(int run) {
        int start = runs.get(run).start();
        return new Span(start, (run + 1 < runs.size() ? runs.get(run + 1).start() : size()) - start);
    }
}
