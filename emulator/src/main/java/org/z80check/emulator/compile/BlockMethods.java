package org.z80check.emulator.compile;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.machine.Trial;

/** Writes a block as methods that are to be called in order. Each returns {@code RETURNED} unless it gives up. */
final class BlockMethods {
    private BlockMethods() {}

    /** Returns the methods' names. */
    static List<String> write(ClassWriter owner, String prefix, Block block, Trial trial) {
        Schedule schedule = new Schedule(block, List.of());
        boolean small = fitsOneMethod(schedule, trial);
        List<String> names = new ArrayList<>();
        Iterator<Schedule.Step> steps = schedule.steps().iterator();
        while (steps.hasNext()) {
            String name = prefix + "_" + names.size();
            names.add(name);
            Method method = new Method(owner, name);
            if (!small) {
                method.local(Opcodes.ALOAD, Method.MACHINE);
                method.pushInt(schedule.keptCount());
                method.callMachine("scratch", "(I)[J");
                method.local(Opcodes.ASTORE, Method.SCRATCH);
            }
            ValueEmitter.Holding holding = small ? ValueEmitter.Holding.SMALL_BLOCK : ValueEmitter.Holding.LARGE_BLOCK;
            StepEmitter emitter = new StepEmitter(method, schedule, holding, trial);
            while (steps.hasNext() && (small || method.size() < Method.SIZE_TARGET)) {
                emitter.emit(steps.next());
            }
            method.returnInt(CompiledTrial.RETURNED);
            method.end();
        }
        return names;
    }

    private static boolean fitsOneMethod(Schedule schedule, Trial trial) {
        Method draft = Method.draft();
        StepEmitter emitter = new StepEmitter(draft, schedule, ValueEmitter.Holding.SMALL_BLOCK, trial);
        for (Schedule.Step step : schedule.steps()) {
            emitter.emit(step);
            if (draft.size() > Method.SIZE_TARGET) {
                return false;
            }
        }
        return true;
    }
}
