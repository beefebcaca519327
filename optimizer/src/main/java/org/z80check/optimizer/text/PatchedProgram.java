package org.z80check.optimizer.text;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.primitive.ByteLists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ByteList;
import org.eclipse.collections.api.list.primitive.MutableByteList;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.program.ForwardingProgram;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.Symbols;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Operands;
import org.z80check.optimizer.code.Territory;

/** A program with a variant's bytes over the routine's, for one that has no lines to rewrite. Nothing else moves. */
public record PatchedProgram(Program inner, Territory territory, Operands operands, Code code)
        implements ForwardingProgram {
    @Override
    public Image link(Placement placement) {
        Image image = inner.link(placement);
        int entry = territory.entryWith(
                territory.program().floatingSections().isEmpty()
                        ? IntLists.immutable.empty()
                        : placement.sectionAddresses());
        Span span = new Span(entry, territory.span().size());
        IntPredicate isOwnBank = bank -> bank == territory.bank() || bank == 0 || territory.bank() == 0;
        Predicate<Segment> isHome = segment -> isOwnBank.test(segment.bank())
                && segment.content() != Segment.Content.RESERVED
                && segment.span().start() < span.end()
                && entry < segment.span().end();
        ImmutableList<Segment> homes = image.segments().select(isHome::test);
        IntUnaryOperator old =
                at -> homes.detectOptional(segment -> segment.span().contains(at))
                        .map(segment -> segment.bytes().get(at - segment.address()) & 0xFF)
                        .orElse(0);
        MutableByteList patch = encode(entry, old);
        Span changed = new Span(
                entry + 1,
                span.size() - code.slice(code.frozenTail(), code.size()).bytes() - 1);
        return new Image(
                image.segments().collect(segment -> isHome.test(segment) ? overlay(segment, entry, patch) : segment),
                new Symbols(
                        image.symbols()
                                .byKey()
                                .reject((key, symbol) -> symbol.label()
                                        && isOwnBank.test(symbol.bank())
                                        && changed.contains((int) symbol.value())),
                        image.symbols().ignoreCase()),
                image.lines().reject(line -> isOwnBank.test(line.bank()) && span.contains(line.address())),
                image.unresolved()
                        .reject(use -> isOwnBank.test(use.bank())
                                && span.contains(use.bytes().start())));
    }

    /** The bytes that are left over are {@code nop}s, before the frozen tail. Other code may lead there, so that keeps its addresses. */
    private MutableByteList encode(int entry, IntUnaryOperator old) {
        int padding = territory.span().size() - code.bytes();
        int tail = code.frozenTail();
        IntUnaryOperator address = index -> entry + code.slice(0, index).bytes() + (index >= tail ? padding : 0);
        int[] names = operands.values(entry, old);
        MutableByteList bytes = ByteLists.mutable.of(new byte[territory.span().size()]);
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i) instanceof Instruction instruction) {
                Opcode opcode = instruction.opcode();
                Label target = instruction.target();
                int start = address.applyAsInt(i);
                int value = target == null
                        ? instruction.first().value(names)
                        : (target.isOutside()
                                        ? territory
                                                .relocated(target.origin(), entry, old)
                                                .targets()
                                                .getFirst()
                                        : address.applyAsInt(code.indexOf(target)))
                                - (opcode.isRelative() ? start + opcode.size() : 0);
                int second = opcode.values().size() > 1 ? instruction.second().value(names) : value >> Byte.SIZE;
                opcode.form()
                        .pattern()
                        .forEachWithIndex((fixed, offset) -> bytes.set(start - entry + offset, (byte) fixed));
                opcode.form()
                        .forEachOperandByte((register, offset) -> bytes.set(
                                start - entry + offset, (byte) (register == Register.OPERAND0 ? value : second)));
            }
        }
        return bytes;
    }

    private static Segment overlay(Segment segment, int start, ByteList patch) {
        byte[] bytes = segment.bytes().toArray();
        patch.forEachWithIndex((value, i) -> {
            if (segment.span().contains(start + i)) {
                bytes[start + i - segment.address()] = value;
            }
        });
        return new Segment(
                segment.address(),
                segment.bank(),
                ByteLists.immutable.of(bytes),
                segment.content(),
                segment.rom(),
                segment.section());
    }
}
