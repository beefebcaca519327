package org.z80check.optimizer.lift;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.eclipse.collections.api.block.predicate.primitive.IntIntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.SourceFile;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.Symbol;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.optimizer.code.Obstacle;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.OperandText;
import org.z80check.optimizer.code.Territory;
import org.z80check.optimizer.text.Passage;

/** Finds where other code may enter a routine, and refuses one whose bytes are read or patched. */
final class OtherEntries {
    /** Just past the reach of a relative jump. */
    private static final int NEAR = 0x90;

    private static final Pattern JUMP_OR_DEFINITION =
            Pattern.compile("(?i)\\s*(?:\\S+\\s+)?(?:jp|jr|djnz|call)\\s.*|\\s*\\S+\\s*");

    private static final int INDEXING_INSTRUCTIONS = 4;
    private static final Pattern INDEXES =
            Pattern.compile("add (hl|ix|iy),.*|add a,[lec]|inc (hl|de|l)|ld \\((hl|de|bc|i[xy]).*");

    private final Territory territory;
    private final Optional<Passage> passage;
    private final BitSet entries = new BitSet();
    private final MutableList<String> assumedOwn = Lists.mutable.empty();

    OtherEntries(Territory territory, Optional<Passage> passage, IntIntPredicate mayBeCode) {
        this.territory = territory;
        this.passage = passage;
        findJumps(mayBeCode);
        ImmutableList<Symbol> labels = territory.labels();
        boolean hasLocals = labels.anySatisfy(OtherEntries::isLocal);
        for (Symbol label : labels) {
            int number = territory.numberAt((int) label.value());
            boolean isMentioned = isMentioned(label);
            if (number < 0) {
                throw new Obstacle("the label " + label.name() + " lies inside one of its instructions");
            }
            // A global label that the routine has no use for, or that stands among local ones, is there for others.
            boolean isForOthers = !isLocal(label)
                    && (hasLocals
                            || !territory.program().isSource()
                            || territory
                                    .where(i -> territory.jumpTarget(i) == number)
                                    .isEmpty());
            if (number > 0 && (isMentioned || isForOthers)) {
                entries.set(number);
            } else if (number > 0 && !isLocal(label)) {
                assumedOwn.add(label.name());
            }
        }
        IntStream.range(0, territory.size()).forEach(this::checkOwnOperands);
    }

    BitSet numbers() {
        return entries;
    }

    /** The global labels in it that are taken to be its own, since no file at hand names them. */
    ImmutableList<String> assumedOwn() {
        return assumedOwn.toImmutable();
    }

    private static boolean isLocal(Symbol label) {
        return label.name().matches("[\\w.@]*[.@].*|.*\\$|__?(local|anon).*");
    }

    private void findJumps(IntIntPredicate mayBeCode) {
        Image image = territory.usual().linked().image();
        Span span = territory.span();
        MutableIntSet starts =
                image.lines().collectInt(line -> Position.of(line.bank(), line.address()), IntSets.mutable.empty());
        for (Segment segment : image.segments().select(each -> each.content() != Segment.Content.RESERVED)) {
            boolean mayShow = segment.bank() == 0
                    || segment.bank() == territory.bank()
                    || territory.usual().trial().memory().banking().windowAt(segment.address())
                            != territory.usual().trial().memory().banking().windowAt(span.start());
            IntUnaryOperator bytes =
                    at -> segment.span().contains(at) ? segment.bytes().get(at - segment.address()) & 0xFF : 0;
            // An image does not say where its instructions start, but decoding from some way off soon falls into step.
            int inStep = 0;
            for (int at = segment.address(); mayShow && at < segment.span().end(); at++) {
                boolean isNear = at >= span.start() - NEAR && at < span.end() + NEAR;
                boolean mayName = span.contains(bytes.applyAsInt(at + 1) | bytes.applyAsInt(at + 2) << Byte.SIZE)
                        || span.contains(bytes.applyAsInt(at + 2) | bytes.applyAsInt(at + 3) << Byte.SIZE);
                boolean isStart = territory.program().isSource()
                        ? starts.contains(Position.of(segment.bank(), at))
                        : mayName || at >= inStep;
                if (isStart && (isNear || mayName)) {
                    Decoded code = Decoded.at(territory.program().cpu(), bytes, at);
                    inStep = isNear && at >= inStep ? code.nextAddress() : inStep;
                    if (territory.program().isSource() || mayBeCode.accept(segment.bank(), at)) {
                        checkIndexing(code, bytes);
                        check(code, span.contains(at) && (segment.bank() == territory.bank() || segment.bank() == 0));
                    }
                }
            }
        }
    }

