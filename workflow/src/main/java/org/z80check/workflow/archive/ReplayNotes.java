package org.z80check.workflow.archive;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.corpus.Entry;
import org.z80check.corpus.Fit;
import org.z80check.corpus.Shelf;
import org.z80check.spec.result.Remarks;

/** Accounts in the report for every file on a contract's shelf. */
final class ReplayNotes {
    private static final int MOST_NAMED = 10;

    private final String contract;
    private final Shelf shelf;
    private final MutableList<String> misfits = Lists.mutable.empty();
    private final MutableList<String> ruledOut = Lists.mutable.empty();
    private final MutableList<String> foreign = Lists.mutable.empty();
    private final MutableList<String> formerNames = Lists.mutable.empty();
    private final MutableList<String> orphans = Lists.mutable.empty();
    private int guessed;
    private int ran;
    private int renamed;
    private int adapted;
    private int stopped;

    ReplayNotes(String contract, Shelf shelf) {
        this.contract = contract;
        this.shelf = shelf;
    }

    void count(Entry entry, Fit fit, boolean inputsRenamed) {
        if (fit instanceof Fit.Runs runs) {
            if (entry.stored().owner().name().equals(contract)) {
                ran++;
            } else {
                formerNames.add(entry.stored().owner().name());
            }
            renamed += inputsRenamed ? 1 : 0;
            guessed += inputsRenamed && entry.stored().places().all().isEmpty() ? 1 : 0;
            adapted += runs.adapted() ? 1 : 0;
        } else if (fit instanceof Fit.RuledOut out) {
            ruledOut.add(out.requirement());
        } else if (fit instanceof Fit.Misfit misfit) {
            misfits.add(entry.file() + " no longer fits contract " + contract + ", and was skipped: " + misfit.reason()
                    + ".");
        }
    }

    void foreign(Entry entry) {
        foreign.add(
                entry.stored().owner().name() + " (" + entry.stored().owner().source() + ")");
    }

    void orphan(Entry entry) {
        orphans.add(String.valueOf(entry.file().getParent()));
    }

    void stopped() {
        stopped++;
    }

    Remarks remarks() {
        return new Remarks(notes(), warnings());
    }

    private ImmutableList<String> notes() {
        MutableList<String> all = Lists.mutable.empty();
        if (ran > 0) {
            all.add("Replayed " + cases(ran) + " from " + shelf.folder()
                    + (adapted == 0
                            ? "."
                            : ", " + adapted + " of them with this routine's own addresses or table values."));
        }
        formerNames
                .distinct()
                .each(name -> all.add("Replayed " + cases(formerNames.count(name::equals))
                        + " from when this contract was called " + name + "."));
        if (renamed > 0) {
            all.add("Carried " + cases(renamed) + " over to inputs that have new names.");
        }
        ruledOut.distinct()
                .each(why -> all.add("Skipped " + cases(ruledOut.count(why::equals)) + " that " + why + " rules out."));
        return all.toImmutable();
    }

    /** The cases that guard nothing in this run, although the user may count on them. */
    private ImmutableList<String> warnings() {
        MutableList<String> all = Lists.mutable.empty();
        orphans.distinct()
                .each(folder -> all.add("Skipped " + cases(orphans.count(folder::equals)) + " of this routine in "
                        + folder + ", whose contract's file has gone. `z80check corpus add FILE...` adopts cases."));
        if (guessed > 0) {
            all.add(
                    "The renamed input of " + cases(guessed)
                            + " was matched by its position alone, since no type or place is stored. Check that it means the same.");
        }
        foreign.distinct()
                .each(other -> all.add("Skipped " + cases(foreign.count(other::equals)) + " of another contract called "
                        + other + ". `z80check corpus add FILE...` adopts cases."));
        if (stopped > 0) {
            all.add("Skipped " + cases(stopped) + ", since the run was stopped.");
        }
        few(misfits, "no longer fit", all);
        if (misfits.notEmpty()) {
            all.add(
                    "A case that does not fit guards nothing. Mend the names or values under its `inputs`, or delete it.");
        }
        few(
                shelf.unreadable().collect(InputException::sentence),
                "cannot be read; `z80check corpus list` names them",
                all);
        return all.toImmutable();
    }

    private static void few(ListIterable<String> sentences, String predicate, MutableList<String> all) {
        all.addAllIterable(sentences.take(MOST_NAMED));
        if (sentences.size() > MOST_NAMED) {
            all.add("In all, " + cases(sentences.size()) + " " + predicate + ".");
        }
    }

    private static String cases(int count) {
        return count + (count == 1 ? " stored case" : " stored cases");
    }
}
