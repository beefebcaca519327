package org.z80check.emulator.compile;

import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Expr;

/** One instruction's IR as bytecode, for running code that changes far too often to be compiled whole. */
public abstract class CompiledForm {
    private static final int SLOTS_ARGUMENT = 2;

    CompiledForm() {}

    /** Runs it on the slots, with no monitor. */
    public abstract void run(Bus bus, long[] slots);

    /** The blocks may only load and store. */
    public static CompiledForm of(Expr condition, Block taken, Block notTaken) {
        String base = Type.getInternalName(CompiledForm.class);
        ClassWriter owner = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        owner.visit(Opcodes.V17, Opcodes.ACC_FINAL, base + "Generated", null, base, null);
        Method constructor = new Method(owner.visitMethod(0, "<init>", "()V", null, null));
        constructor.local(Opcodes.ALOAD, Method.THIS);
        constructor.code().visitMethodInsn(Opcodes.INVOKESPECIAL, base, "<init>", "()V", false);
        constructor.emit(Opcodes.RETURN);
        constructor.end();
        Method run = new Method(
                owner.visitMethod(Opcodes.ACC_PUBLIC, "run", "(" + Type.getDescriptor(Bus.class) + "[J)V", null, null));
        run.local(Opcodes.ALOAD, SLOTS_ARGUMENT);
        run.local(Opcodes.ASTORE, Method.SLOTS);
        if (!condition.isConstant()) {
            Label holds = new Label();
            write(run, new Block(Lists.immutable.empty(), Lists.immutable.empty()), List.of(condition))
                    .pushAsInt(condition);
            run.code().visitJumpInsn(Opcodes.IFNE, holds);
            write(run, notTaken, List.of());
            run.emit(Opcodes.RETURN);
            run.code().visitLabel(holds);
        }
        write(run, taken, List.of());
        run.emit(Opcodes.RETURN);
        run.end();
        return TrialCompiler.define(owner, CompiledForm.class, List.of());
    }

    private static ValueEmitter write(Method method, Block block, List<Expr> exitValues) {
        Schedule schedule = new Schedule(block, exitValues);
        ValueEmitter values = new ValueEmitter(method, schedule, ValueEmitter.Holding.SMALL_BLOCK);
        for (Schedule.Step step : schedule.steps()) {
            if (step instanceof Schedule.Keep keep) {
                values.keep(keep.value(), () -> values.compute(keep.value()));
            } else if (step instanceof Schedule.Assign assign) {
                values.assign(assign.assignment());
            } else if (step instanceof Schedule.Perform perform) {
                perform(values, perform.access());
            }
        }
        return values;
    }

    private static void perform(ValueEmitter values, Access access) {
        Method method = values.method();
        String kind = Type.getDescriptor(Access.Kind.class);
        Runnable address = () -> {
            method.local(Opcodes.ALOAD, Method.MACHINE);
            method.code()
                    .visitFieldInsn(
                            Opcodes.GETSTATIC,
                            Type.getInternalName(Access.Kind.class),
                            access.kind().name(),
                            kind);
            values.pushAsInt(access.address());
        };
        BiConsumer<String, String> call = (name, rest) -> method.code()
                .visitMethodInsn(
                        Opcodes.INVOKEINTERFACE, Type.getInternalName(Bus.class), name, "(" + kind + rest, true);
        if (access.kind().reads()) {
            values.keep(access.value(), () -> {
                address.run();
                call.accept("read", "I)I");
                method.emit(Opcodes.I2L);
            });
        } else {
            address.run();
            values.pushAsInt(access.value());
            call.accept("write", "II)V");
        }
    }
}
