package org.z80check.proof.decide;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.z80check.emulator.ir.Expr;
import org.z80check.proof.arithmetic.WideArithmetic;
import org.z80check.proof.cases.Alternatives;
import org.z80check.proof.cases.Atoms;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Support;

/** Tries the techniques that take a question apart. They have a budget of their own, so that they cost no other method its proof. */
final class Decomposition implements Judge {
    private static final long MOST_WORK_FOR_A_LEMMA = 400_000_000;
    private static final long UNITS_FOR_A_PART = 2 * Purse.USUAL_UNITS;

    private final Purse purse;
    private final Set<Expr> lemmas = new HashSet<>();
    private final WideArithmetic arithmetic = new WideArithmetic(this);
    private final Atoms atoms = new Atoms(this, arithmetic::isImpossible);
    private final Alternatives alternatives = new Alternatives(this, this::isImpossible);

    Decomposition(Purse purse) {
        this.purse = purse;
    }

    /** The same condition, without parts that cannot hold. */
    Expr reduce(Expr condition) {
        // The bits of a multiplier look like controls, but a ladder takes them all at once.
        boolean multiplies = !Support.products(condition).isEmpty();
        if (multiplies && isImpossible(condition)) {
            return Expr.ZERO;
        }
        Expr rest = spend(0) ? alternatives.reduce(condition) : condition;
        return !rest.is(0) && !(multiplies && rest.sameAs(condition)) && isImpossible(rest) ? Expr.ZERO : rest;
    }

    private boolean isImpossible(Expr condition) {
        return spend(0) && (arithmetic.isImpossible(condition) || atoms.isImpossible(condition));
    }

    @Override
    public Answer briefly(Expr condition) {
        return noted(condition, unused -> purse.briefly(condition, 3 * Purse.USUAL_UNITS / 2));
    }

    @Override
    public Answer patiently(Expr condition) {
        return noted(condition, unused -> {
            Answer inBits = purse.askSolver(condition, Purse.USUAL_UNITS / 2);
            Answer answer =
                    inBits instanceof Answer.Unknown ? purse.askInIntegers(condition, Purse.USUAL_UNITS / 2) : inBits;
            return answer instanceof Answer.Unknown ? purse.askSolver(condition, 4 * Purse.USUAL_UNITS) : answer;
        });
    }

    @Override
    public boolean spend(long operations) {
        return purse.spend(operations);
    }

    @Override
    public void reward() {
        purse.grant(UNITS_FOR_A_PART);
    }

    private Answer noted(Expr condition, Function<Expr, Answer> method) {
        if (condition.is(0) || lemmas.contains(condition)) {
            return Answer.NEVER;
        }
        Answer answer = method.apply(condition);
        if (answer instanceof Answer.Unknown) {
            Support support = new Support(List.of(condition));
            answer = support.work() <= MOST_WORK_FOR_A_LEMMA && purse.affords(support)
                    ? purse.enumerate(support, condition)
                    : answer;
        }
        if (answer instanceof Answer.Never) {
            lemmas.add(condition);
        }
        return answer;
    }
}
