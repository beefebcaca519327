package org.z80check.emulator.compile;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;

import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;

/** Emits a schedule's steps. Ordinary loads and stores that no monitor reacts to are inline, and all else calls the machine. */
record StepEmitter(Method method, ValueEmitter values, Trial trial) {
    StepEmitter(Method method, Schedule schedule, ValueEmitter.Holding holding, Trial trial) {
        this(method, new ValueEmitter(method, schedule, holding), trial);
    }

    void emit(Schedule.Step step) {
        if (step instanceof Schedule.Keep keep) {
            values.keep(keep.value(), () -> values.compute(keep.value()));
        } else if (step instanceof Schedule.Assign assign) {
            values.assign(assign.assignment());
        } else if (step instanceof Schedule.Perform perform) {
            access(perform.access());
        }
    }

    private void access(Access access) {
        values.pushAsInt(access.address());
        method.local(ISTORE, Method.ADDRESS);
        if (access.kind().reads()) {
            values.keep(access.value(), () -> read(access));
            return;
        }
        if (access.kind() == Access.Kind.FETCH) {
            pushMachineAndAddress();
            method.local(Opcodes.LLOAD, Method.CYCLES);
            values.push(access.value());
            method.emit(Opcodes.LADD);
            method.pushInt(access.origin());
            method.callMachine("fetch", "(IJI)V");
            return;
        }
        values.pushAsInt(access.value());
        method.local(ISTORE, Method.VALUE);
        if (access.kind() == Access.Kind.OUT) {
            pushWriteArguments(access);
            method.callMachine("out", "(III)V");
        } else {
            store(access);
        }
    }

    private void read(Access access) {
        switch (access.kind()) {
            case LOAD, PEEK -> load(access);
            case IN -> callToRead("in", access);
            case GARBAGE -> {
                pushMachineAndAddress();
                method.callMachine("garbage", "(I)I");
            }
            case NOISE -> {
                pushMachineAndAddress();
                method.callMachine("noise", "(I)I");
            }
            case STORE, POKE, OUT, COMPARE, FETCH ->
                throw new IllegalArgumentException(access.kind().name());
        }
        method.emit(I2L);
    }

    private void load(Access access) {
        Expr address = access.address();
        if (trial.memory().mayBeSwitched(address)
                || (access.kind() == Access.Kind.LOAD
                        && trial.monitors()
                                .react(
                                        Event.LOAD,
                                        trial.memory().region(address).or(Expr.of(MemoryMap.HELD))))) {
            callToRead("read", access);
            return;
        }
        pushElement(Method.CELLS);
        method.emit(IALOAD);
        if (!address.isConstant() || !trial.memory().has((int) address.min(), MemoryMap.GIVEN | MemoryMap.INPUT)) {
            Label valid = new Label();
            method.emit(DUP);
            method.local(ILOAD, Method.EPOCH);
            method.code().visitJumpInsn(IF_ICMPGE, valid);
            method.emit(POP);
            callToRead("read", access);
            method.code().visitLabel(valid);
        }
        method.pushInt(0xFF);
        method.emit(IAND);
    }

    private void callToRead(String name, Access access) {
        pushMachineAndAddress();
        method.pushInt(origin(access));
        method.callMachine(name, "(II)I");
    }

    private void store(Access access) {
        Label done = new Label();
        Expr ifPlain = trial.memory()
                .region(access.address())
                .and(~MemoryMap.WRITE_ATTRIBUTES)
                .or(Expr.of(MemoryMap.PERMITTED));
        boolean heard = access.kind() == Access.Kind.STORE && trial.monitors().react(Event.STORE, ifPlain);
        if (heard || !isPlain(access)) {
            Label plain = new Label();
            if (!heard) {
                pushElement(Method.ATTRIBUTES);
                method.emit(BALOAD);
                method.pushInt(MemoryMap.WRITE_ATTRIBUTES);
                method.emit(IAND);
                method.pushInt(MemoryMap.PERMITTED);
                method.code().visitJumpInsn(IF_ICMPEQ, plain);
            }
            pushWriteArguments(access);
            method.local(ALOAD, Method.THIS);
            method.code().visitFieldInsn(Opcodes.GETFIELD, TrialCompiler.BASE, "compiledBytes", "Ljava/util/BitSet;");
            method.callMachine("storeUnlessCompiled", "(IIILjava/util/BitSet;)Z");
            method.code().visitJumpInsn(IFNE, done);
            method.returnInt(CompiledTrial.GAVE_UP);
            method.code().visitLabel(plain);
        }
        pushElement(Method.CELLS);
        method.local(ILOAD, Method.VALUE);
        method.local(ILOAD, Method.EPOCH);
        method.emit(IOR, IASTORE);
        method.code().visitLabel(done);
    }

    private boolean isPlain(Access access) {
        int address = (int) access.address().min();
        boolean ordinaryRam = !trial.memory().has(address, MemoryMap.WRITE_ATTRIBUTES & ~MemoryMap.PERMITTED);
        return access.address().isConstant()
                && (access.kind() == Access.Kind.POKE
                        ? ordinaryRam
                        : trial.memory().isPlainlyWritable(address));
    }

    private void pushWriteArguments(Access access) {
        pushMachineAndAddress();
        method.local(ILOAD, Method.VALUE);
        method.pushInt(origin(access));
    }

    private static int origin(Access access) {
        return access.kind() == Access.Kind.POKE || access.kind() == Access.Kind.PEEK
                ? Machine.HARNESS
                : access.origin();
    }

    private void pushMachineAndAddress() {
        pushElement(Method.MACHINE);
    }

    private void pushElement(int array) {
        method.local(ALOAD, array);
        method.local(ILOAD, Method.ADDRESS);
    }
}
