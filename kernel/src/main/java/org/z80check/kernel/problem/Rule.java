package org.z80check.kernel.problem;

import org.z80check.base.InputException;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trip;

/** Something that a case can break. It says when, as IR that every back end runs, and it words the finding. */
public interface Rule {
    /** Whether a case that breaks it is too far gone for any ordinary rule to count. */
    default boolean standsAlone() {
        return false;
    }

    Account explain(Replayed run);

    /** One that is judged on the registers and memory, once the routine has returned. */
    interface OnReturn extends Rule {
        /** Rules with one id make one finding, which the first of them words. */
        RuleId id();

        Expr broken(Judgement state);
    }

    /** One that follows the call as it runs. */
    abstract class Watching implements Rule {
        private final FindingKind kind;
        private final Monitor monitor;

        protected Watching(FindingKind kind, Monitor monitor) {
            this.kind = kind;
            this.monitor = monitor;
        }

        public final Monitor monitor() {
            return monitor;
        }

        /** A stray access is known by its instruction. Where a call was when it broke another rule is a matter of chance. */
        public RuleId id(Trip trip, Listing listing) {
            return kind.isStray() ? RuleId.ofInstruction(kind, trip, listing) : new RuleId(kind, "the routine");
        }

        @Override
        public boolean standsAlone() {
            return monitor.ending().isPresent();
        }
    }

    /** One that shows a fault in the user's files, and not in the routine. */
    interface Refusing extends Rule {
        InputException refusal(LastCase run);

        @Override
        default boolean standsAlone() {
            return true;
        }

        @Override
        default Account explain(Replayed run) {
            throw refusal(run);
        }
    }
}
