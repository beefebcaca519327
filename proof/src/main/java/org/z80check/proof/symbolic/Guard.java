package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;

/** What must hold for a run to come this way: a chain of conditions, shared with the paths that it forked from. */
public final class Guard {
    public static final Guard ALWAYS = new Guard(null, Expr.ONE);
    private static final int CONDITIONS_RECALLED = 24;

    private final @Nullable Guard parent;
    private final Expr last;
    private final Expr whole;
    private final int length;

    /** Two paths as one. Given {@code guard}, {@code first} holds exactly on the first of them. */
    public record Joined(Guard guard, Expr first) {}

    private Guard(@Nullable Guard parent, Expr last) {
        this.parent = parent;
        this.last = last;
        whole = parent == null ? last : parent.whole.and(last);
        length = parent == null ? 0 : parent.length + 1;
    }

    public Expr holds() {
        return whole;
    }

    public Guard and(Expr condition) {
        return condition.is(1) ? this : new Guard(this, condition);
    }

    /** A constant if the path has lately tested the same condition, and otherwise the condition. */
    public Expr recall(Expr condition) {
        Expr opposite = condition.not();
        Guard guard = this;
        for (int i = 0; guard != null && i < CONDITIONS_RECALLED; i++, guard = guard.parent) {
            if (guard.last.sameAs(condition) || guard.last.sameAs(opposite)) {
                return Expr.of(guard.last.sameAs(condition));
            }
        }
        return condition;
    }

    /** The two paths exclude each other, since they parted at a branch. */
    @SuppressWarnings("ReferenceEquality")
    public Joined or(Guard other) {
        Guard mine = this;
        Guard theirs = other;
        Expr onlyMine = Expr.ONE;
        Expr onlyTheirs = Expr.ONE;
        boolean farApart = Math.abs(length - other.length) > CONDITIONS_RECALLED + 1;
        while (mine != theirs) {
            if (farApart || Math.max(length - mine.length, other.length - theirs.length) > CONDITIONS_RECALLED) {
                return new Joined(ALWAYS.and(whole.or(other.whole)), whole);
            } else if (mine.length >= theirs.length) {
                onlyMine = mine.last.and(onlyMine);
                mine = requireNonNull(mine.parent);
            } else {
                onlyTheirs = theirs.last.and(onlyTheirs);
                theirs = requireNonNull(theirs.parent);
            }
        }
        return new Joined(onlyMine.sameAs(onlyTheirs.not()) ? mine : mine.and(onlyMine.or(onlyTheirs)), onlyMine);
    }
}
