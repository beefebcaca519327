package org.z80check.spec.language.eval;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;
import org.z80check.spec.language.syntax.Token;

/** Finds misspelt names even in the parts of a contract that the chosen options leave unused. */
public final class NameCheck {
    private final Scope scope;
    private final Deque<String> locals = new ArrayDeque<>();

    public NameCheck(Scope scope) {
        this.scope = scope;
    }

    public void check(Statement statement) {
        locals.clear();
        if (statement instanceof Statement.DefineValue let) {
            check(let.value());
        } else if (statement instanceof Statement.DefineFunction fn) {
            for (Token parameter : fn.parameters()) {
                if (locals.contains(parameter.text())) {
                    throw parameter.error("two parameters are named `" + parameter.text() + "`");
                }
                locals.push(parameter.text());
            }
            check(fn.body());
        } else if (statement instanceof Statement.Require require) {
            check(require.condition());
        } else if (statement instanceof Statement.DefineBoundary boundary) {
            check(boundary.condition());
        } else if (statement instanceof Statement.Expect expect) {
            enter(expect.clauses());
            check(expect.target());
            check(expect.value());
        } else if (statement instanceof Statement.Ensure ensure) {
            enter(ensure.clauses());
            check(ensure.condition());
        } else if (statement instanceof Statement.Draw draw) {
            enter(draw.clauses());
            check(draw.shape());
        }
    }

    private void enter(Statement.Clauses clauses) {
        clauses.loops().forEach(this::enter);
        clauses.when().ifPresent(this::check);
    }

    private void enter(Term.Iteration loop) {
        check(loop.from());
        loop.to().ifPresent(this::check);
        locals.push(loop.name().text());
    }

    private void check(Term term) {
        if (term instanceof Term.Name name && !locals.contains(name.name())) {
            scope.lookUp(name, locals);
        } else if (term instanceof Term.FieldAccess member) {
            scope.dotted(member, locals).ifPresentOrElse(this::check, () -> check(member.record()));
        } else if (term instanceof Term.Subscript index) {
            check(index.array());
            check(index.index());
        } else if (term instanceof Term.Unary unary) {
            check(unary.operand());
        } else if (term instanceof Term.Elements elements) {
            elements.elements().forEach(this::check);
        } else if (term instanceof Term.Conditional choice) {
            List.of(choice.condition(), choice.then(), choice.otherwise()).forEach(this::check);
        } else if (term instanceof Term.Chain chain) {
            check(chain.first());
            chain.links().forEach(link -> check(link.operand()));
        } else if (term instanceof Term.Aggregate fold) {
            enter(fold.loop());
            check(fold.body());
            locals.pop();
        } else if (term instanceof Term.Invocation call) {
            checkCall(call);
        }
    }

    private void checkCall(Term.Invocation call) {
        String name = call.function();
        boolean builtIn = scope.function(name).isEmpty();
        if (builtIn && !Builtins.NAMES.contains(name)) {
            throw scope.unknownFunction(call);
        }
        boolean takesType = builtIn && (name.equals("sizeof") || name.equals("offset"));
        boolean takesLabel = builtIn && (name.equals("bank") || name.equals("address"));
        if (!takesType) {
            call.arguments().stream()
                    .filter(each -> !takesLabel || !scope.isLabel(each, locals))
                    .forEach(this::check);
        }
    }
}
