package org.z80check.toolchain.link;

import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.toolchain.dialect.Arithmetic;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.dialect.Infix;
import org.z80check.toolchain.dialect.Prefix;
import org.z80check.toolchain.syntax.Expr;
import org.z80check.toolchain.syntax.Limits;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Value;

/** Works out values in an environment that does not change meanwhile. */
public final class Evaluator {
    private static final Outcome UNPLACED = new Outcome.Unplaced();
    private static final int WORD_MASK = 0xFFFF;

    private final Environment environment;
    private final IdentityHashMap<Value, Optional<Outcome>> definitions = new IdentityHashMap<>(2);
    private int depth;
    private int steps;

    public Evaluator(Environment environment) {
        this.environment = environment;
    }

    /** The outcome that all readings agree on. */
    public Outcome evaluate(Value value) {
        ImmutableList<Value.Reading> readings = value.readings();
        if (readings.size() == 1) {
            return evaluate(readings.get(0).expr(), arithmetic(readings.get(0)), value.source());
        }
        ImmutableList<Outcome> outcomes =
                readings.collect(reading -> evaluate(reading.expr(), arithmetic(reading), value.source()));
        if (!outcomes.allSatisfy(Outcome.Known.class::isInstance)) {
            return outcomes.detectOptional(Outcome.Missing.class::isInstance)
                    .orElse(outcomes.allSatisfy(outcomes.get(0)::equals) ? outcomes.get(0) : UNPLACED);
        }
        return agreed(value, outcomes.selectInstancesOf(Outcome.Known.class));
    }

    /** As {@link #evaluate}, for the value of a name: it is worked out once. */
    public Outcome definition(Value value) {
        if (value.settled().isPresent()) {
            return evaluate(value);
        }
        Optional<Outcome> known = definitions.putIfAbsent(value, Optional.empty());
        if (known != null) {
            return known.orElseThrow(() -> value.source().error(value.source().quoted() + " depends on its own value"));
        }
        Outcome outcome = evaluate(value);
        definitions.put(value, Optional.of(outcome));
        return outcome;
    }

    public int steps() {
        return steps;
    }

    private static Outcome agreed(Value value, ImmutableList<Outcome.Known> results) {
        ImmutableList<Value.Reading> readings = value.readings();
        int widest = Math.max(0, readings.detectIndex(reading -> arithmetic(reading) != Arithmetic.SIXTEEN_BITS));
        long expected = results.get(widest).whole();
        for (int i = 0; i < results.size(); i++) {
            long other = results.get(i).whole();
            long mask = arithmetic(readings.get(i)) == Arithmetic.SIXTEEN_BITS ? WORD_MASK : -1;
            if (((other ^ expected) & mask) != 0) {
                throw Grammar.ambiguity(
                        value.source().location(),
                        value.source().quoted() + " comes to " + expected + " in "
                                + readings.get(widest).dialect() + ", but to " + other + " in "
                                + readings.get(i).dialect());
            }
        }
        return results.get(widest);
    }

    private static Arithmetic arithmetic(Value.Reading reading) {
        return reading.dialect().notation().arithmetic();
    }

    private Outcome evaluate(Expr expr, Arithmetic arithmetic, Snippet source) {
        steps++;
        Limits.DEFINITION_DEPTH.check(++depth, source.location());
        Outcome outcome;
        if (expr instanceof Expr.Literal literal) {
            outcome = new Outcome.Known(literal.value());
        } else if (expr instanceof Expr.Name name) {
            Optional<Value> value = environment.definition(name);
            outcome = value.isPresent()
                    ? definition(value.get())
                    : new Outcome.Missing(name.keys().getLast());
        } else if (expr instanceof Expr.Address address) {
            OptionalInt start = environment.address(address.section());
            outcome = start.isPresent()
                    ? new Outcome.Known(start.getAsInt() + address.offset())
                    : new Outcome.Relative(address.section(), address.offset());
        } else if (expr instanceof Expr.Bank bank) {
            outcome = bank(bank.label(), source);
        } else if (expr instanceof Expr.Unary unary) {
            outcome = unary(unary.operator(), evaluate(unary.operand(), arithmetic, source), arithmetic);
        } else {
            Expr.Binary binary = (Expr.Binary) expr;
            Outcome left = evaluate(binary.left(), arithmetic, source);
            outcome = binary(binary.operator(), left, evaluate(binary.right(), arithmetic, source), arithmetic, source);
        }
        depth--;
        return outcome instanceof Outcome.Known known ? new Outcome.Known(arithmetic.narrow(known.value())) : outcome;
    }

    private Outcome bank(Expr label, Snippet source) {
        Optional<Expr> place = label instanceof Expr.Name name
                ? environment.definition(name).flatMap(Value::settled)
                : Optional.of(label);
        if (place.isPresent() && place.get() instanceof Expr.Address address) {
            OptionalInt bank = environment.bank(address.section());
            return bank.isPresent() ? new Outcome.Known(bank.getAsInt()) : UNPLACED;
        }
        if (label instanceof Expr.Name name) {
            return new Outcome.Missing("BANK(" + name.keys().getLast() + ")");
        }
        throw source.unsupported("the bank of anything but a label");
    }

    private static Outcome unary(Prefix operator, Outcome operand, Arithmetic arithmetic) {
        if (operand instanceof Outcome.Known known) {
            return new Outcome.Known(arithmetic.apply(operator, known.value()));
        }
        return operand instanceof Outcome.Missing ? operand : UNPLACED;
    }

    private static Outcome binary(Infix operator, Outcome left, Outcome right, Arithmetic arithmetic, Snippet source) {
        if (left instanceof Outcome.Known x && right instanceof Outcome.Known y) {
            try {
                return new Outcome.Known(arithmetic.apply(operator, x.value(), y.value()));
            } catch (ArithmeticException e) {
                throw source.error(source.quoted() + " has no value: " + e.getMessage());
            }
        }
        if (left instanceof Outcome.Missing || right instanceof Outcome.Missing) {
            return left instanceof Outcome.Missing ? left : right;
        }
        if (left instanceof Outcome.Relative x && right instanceof Outcome.Relative y) {
            boolean distance = operator == Infix.SUBTRACT && x.section() == y.section();
            return distance ? new Outcome.Known((double) x.offset() - y.offset()) : UNPLACED;
        }
        boolean moves = operator == Infix.ADD || operator == Infix.SUBTRACT;
        if (moves && left instanceof Outcome.Relative x && right instanceof Outcome.Known y && isSmall(y)) {
            return new Outcome.Relative(
                    x.section(), x.offset() + (int) (operator == Infix.ADD ? y.value() : -y.value()));
        }
        return UNPLACED;
    }

    /** Larger steps and fractions leave an address to each dialect's own arithmetic. */
    private static boolean isSmall(Outcome.Known step) {
        return step.value() == (short) step.value();
    }
}
