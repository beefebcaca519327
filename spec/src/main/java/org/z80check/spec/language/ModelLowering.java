package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.Boundary;
import org.z80check.kernel.problem.Drawing;
import org.z80check.kernel.problem.Requirement;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.contract.Model;
import org.z80check.spec.language.eval.Evaluator;
import org.z80check.spec.language.eval.Frame;
import org.z80check.spec.language.eval.Scope;
import org.z80check.spec.language.eval.Shapes;
import org.z80check.spec.language.eval.UnrollBudget;
import org.z80check.spec.language.geometry.Figure;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;
import org.z80check.spec.language.syntax.Token;

/** Lowers the statements that make up the reference model. */
final class ModelLowering {
    private static final List<String> BUILT_IN_BOUNDARIES = List.of("page-crossing", "scattered");

    private final Evaluator evaluator;
    private final FaultLog faults;
    private final Expectations expectations;
    private final List<Requirement> requirements = new ArrayList<>();
    private final Map<String, Boundary> boundaries = new LinkedHashMap<>();
    private final List<Drawing> drawings = new ArrayList<>();
    private Optional<Machinery.Stated<Expr>> bank = Optional.empty();

    ModelLowering(Evaluator evaluator, Variables variables) {
        this.evaluator = evaluator;
        this.faults = new FaultLog(variables);
        this.expectations = new Expectations(evaluator, variables, faults);
    }

    Model lower(Outline outline) {
        for (Statement statement : outline.statements()) {
            if (statement instanceof Statement.Require require) {
                require(require.condition());
            } else if (statement instanceof Statement.DefineBoundary boundary) {
                boundary(boundary);
            } else if (statement instanceof Statement.Expect expect) {
                located(expect.extent().location(), () -> expectations.expect(expect));
            } else if (statement instanceof Statement.Ensure ensure) {
                located(ensure.extent().location(), () -> expectations.ensure(ensure));
            } else if (statement instanceof Statement.Amount amount
                    && amount.of().equals("bank")) {
                bank = Optional.of(new Machinery.Stated<>(
                        numberOnEntry(amount.value()), amount.value().location()));
            } else if (statement instanceof Statement.Draw draw) {
                located(draw.shape().location(), () -> draw(draw));
            }
        }
        return new Model(
                Lists.immutable.withAll(requirements),
                expectations.finish(),
                faults.faults(),
                Lists.immutable.withAll(boundaries.values()),
                Lists.immutable.withAll(drawings));
    }

    Optional<Machinery.Stated<Expr>> bank() {
        return bank;
    }

    /** Whether an option has switched off an {@code expect} for this variable. */
    boolean waives(String variable) {
        return expectations.waives(variable);
    }

    private static void located(Location location, Runnable lowering) {
        try {
            lowering.run();
        } catch (Range.Overflow e) {
            throw UnrollBudget.overflow(location);
        }
    }

    /** Faults are sought only among cases that meet every requirement, so one that faults counts as met. */
    private void require(Term term) {
        if (term instanceof Term.Chain chain
                && (chain.links().isEmpty() || chain.links().get(0).operator().is("&&"))) {
            require(chain.first());
            chain.links().forEach(link -> require(link.operand()));
            return;
        }
        Frame frame = Frame.top();
        Expr holds = onEntry(term, frame, "require").or(frame.anyFault());
        if (holds.is(0)) {
            throw term.error(
                    "no input satisfies `require " + term.text() + "`", "Loosen it, or widen the inputs' ranges.");
        }
        if (!holds.is(1)) {
            requirements.add(new Requirement(holds, term.text(), term.location()));
        }
    }

    private void boundary(Statement.DefineBoundary boundary) {
        Token name = boundary.name();
        if (BUILT_IN_BOUNDARIES.contains(name.text())) {
            throw name.error("`" + name.text() + "` is a built-in boundary", "Use another name.");
        }
        Expr holds = onEntry(boundary.condition(), Frame.top(), "boundary");
        Boundary earlier = boundaries.put(name.text(), new Boundary(name.text(), holds, name.location()));
        if (earlier != null) {
            throw Scope.duplicate(name, earlier.location());
        }
    }

    private Expr onEntry(Term term, Frame frame, String keyword) {
        Expr holds = evaluator.condition(term, frame);
        refuseValuesOnReturn(holds, term, keyword);
        refuseValuesOnReturn(faults.take(frame), term, keyword);
        return holds;
    }

    private Expr numberOnEntry(Term term) {
        Frame frame = Frame.top();
        Expr value = evaluator.number(term, frame);
        refuseValuesOnReturn(value, term, "bank");
        refuseValuesOnReturn(faults.take(frame), term, "bank");
        return value;
    }

    private void refuseValuesOnReturn(Expr value, Term term, String keyword) {
        if (faults.usesValuesOnReturn(value)) {
            throw term.error(
                    "`" + keyword + "` cannot use an output or a value on return",
                    "It describes the inputs. To check a result, use `expect` or `ensure`.");
        }
    }

    private void draw(Statement.Draw draw) {
        Term term = draw.shape();
        for (Frame frame : evaluator.loops().frames(draw.clauses(), Frame.top())) {
            if (!frame.guard().is(1)) {
                throw term.error("what is drawn may depend on options, but not on inputs");
            }
            Figure figure = new Shapes(evaluator).figure(term, frame);
            List<Expr> numbers = figure.numbers();
            evaluator.budget().spend(numbers.size(), term.location());
            numbers.forEach(number -> refuseValuesOnReturn(number, term, "draw"));
            drawings.add(new Drawing(figure.shape(), Lists.immutable.withAll(numbers), label(numbers)));
        }
    }

    /** The record, or else the variable, that the first number to depend on an input starts from. */
    private static String label(List<Expr> numbers) {
        for (Expr number : numbers) {
            Expr node = number;
            while (!node.operands().isEmpty()) {
                node = node.operands().get(node.operands().get(0).isConstant() ? 1 : 0);
            }
            if (node instanceof Variable variable) {
                return StringUtils.substringBeforeLast(variable.name(), ".");
            }
        }
        return "";
    }
}
