package org.z80check.emulator.compile;

import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.LXOR;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Monitor;

/** Emits expressions as longs, without branches: on random inputs a branch is mispredicted half the time. */
record ValueEmitter(Method method, Schedule schedule, Holding holding) {
    /** Where values live. */
    enum Holding {
        /** Slots in their array, kept values in locals. */
        SMALL_BLOCK,
        /** Kept values in the scratch array, so the block can be cut into methods anywhere. */
        LARGE_BLOCK,
        /** Registers in locals as well. */
        ROUTINE
    }

    static int localOf(int registerSlot) {
        return Method.FIRST_REGISTER + 2 * registerSlot;
    }

    void push(Expr value) {
        int number = schedule.numberOf(value);
        if (number < 0) {
            compute(value);
        } else if (holding == Holding.LARGE_BLOCK) {
            method.element(Method.SCRATCH, number);
            method.emit(LALOAD);
        } else {
            method.local(LLOAD, keptLocal(number));
        }
    }

    void pushAsInt(Expr value) {
        if (value.isConstant()) {
            method.pushInt((int) value.min());
        } else {
            push(value);
            method.emit(L2I);
        }
    }

    /** Keeps the long that {@code source} leaves on the stack as {@code value}. */
    void keep(Expr value, Runnable source) {
        int number = schedule.numberOf(value);
        if (holding == Holding.LARGE_BLOCK) {
            method.element(Method.SCRATCH, number);
            source.run();
            method.emit(LASTORE);
        } else {
            source.run();
            method.local(LSTORE, keptLocal(number));
        }
    }

    void assign(Assignment assignment) {
        int slot = assignment.target().slot();
        if (inLocal(slot)) {
            push(assignment.value());
            method.local(LSTORE, localOf(slot));
        } else {
            method.element(Method.SLOTS, slot);
            push(assignment.value());
            method.emit(LASTORE);
        }
    }

    void compute(Expr value) {
        if (value instanceof Operation operation) {
            operate(operation);
        } else if (!(value instanceof Variable variable)) {
            method.pushLong(value.min());
        } else if (variable.sameAs(Monitor.CYCLES)) {
            method.local(LLOAD, Method.CYCLES);
        } else if (inLocal(variable.slot())) {
            method.local(LLOAD, localOf(variable.slot()));
        } else {
            method.element(Method.SLOTS, variable.slot());
            method.emit(LALOAD);
        }
    }

    private void operate(Operation operation) {
        if (operation.operator() == Operator.SELECT && extreme(operation)) {
            return;
        }
        if (operation.operator() == Operator.SELECT
                && operation.operand(1).isConstant()
                && operation.operand(2).isConstant()) {
            push(operation.operand(0));
            method.pushLong(operation.operand(1).min() - operation.operand(2).min());
            method.emit(LMUL);
            push(operation.operand(2));
            method.emit(LADD);
            return;
        }
        if (operation.operator() == Operator.SELECT) {
            // otherwise ^ ((otherwise ^ then) & -condition)
            push(operation.operand(2));
            method.emit(DUP2);
            push(operation.operand(1));
            method.emit(LXOR);
            push(operation.operand(0));
            method.emit(LNEG, LAND, LXOR);
            return;
        }
        Expr right = operation.operand(1);
        push(operation.operand(0));
        if (operation.operator() == Operator.SHL || operation.operator() == Operator.SHR) {
            pushAsInt(right);
        } else {
            push(right);
        }
        switch (operation.operator()) {
            case ADD -> method.emit(LADD);
            case SUB -> method.emit(LSUB);
            case MUL -> method.emit(LMUL);
            case DIV -> callOperator("divide");
            case REM -> callOperator("remainder");
            case AND -> method.emit(LAND);
            case OR -> method.emit(LOR);
            case XOR -> method.emit(LXOR);
            case SHL -> method.emit(LSHL);
            case SHR -> method.emit(LSHR);
            case EQ -> equal(operation.operand(0).min() >= 0 && right.min() >= 0);
            case LT -> signOf(LSUB);
            case SELECT -> throw new AssertionError();
        }
    }

    /** The JVM has branch-free forms of min and max, but only for ints. It says whether this choice was one. */
    private boolean extreme(Operation choice) {
        Expr then = choice.operand(1);
        Expr otherwise = choice.operand(2);
        if (!(choice.operand(0) instanceof Operation test)
                || test.operator() != Operator.LT
                || choice.range().signedBits() > Integer.SIZE) {
            return false;
        }
        boolean least = test.operands().equals(List.of(then, otherwise));
        if (!least && !test.operands().equals(List.of(otherwise, then))) {
            return false;
        }
        pushAsInt(then);
        pushAsInt(otherwise);
        method.code().visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Math", least ? "min" : "max", "(II)I", false);
        method.emit(Opcodes.I2L);
        return true;
    }

    private void equal(boolean unsigned) {
        if (unsigned) {
            method.emit(LXOR, LCONST_1);
            signOf(LSUB);
        } else {
            method.emit(LXOR, DUP2, LNEG);
            signOf(LOR);
            method.emit(LCONST_1, LXOR);
        }
    }

    private void signOf(int opcode) {
        method.emit(opcode);
        method.pushInt(63);
        method.emit(LUSHR);
    }

    private void callOperator(String name) {
        method.code().visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Operator.class), name, "(JJ)J", false);
    }

    private boolean inLocal(int slot) {
        return holding == Holding.ROUTINE && slot < Register.SLOTS;
    }

    private int keptLocal(int number) {
        return localOf(holding == Holding.ROUTINE ? Register.SLOTS + number : number);
    }
}