    private void check(Decoded code, boolean isOwn) {
        Opcode opcode = Opcode.of(code.form());
        int target = opcode.hasTarget() ? territory.numberAt(code.targets().getFirst()) : -1;
        if (target > 0 && (!isOwn || code.isCall())) {
            entries.set(target);
        }
        boolean isRom = territory.usual().trial().memory().has(territory.entry(), MemoryMap.ROM);
        if (code.has(Operand.Kind.ADDRESS)
                && opcode.traffic().stores()
                && territory.span().contains(code.operand())
                && !isRom) {
            throw new Obstacle("its code is patched by "
                    + territory.usual().listing().line(code.position()).cite());
        }
    }

    /** A routine's address in a register is mostly a callback, but not if the next few instructions add to it or write through it. */
    private void checkIndexing(Decoded load, IntUnaryOperator bytes) {
        ListingLine line = territory.usual().listing().line(load.position());
        if (load.form().is("ld")
                && load.has(Operand.Kind.WORD)
                && load.operand() == territory.entry()
                && (line.location().isEmpty()
                        || territory.labels().anySatisfy(label -> line.text().contains(label.name())))) {
            boolean isUsed = Stream.iterate(
                            load, code -> Decoded.at(territory.program().cpu(), bytes, code.nextAddress()))
                    .skip(1)
                    .limit(INDEXING_INSTRUCTIONS)
                    .takeWhile(code -> Opcode.of(code.form()).control() == Opcode.Control.ONWARD)
                    .anyMatch(code -> INDEXES.matcher(code.form().toString()).matches());
            if (isUsed) {
                throw new Obstacle(line.cite() + " works out an address in its code");
            }
        }
    }

    private void checkOwnOperands(int number) {
        Decoded code = territory.get(number);
        boolean pointsIn = territory.opcode(number).hasTarget()
                ? territory.span().contains(code.targets().getFirst())
                        && territory.numberAt(code.targets().getFirst()) < 0
                : territory.opcode(number).values().anySatisfy(kind -> kind.bytes() == 2)
                        && territory.span().contains(code.operand())
                        && territory
                                .operandTexts(number)
                                .anySatisfy(text -> OperandText.hasName(text)
                                        || OperandText.dependsOnPlace(text)
                                        || !territory.program().isSource());
        if (pointsIn) {
            throw new Obstacle(territory.line(number).cite() + " takes an address in its own code");
        }
    }

    /** Jumps are found by their bytes, so a local name matters only on other lines, such as a table's. */
    private boolean isMentioned(Symbol label) {
        String tail = label.name().replaceFirst(".*(?=[.@])", "");
        Pattern word = Pattern.compile(
                "(?<![\\w.@])(" + Pattern.quote(label.name()) + "|" + Pattern.quote(tail) + ")(?![\\w.@])",
                Pattern.CASE_INSENSITIVE);
        boolean isMentioned = false;
        for (SourceFile file : territory.program().sources()) {
            for (int i = 0; i < file.lines().size(); i++) {
                int index = i;
                String line = StringUtils.substringBefore(file.lines().get(i), ';');
                for (Matcher found = word.matcher(Strings.CI.contains(line, tail) ? line : ""); found.find(); ) {
                    String after = line.substring(found.end()).stripLeading();
                    boolean isMeant = found.group(1).equals(label.name())
                            || (territory.usual().linked().image().symbols().ignoreCase() && !isLocal(label))
                            || (isLocal(label)
                                    && passage.filter(own -> own.isNear(file.name(), index))
                                            .isPresent()
                                    && !JUMP_OR_DEFINITION.matcher(line).matches());
                    boolean defines = line.substring(0, found.start()).isBlank()
                            && (found.start() == 0 || after.isEmpty() || after.startsWith(":"));
                    if (isMeant
                            && !defines
                            && (after.matches("\\+.*|-\\s*[\\d$].*")
                                    || line.substring(0, found.start()).matches("(?i).*\\bld\\s*[(\\[]\\s*"))) {
                        throw new Obstacle(file.name() + ":" + (i + 1) + " takes an address in its code");
                    }
                    isMentioned |= isMeant && (defines ? after.startsWith("::") : !isOwnLine(file, i));
                }
            }
        }
        return isMentioned;
    }

    private boolean isOwnLine(SourceFile file, int index) {
        return !territory
                .where(i -> territory
                        .line(i)
                        .location()
                        .filter(at -> at.file().equals(file.name()) && at.line() == index + 1)
                        .isPresent())
                .isEmpty();
    }
}
