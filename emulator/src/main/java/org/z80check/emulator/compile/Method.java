package org.z80check.emulator.compile;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.SIPUSH;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.z80check.emulator.machine.Machine;

/** A generated method {@code int name(Machine, int node)}, with the machine's arrays in locals. */
final class Method {
    /** HotSpot never compiles a method of more than 8,000 bytes, and counts inlined callees toward a like limit. */
    static final int SIZE_TARGET = 4500;

    static final int SIZE_LIMIT = 8000;

    static final int THIS = 0;
    static final int MACHINE = 1;
    static final int NODE = 2;
    static final int SLOTS = 3;
    static final int CELLS = 4;
    static final int EPOCH = 5;
    static final int ATTRIBUTES = 6;
    static final int SCRATCH = 7;
    static final int ADDRESS = 8;
    static final int VALUE = 9;
    static final int CYCLES = 10;
    static final int FIRST_REGISTER = 12;

    static final String MACHINE_CLASS = Type.getInternalName(Machine.class);
    static final String DESCRIPTOR = "(L" + MACHINE_CLASS + ";I)I";

    private final MethodVisitor code;

    /** One with other arguments, which fills the locals that it needs by itself. */
    Method(MethodVisitor code) {
        this.code = code;
        code.visitCode();
    }

    Method(ClassWriter owner, String name) {
        this(owner.visitMethod(Opcodes.ACC_PRIVATE, name, DESCRIPTOR, null, null));
        fetch("slots", "()[J", ASTORE, SLOTS);
        fetch("cells", "()[I", ASTORE, CELLS);
        fetch("epoch", "()I", ISTORE, EPOCH);
        fetch("attributes", "()[B", ASTORE, ATTRIBUTES);
    }

    /** A method that is written only to learn its size. */
    static Method draft() {
        ClassWriter owner = new ClassWriter(0);
        owner.visit(Opcodes.V17, 0, "Draft", null, "java/lang/Object", null);
        return new Method(owner, "draft");
    }

    MethodVisitor code() {
        return code;
    }

    void emit(int... opcodes) {
        for (int opcode : opcodes) {
            code.visitInsn(opcode);
        }
    }

    void local(int opcode, int index) {
        code.visitVarInsn(opcode, index);
    }

    /** Pushes an array that is in a local, and an index into it. */
    void element(int array, int index) {
        local(ALOAD, array);
        pushInt(index);
    }

    void pushInt(int value) {
        if (value == (short) value) {
            code.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
        } else {
            code.visitLdcInsn(value);
        }
    }

    void pushLong(long value) {
        if (value == 0 || value == 1) {
            emit(LCONST_0 + (int) value);
        } else {
            code.visitLdcInsn(value);
        }
    }

    void callMachine(String name, String descriptor) {
        code.visitMethodInsn(INVOKEVIRTUAL, MACHINE_CLASS, name, descriptor, false);
    }

    void returnInt(int value) {
        pushInt(value);
        emit(IRETURN);
    }

    int size() {
        Label here = new Label();
        code.visitLabel(here);
        return here.getOffset();
    }

    void end() {
        if (size() > SIZE_LIMIT) {
            throw new IllegalStateException("a generated method of " + size() + " bytes would never be compiled");
        }
        code.visitMaxs(0, 0);
        code.visitEnd();
    }

    void fetch(String accessor, String descriptor, int store, int index) {
        local(ALOAD, MACHINE);
        callMachine(accessor, descriptor);
        local(store, index);
    }
}
