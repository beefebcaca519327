package org.z80check.spec.language.eval;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.spec.language.syntax.Term;
import org.z80check.spec.language.syntax.Token;

/** Takes values apart and combines them, part by part. */
public record ValueParts(UnrollBudget budget) {
    private static final int LONGEST_QUOTE = 12;
    private static final int DEEPEST_LISTED = 8;

    /** Two numbers that stand at the same position in two values. */
    public record NumberPair(Expr left, Expr right) {}

    public static Expr number(Value value, Term term) {
        if (value instanceof Value.Numeric number) {
            return number.expr();
        }
        String advice = value instanceof Value.Choice ? "Compare an option with one of its values, using `==`." : "";
        throw term.error("`" + term.text() + "` is " + value.kind() + ", but a number is needed here", advice);
    }

    public static List<Value> elements(Value value, Term term) {
        if (value instanceof Value.Array array) {
            return array.elements();
        }
        throw term.error("`" + term.text() + "` is " + value.kind() + ", not an array");
    }

    public static Value member(Value value, Term.FieldAccess term) {
        if (!(value instanceof Value.Struct struct)) {
            throw term.field().error("`" + term.record().text() + "` is " + value.kind() + ", and has no fields");
        }
        Value field = struct.fields().get(term.field().text());
        if (field == null) {
            throw noField(term.field(), struct.fields().keySet());
        }
        return field;
    }

    public static String text(Range range) {
        return range.min() + ".." + range.max();
    }

    /** Records the fault of an index that misses an array. */
    public static void checkIndex(Expr index, int length, Term.Subscript term, Frame frame) {
        Expr misses = index.within(0, length - 1).not();
        if (!misses.is(0)) {
            String array = term.array().extent().tokens().size() > LONGEST_QUOTE
                    ? "an array"
                    : "`" + term.array().text() + "`";
            frame.fault(misses, "indexes " + array + " outside 0.." + (length - 1), term.location());
        }
    }

    static InputException noField(Token name, Collection<String> fields) {
        return name.error("unknown field `" + name.text() + "`", Suggestions.guessOrList(name.text(), fields));
    }

    /** The numbers of two values of the same form, side by side. */
    public MutableList<NumberPair> pairs(Value left, Value right, Location location) {
        MutableList<NumberPair> pairs = Lists.mutable.empty();
        zip(left, right, location, (a, b) -> {
            pairs.add(new NumberPair(a, b));
            return a;
        });
        return pairs;
    }

    Expr equal(Value left, Value right, Location location) {
        if (left instanceof Value.Choice a && right instanceof Value.Choice b) {
            Value.Choice option = a.among().isEmpty() ? b : a;
            Value.Choice named = a.among().isEmpty() ? a : b;
            if (!option.among().isEmpty()
                    && named.among().isEmpty()
                    && !option.among().contains(named.name())) {
                throw location.error(
                        "`" + named.name() + "` is not a value of this option",
                        Suggestions.guessOrList(named.name(), option.among()));
            }
            return Expr.of(a.name().equals(b.name()));
        }
        return Expr.all(pairs(left, right, location).collect(pair -> pair.left().eq(pair.right())));
    }

    Value select(Expr condition, Value then, Value otherwise, Location location) {
        return zip(then, otherwise, location, condition::select);
    }

    /** A balanced tree of choices. An index outside the array gives the nearest element. */
    Value element(List<Value> elements, Expr index, Location location) {
        int last = elements.size() - 1;
        return choose(
                elements,
                index,
                candidates(index, last)
                        .map(each -> Math.max(0, Math.min(last, each)))
                        .distinct()
                        .sorted()
                        .boxed()
                        .toList(),
                location);
    }

    /** With a width in it, as in {@code 7 * columns + 3}, an index has far fewer values than its range. */
    private static LongStream candidates(Expr index, int last) {
        Set<Variable> variables = index.depth() > DEEPEST_LISTED ? Set.of() : Walk.variables(List.of(index));
        Variable only = variables.size() == 1 ? variables.iterator().next() : null;
        return only != null
                        && 2 * only.range().size()
                                < Math.min(last, index.range().size())
                ? LongStream.rangeClosed(only.min(), only.max())
                        .map(value -> new Substitution(unused -> Expr.of(value))
                                .apply(index)
                                .min())
                : LongStream.rangeClosed(
                        Math.max(0, Math.min(last, index.min())), Math.max(0, Math.min(last, index.max())));
    }

    private Value choose(List<Value> elements, Expr index, List<Long> candidates, Location location) {
        if (candidates.size() == 1) {
            return elements.get(candidates.get(0).intValue());
        }
        int middle = candidates.size() / 2;
        return select(
                index.lt(Expr.of(candidates.get(middle))),
                choose(elements, index, candidates.subList(0, middle), location),
                choose(elements, index, candidates.subList(middle, candidates.size()), location),
                location);
    }

    private Value zip(Value left, Value right, Location location, BinaryOperator<Expr> join) {
        budget.descend(location);
        Value joined = zipParts(left, right, location, join);
        budget.ascend();
        return joined;
    }

    private Value zipParts(Value left, Value right, Location location, BinaryOperator<Expr> join) {
        if (left instanceof Value.Numeric a && right instanceof Value.Numeric b) {
            return new Value.Numeric(join.apply(a.expr(), b.expr()));
        }
        if (left instanceof Value.Array a
                && right instanceof Value.Array b
                && a.elements().size() == b.elements().size()) {
            List<Value> elements = new ArrayList<>();
            for (int i = 0; i < a.elements().size(); i++) {
                elements.add(zip(a.elements().get(i), b.elements().get(i), location, join));
            }
            return new Value.Array(elements);
        }
        if (left instanceof Value.Struct a
                && right instanceof Value.Struct b
                && a.fields().keySet().equals(b.fields().keySet())) {
            Map<String, Value> fields = new LinkedHashMap<>();
            for (Map.Entry<String, Value> field : a.fields().entrySet()) {
                Value other = requireNonNull(b.fields().get(field.getKey()));
                fields.put(field.getKey(), zip(field.getValue(), other, location, join));
            }
            return new Value.Struct(fields);
        }
        throw location.error(
                left.kind().equals(right.kind())
                        ? left.kind() + " cannot be compared, or chosen by an input"
                        : "the two sides do not match: one is " + left.kind() + ", the other " + right.kind());
    }
}
