package org.z80check.emulator.isa;

import java.util.function.Consumer;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Tape;

/**
 * What an instruction does, as IR. If its condition holds, the {@code taken} arm runs, otherwise the other. Each arm
 * assigns PC and TICKS.
 */
public record Behaviour(Expr condition, Tape test, Arm taken, Arm notTaken, Flow flow) {
    /** A block, and the same block ready to interpret. */
    public record Arm(Block block, Tape tape) {
        Arm(Block block) {
            this(block, new Tape(block));
        }

        /** A register's value afterwards, in terms of the block's slots and reads. */
        public Expr assigned(Register register) {
            return block.assignments()
                    .detectOptional(each -> each.target().sameAs(register.variable()))
                    .map(Assignment::value)
                    .orElse(register.variable());
        }
    }

    /** What the taken arm means for control, beyond a new PC. */
    public enum Flow {
        PLAIN,
        CALL,
        RETURN,
        HALT,
        ILLEGAL
    }

    /** Runs {@code definition} once for each outcome of its condition. */
    public static Behaviour define(Cpu cpu, int length, Consumer<Semantics> definition) {
        Semantics taken = new Semantics(cpu, length, true);
        definition.accept(taken);
        Arm takenArm = new Arm(taken.finish());
        Arm otherArm = takenArm;
        if (!taken.condition().isConstant()) {
            Semantics notTaken = new Semantics(cpu, length, false);
            definition.accept(notTaken);
            otherArm = new Arm(notTaken.finish());
        }
        Tape test = new Tape(new Assignment(Register.TAKEN.variable(), taken.condition()));
        return new Behaviour(taken.condition(), test, takenArm, otherArm, taken.flow());
    }

    public static Behaviour of(Expr condition, Block taken, Block notTaken, Flow flow) {
        Arm first = new Arm(taken);
        return new Behaviour(
                condition,
                new Tape(new Assignment(Register.TAKEN.variable(), condition)),
                first,
                condition.isConstant() ? first : new Arm(notTaken),
                flow);
    }

    public boolean isConditional() {
        return !condition.isConstant();
    }

    public Arm arm(boolean conditionHolds) {
        return conditionHolds ? taken : notTaken;
    }
}
