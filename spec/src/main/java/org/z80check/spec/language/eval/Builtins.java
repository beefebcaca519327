package org.z80check.spec.language.eval;

import java.util.ArrayList;
import java.util.List;
import org.z80check.emulator.ir.Expr;
import org.z80check.spec.language.syntax.Term;

/** The functions that every contract has. */
record Builtins(Evaluator evaluator) {
    static final List<String> NAMES =
            List.of(("after address bank length sizeof offset min max abs all any sum bool u8 i8 u16 i16 u32 i32"
                            + " point segment line circle box polygon meets overlaps touches")
                    .split(" ", -1));

    static void checkCount(Term.Invocation call, int count) {
        int given = call.arguments().size();
        if (given != count) {
            String wanted = count + (count == 1 ? " argument" : " arguments");
            throw call.error("`" + call.function() + "` takes " + wanted + ", not " + given);
        }
    }

    Value call(Term.Invocation call, Frame frame) {
        return switch (call.function()) {
            case "after" -> after(only(call), frame);
            case "point", "segment", "line", "circle", "box", "polygon" ->
                new Value.Drawn(new Shapes(evaluator).make(call, frame));
            default -> new Value.Numeric(number(call, frame));
        };
    }

    private Expr number(Term.Invocation call, Frame frame) {
        return switch (call.function()) {
            case "address" ->
                evaluator.scope().isLabel(only(call), frame.locals().keySet())
                        ? evaluator.scope().ofLabel(call)
                        : address(only(call), frame);
            case "bank" -> bank(call, frame);
            case "length" -> Expr.of(length(only(call), frame));
            case "sizeof" -> Expr.of(member(only(call)).type().size());
            case "offset" -> Expr.of(member(only(call)).offset());
            case "min" -> Expr.reduce(numbers(call, frame), Expr.ZERO, Expr::least);
            case "max" -> Expr.reduce(numbers(call, frame), Expr.ZERO, Expr::greatest);
            case "meets" -> new Shapes(evaluator).contact(call, frame).meets();
            case "overlaps" -> new Shapes(evaluator).contact(call, frame).overlaps();
            case "touches" -> new Shapes(evaluator).contact(call, frame).touches();
            case "abs" -> evaluator.number(only(call), frame).abs();
            case "bool" -> evaluator.condition(only(call), frame);
            case "u8", "u16", "u32" -> evaluator.number(only(call), frame).and((1L << bits(call)) - 1);
            case "i8", "i16", "i32" -> evaluator.number(only(call), frame).signed(bits(call));
            case "all", "any", "sum" ->
                throw call.error(
                        "`" + call.function() + "` needs a loop",
                        "For example: `" + call.function() + "(i in 0..7: values[i] > 0)`.");
            default -> throw evaluator.scope().unknownFunction(call);
        };
    }

    /** Only the variable is read on return: an index keeps its usual meaning. */
    private Value after(Term term, Frame frame) {
        if (term instanceof Term.FieldAccess member) {
            return ValueParts.member(after(member.record(), frame), member);
        }
        if (term instanceof Term.Subscript index) {
            return evaluator.element(after(index.array(), frame), index, frame);
        }
        return evaluator.variable(term, frame).after();
    }

    private Expr address(Term term, Frame frame) {
        return evaluator
                .variable(term, frame)
                .address()
                .orElseThrow(() -> term.error("`" + term.text() + "` is not in memory, so it has no address"));
    }

    /** A variable stands for the label of its own name. */
    private Expr bank(Term.Invocation call, Frame frame) {
        Term term = only(call);
        if (!evaluator.scope().isLabel(term, frame.locals().keySet())
                && !evaluator.scope().isVariable(term.text())) {
            throw term.error("`" + term.text() + "` is not a label");
        }
        return evaluator.scope().ofLabel(call);
    }

    private int length(Term term, Frame frame) {
        boolean stored = term instanceof Term.Name name
                && !frame.locals().containsKey(name.name())
                && evaluator.scope().isVariable(name.name());
        return ValueParts.elements(stored ? after(term, frame) : evaluator.value(term, frame), term)
                .size();
    }

    private Type.StructMember member(Term term) {
        if (term instanceof Term.Name name) {
            return new Type.StructMember(0, evaluator.types().named(name.name(), name.location()));
        }
        if (term instanceof Term.FieldAccess field) {
            Type.StructMember outer = member(field.record());
            if (outer.type() instanceof Type.StructType struct) {
                Type.StructMember inner = struct.member(field.field());
                return new Type.StructMember(outer.offset() + inner.offset(), inner.type());
            }
        }
        throw term.error("`" + term.text() + "` is not a type or a struct's field");
    }

    private List<Expr> numbers(Term.Invocation call, Frame frame) {
        if (call.arguments().isEmpty()) {
            throw call.error("`" + call.function() + "` needs at least one argument");
        }
        List<Expr> numbers = new ArrayList<>();
        for (Term argument : call.arguments()) {
            numbers.add(evaluator.number(argument, frame));
        }
        return numbers;
    }

    private static int bits(Term.Invocation cast) {
        return Integer.parseInt(cast.function().substring(1));
    }

    private static Term only(Term.Invocation call) {
        checkCount(call, 1);
        return call.arguments().get(0);
    }
}
