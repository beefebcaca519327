package org.z80check.kernel.result;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Shape;

/**
 * One way in which the routine breaks a rule, with the smallest case found.
 *
 * @param inputs every input and table entry
 * @param dependsOn the garbage that matters, with the values that it has in this case
 * @param hints whole sentences
 * @param stored where the archive keeps the case
 */
public record Finding(
        RuleId rule,
        ImmutableList<String> boundaries,
        Case witness,
        ImmutableList<NamedValue> inputs,
        Account account,
        ImmutableList<NamedValue> dependsOn,
        ImmutableList<Figure> figures,
        ImmutableList<String> hints,
        Optional<Path> stored) {

    /** A drawing, with one case's numbers. */
    public record Figure(Shape shape, ImmutableLongList numbers, String label) {
        public static ImmutableList<Figure> of(Problem problem, ToLongFunction<Expr> values) {
            return problem.drawings()
                    .collect(each ->
                            new Figure(each.shape(), each.numbers().collectLong(values::applyAsLong), each.label()));
        }
    }

    /** One that no replay explains. */
    public static Finding withoutReplay(Problem problem, RuleId rule, long boundaries, Case witness, Account account) {
        return new Finding(
                rule,
                Boundaries.names(problem, boundaries),
                witness,
                problem.named(witness),
                account,
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Optional.empty());
    }

    public String summary() {
        return account.summary();
    }

    public Culprit culprit() {
        return account.culprit();
    }

    public Finding withHints(ImmutableList<String> more) {
        return with(account, hints.newWithAll(more), stored);
    }

    public Finding withSummary(String other) {
        return with(new Account(other, culprit(), account.values()), hints, stored);
    }

    public Finding storedAt(Path file) {
        return with(account, hints, Optional.of(file));
    }

    private Finding with(Account words, ImmutableList<String> advice, Optional<Path> file) {
        return new Finding(rule, boundaries, witness, inputs, words, dependsOn, figures, advice, file);
    }
}
