package org.z80check.toolchain.instruction;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.dialect.Infix;
import org.z80check.toolchain.dialect.Prefix;
import org.z80check.toolchain.link.AsmField;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Names;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Use;
import org.z80check.toolchain.syntax.ValueReader;

/** Lays an instruction's values into its form's pattern. */
record Encoder(Grammar grammar, Names names, ValueReader values) {
    private static final Set<String> JUMPS = Set.of("jp", "jr", "djnz", "call");

    /** The forms differ only in a number that is part of the opcode. */
    ImmutableList<Piece> encode(Written written, List<Form> forms) {
        Form form = forms.get(0);
        Deque<Piece.Filled> operands = new ArrayDeque<>();
        Optional<Piece> opcode = Optional.empty();
        int last = form.pattern().size() - 1;
        for (int i = 0; i < form.operands().size(); i++) {
            Operand.Kind kind = form.operands().get(i).kind();
            Snippet text = written.argument(i).value();
            if (kind == Operand.Kind.NUMBER) {
                MutableIntIntMap opcodes = IntIntMaps.mutable.empty();
                for (Form other : forms) {
                    int number = Integer.parseInt(other.operands().get(i).text());
                    opcodes.put(number, other.pattern().get(last));
                }
                AsmValue number = form.mnemonic().equals("rst") ? destination(values.read(text)) : values.read(text);
                opcode = Optional.of(new Piece.Filled(new AsmField.Opcode(opcodes.toImmutable()), number));
            } else if (kind != Operand.Kind.NAME) {
                operands.add(new Piece.Filled(field(kind), value(kind, text, form)));
            }
        }
        MutableList<Piece> pieces = Lists.mutable.empty();
        int offset = 0;
        while (offset <= last) {
            int fixed = form.pattern().get(offset);
            Piece piece = fixed == Form.OPERAND ? operands.remove() : new Piece.Fixed(fixed);
            pieces.add(offset == last ? opcode.orElse(piece) : piece);
            offset += piece instanceof Piece.Filled filled ? filled.field().size() : 1;
        }
        return pieces.toImmutable();
    }

    /** The CPU skips the byte after {@code stop}, so most assemblers supply one. */
    ImmutableList<Piece> stop(Written written, Form form) {
        Piece opcode = new Piece.Fixed(form.pattern().get(0));
        Snippet source = written.source();
        if (written.arguments().notEmpty()) {
            AsmValue operand = values.read(written.argument(0).value());
            return Lists.immutable.of(opcode, new Piece.Filled(field(Operand.Kind.BYTE), operand));
        }
        return grammar.decide(Feature.LONG_STOP, source.location(), source.text(), "two bytes", "one")
                ? Lists.immutable.of(opcode, new Piece.Fixed(0))
                : Lists.immutable.of(opcode);
    }

    private AsmField field(Operand.Kind kind) {
        boolean truncates = grammar.all(Feature.TRUNCATES);
        return switch (kind) {
            case RELATIVE -> new AsmField.JumpDistance();
            case INDEXED, SIGNED, STACK_OFFSET -> new AsmField.Offset(truncates);
            case HIGH_PAGE -> new AsmField.HighPage();
            case SWAPPED_WORD -> new AsmField.SwappedWord(truncates);
            default -> new AsmField.Plain(kind.bytes(), truncates);
        };
    }

    private AsmValue value(Operand.Kind kind, Snippet text, Form form) {
        if (grammar.all(Feature.RAW_JUMP_DISTANCE)
                && text.lower().contains("caddr")
                && text.lower().matches(".*\\bcaddr\\b.*")) {
            throw text.unsupported("`CADDR` in an instruction");
        }
        if (kind == Operand.Kind.RELATIVE) {
            return ValueReader.merged(
                    values.read(text, Use.TARGET).mapReadings(reading -> distance(reading, text, form.length())));
        }
        if (kind == Operand.Kind.STACK_OFFSET && text.startsWith("-") && grammar.any(Feature.NEGATES_STACK_OFFSET)) {
            AsmExpr negated = new AsmExpr.Unary(
                    Prefix.NEGATE, values.read(text.from(1)).readings().get(0).expr());
            return values.read(text, Use.TARGET)
                    .mapReadings(
                            reading -> reading.dialect().has(Feature.NEGATES_STACK_OFFSET) ? negated : reading.expr());
        }
        if (JUMPS.contains(form.mnemonic())) {
            return destination(ValueReader.merged(values.read(text, Use.TARGET)));
        }

        if (kind.bytes() == 1 && kind != Operand.Kind.HIGH_PAGE && grammar.all(Feature.RAW_JUMP_DISTANCE)) {
            return values.read(text)
                    .mapReadings(reading -> reading.expr() instanceof AsmExpr.Name
                            ? new AsmExpr.Unary(Prefix.NO_LABEL, reading.expr())
                            : reading.expr());
        }
        if (kind == Operand.Kind.ADDRESS
                && form.operands().noneSatisfy(operand -> operand.text().equalsIgnoreCase("a"))) {
            return values.read(text).mapReadings(reading -> new AsmExpr.Unary(Prefix.WORD_DESTINATION, reading.expr()));
        }
        return kind == Operand.Kind.ADDRESS || kind == Operand.Kind.HIGH_PAGE
                ? destination(values.read(text))
                : values.read(text);
    }

    private static AsmValue destination(AsmValue address) {
        return address.mapReadings(reading -> new AsmExpr.Unary(Prefix.DESTINATION, reading.expr()));
    }

    private AsmExpr distance(AsmValue.DialectReading target, Snippet text, int length) {
        if (target.dialect().has(Feature.RAW_JUMP_DISTANCE)) {
            if (names.isNumber(target.expr())) {
                // It may be written without a sign.
                return target.expr() instanceof AsmExpr.Literal number
                                && number.value() > Byte.MAX_VALUE
                                && number.value() <= 0xFF
                        ? new AsmExpr.Literal(number.value() - 0x100)
                        : target.expr();
            }
            // A distance between labels is a number to WLA-DX if it has passed both, and else a target.
            if (target.expr().parts().anySatisfy(this::isBetweenLabels)) {
                if (!isBetweenLabels(target.expr()) || !names.isKnown(AsmValue.of(target.expr(), text))) {
                    throw text.unsupported("a relative jump by the distance to a later label");
                }
                return target.expr();
            }
            return new AsmExpr.Binary(
                    Infix.ADD, between(target.expr(), length), names.expectLabel(target.expr(), text));
        }
        return between(target.expr(), length);
    }

    private AsmExpr between(AsmExpr target, int length) {
        AsmExpr next = new AsmExpr.Binary(Infix.ADD, names.here(), new AsmExpr.Literal(length));
        return new AsmExpr.Binary(
                Infix.SUBTRACT,
                new AsmExpr.Unary(Prefix.DESTINATION, target),
                new AsmExpr.Unary(Prefix.DESTINATION, next));
    }

    private boolean isBetweenLabels(AsmExpr expr) {
        return expr instanceof AsmExpr.Binary binary
                && binary.operator() == Infix.SUBTRACT
                && isLabel(binary.left())
                && isLabel(binary.right());
    }

    private boolean isLabel(AsmExpr expr) {
        return expr instanceof AsmExpr.Name && !names.isNumber(expr);
    }
}
