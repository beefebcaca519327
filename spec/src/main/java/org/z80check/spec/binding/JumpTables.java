package org.z80check.spec.binding;

import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.multimap.list.ImmutableListMultimap;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;

/** Finds code that a routine indexes like data, where a page boundary matters just as much. */
final class JumpTables {
    private static final int LONGEST = 48;

    private JumpTables() {}

    /** In each floating section with a computed jump, the code after each address that it loads into a register. */
    static ImmutableList<ImmutableList<Span>> bySection(Program program, Image draft) {
        ImmutableListMultimap<Integer, Segment> code = draft.segments()
                .select(segment -> segment.content() == Segment.Content.CODE)
                .groupBy(Segment::section);
        return Placement.anywhere(program)
                .sectionAddresses()
                .collectWithIndex((start, i) -> in(program, code.get(i), start));
    }

    private static ImmutableList<Span> in(Program program, ImmutableList<Segment> code, int start) {
        MutableIntList loaded = IntLists.mutable.empty();
        boolean computed = false;
        for (Segment segment : code) {
            IntUnaryOperator bytes =
                    at -> segment.span().contains(at) ? segment.bytes().get(at - segment.address()) & 0xFF : 0;
            for (int at = segment.address(); at < segment.span().end(); ) {
                Form form = program.cpu().decode(bytes, at);
                computed |= form.mnemonic().equals("jp") && form.length() < 3;
                at += form.length();
                if (form.mnemonic().equals("ld")
                        && form.operands().anySatisfy(operand -> operand.kind() == Operand.Kind.WORD)) {
                    loaded.add(bytes.applyAsInt(at - 2) | bytes.applyAsInt(at - 1) << 8);
                }
            }
        }

        return !computed
                ? Lists.immutable.empty()
                : code.flatCollect(segment -> loaded.distinct()
                        .select(segment.span()::contains)
                        .collect(target -> new Span(
                                target - start, Math.min(LONGEST, segment.span().end() - target))));
    }
}
