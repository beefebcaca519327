package org.z80check.reports.words;

import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.trace.Trace;
import org.z80check.spec.result.Result;

/** A trace's entries in words. Registers are in capitals and flags are not, which tells C from the carry. */
public final class Steps {
    private static final int KEPT_WHOLE = 120;

    private Steps() {}

    /** The finding's case, with at most so many steps, the offending one among them. A very long case gives nothing. */
    public static Optional<Trace> of(Result result, Finding finding, int most) {
        long offending = finding.culprit().step();
        if (offending == Culprit.NO_STEP) {
            return Optional.empty();
        }
        try {
            return Trace.of(
                    result.rig().impatientRunner(), finding.witness(), LongLists.immutable.of(offending), length(most));
        } catch (AbandonedCaseException e) {
            return Optional.empty();
        }
    }

    public static Trace.Length length(int most) {
        return new Trace.Length(KEPT_WHOLE, most);
    }

    public static String name(Register register) {
        return register.isFlag()
                ? register.label().substring("flag.".length())
                : register.label().toUpperCase(Locale.ROOT);
    }

    public static String value(Trace.Change change) {
        return change.register() == Register.SP
                ? Disassembler.hexWord(change.value())
                : Integer.toString(change.value());
    }

    /** Such as {@code A=8 HL=$C004 c=0 z=1}. */
    public static String changes(Trace.Entry entry) {
        ImmutableList<Trace.Word> pairs = entry instanceof Trace.Step step ? step.pairs() : Lists.immutable.empty();
        ImmutableList<Trace.Change> singles = entry.changes()
                .reject(change -> pairs.anySatisfy(word ->
                        word.pair().high() == change.register() || word.pair().low() == change.register()));
        return pairs.collect(word -> word.pair().name() + "=" + Disassembler.hexWord(word.value()))
                .newWithAll(assignments(singles))
                .makeString(" ");
    }

    /** The entry values of the main registers, of any other that is not 0 throughout, and then of the flags. */
    public static ListIterable<Trace.Change> registers(Trace trace) {
        ImmutableSet<Register> changed = trace.entries()
                .flatCollect(Trace.Entry::changes)
                .collect(Trace.Change::register)
                .toImmutableSet();
        return trace.registers()
                .select(each -> each.register().compareTo(Register.SIGN) <= 0
                        || each.value() != 0
                        || changed.contains(each.register()))
                .toSortedListBy(each -> each.register().isFlag());
    }

    /** Registers, then flags. */
    public static ListIterable<String> assignments(ListIterable<Trace.Change> changes) {
        return changes.toSortedListBy(change -> change.register().isFlag())
                .collect(change -> name(change.register()) + "=" + value(change));
    }

    /** Which way it went, and what it read and wrote. */
    public static String effects(Trace.Step step) {
        MutableList<String> parts = Lists.mutable.empty();
        if (step.branch() != Trace.Branch.UNCONDITIONAL) {
            parts.add(step.branch() == Trace.Branch.TAKEN ? "taken" : "not taken");
        }
        step.transfers().forEachWithIndex((each, i) -> {
            boolean likeLast = i > 0 && step.transfers().get(i - 1).write() == each.write();
            parts.add((likeLast ? "" : each.write() ? "writes " : "reads ") + each.name() + " = " + each.value());
        });
        if (step.interrupted()) {
            parts.add("then an interrupt comes");
        }
        return parts.makeString(", ");
    }

    public static String folded(Trace.Fold fold) {
        return Words.count(fold.steps(), "step") + " folded"
                + (fold.passes() < 2 ? "" : ": " + Words.number(fold.passes()) + " loop passes");
    }

    public static String ending(Trace trace) {
        String how =
                switch (trace.ending()) {
                    case RETURNED -> "It returns";
                    case TIMEOUT -> "It is still running";
                    case HALTED -> "It halts";
                    case ILLEGAL_INSTRUCTION -> "It stops at an undefined opcode";
                    case UNDEFINED_NAME -> "It needs an undefined name";
                    case NO_PROGRAM -> "It leaves the program";
                };
        return how + " after " + Words.count(trace.steps(), "instruction") + " and "
                + Words.count(trace.cycles(), "T-state") + ".";
    }
}
