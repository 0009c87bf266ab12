package dev.bt.compile.jvm;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.bt.runtime.Fn;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Tag;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The body of one method, with short forms of the instructions that generated code uses most. */
public final class Code extends MethodVisitor {
    public static final int THIS_SLOT = 0;
    public static final int RECEIVER_SLOT = 1;

    /** Where {@code callMany} has its array. */
    public static final int ARGUMENTS_SLOT = 2;

    private static final String NIL = Names.of(Nil.class);
    private static final String NIL_TYPE = Names.typeOf(NIL);
    private static final String BOX_PAIR = "(" + Names.PAIR + ")" + Names.OBJECT_TYPE;

    public Code(ClassVisitor owner, int access, String name, String descriptor) {
        super(ASM9, owner.visitMethod(access, name, descriptor, null, null));
        visitCode();
    }

    /** Starts the method of {@code Fn} that takes {@code count} arguments. */
    public static Code ofCall(ClassVisitor owner, int count) {
        return isDirect(count)
                ? new Code(owner, ACC_PUBLIC, "call" + count, Names.call(count))
                : new Code(owner, ACC_PUBLIC, "callMany", Names.CALL_MANY);
    }

    /** Whether that many arguments travel as pairs and not in an array. */
    public static boolean isDirect(int count) {
        return count <= Fn.DIRECT_ARGUMENTS;
    }

    /** Where a direct call has the reference of an argument; its bits follow. */
    public static int argumentSlot(int index) {
        return 2 + 3 * index;
    }

    /** Where a call with {@code count} arguments has its caller's context; the depth of calls follows. */
    public static int callerSlot(int count) {
        return isDirect(count) ? argumentSlot(count) : ARGUMENTS_SLOT + 1;
    }

    public void op(int... opcodes) {
        for (int opcode : opcodes) {
            visitInsn(opcode);
        }
    }

    public void load(int slot) {
        visitVarInsn(ALOAD, slot);
    }

    public void loadArgument(int index) {
        load(argumentSlot(index));
        visitVarInsn(LLOAD, argumentSlot(index) + 1);
    }

    /** Pushes the context in a slot and the depth of calls that follows it. */
    public void loadCaller(int slot) {
        load(slot);
        visitVarInsn(ILOAD, slot + 1);
    }

    public void pushInt(int value) {
        if (value >= -1 && value <= 5) {
            visitInsn(ICONST_0 + value);
        } else if (value == (short) value) {
            visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
        } else {
            visitLdcInsn(value);
        }
    }

    public void pushLong(long value) {
        if (value == 0 || value == 1) {
            visitInsn(LCONST_0 + (int) value);
        } else {
            visitLdcInsn(value);
        }
    }

    public void pushDouble(double value) {
        if (Double.doubleToRawLongBits(value) == 0) {
            visitInsn(DCONST_0);
        } else {
            visitLdcInsn(value);
        }
    }

    public void push(Tag tag) {
        visitFieldInsn(GETSTATIC, Names.TAG, tag.name(), Names.TAG_TYPE);
    }

    public void push(Nil nil) {
        visitFieldInsn(GETSTATIC, NIL, nil.name(), NIL_TYPE);
    }

    public void cast(String internalName) {
        if (!internalName.equals(Names.OBJECT)) {
            visitTypeInsn(CHECKCAST, internalName);
        }
    }

    public void getField(String owner, String name, String descriptor) {
        visitFieldInsn(GETFIELD, owner, name, descriptor);
    }

    public void invokeStatic(String owner, String name, String descriptor) {
        visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
    }

    public void invokeVirtual(String owner, String name, String descriptor) {
        visitMethodInsn(INVOKEVIRTUAL, owner, name, descriptor, false);
    }

    /** Calls the method of {@code Fn} that takes {@code count} arguments. */
    public void invokeCall(String owner, int count) {
        if (isDirect(count)) {
            invokeVirtual(owner, "call" + count, Names.call(count));
        } else {
            invokeVirtual(owner, "callMany", Names.CALL_MANY);
        }
    }

    /** Turns the pair on the stack into its value. */
    public void boxPair() {
        invokeStatic(Names.TAG, "box", BOX_PAIR);
    }

    /** Turns the primitive on the stack into an instance of {@code box}. */
    public void boxPrimitive(Class<?> box, String primitive) {
        invokeStatic(Type.getInternalName(box), "valueOf", "(" + primitive + ")" + Type.getDescriptor(box));
    }

    public void end() {
        visitMaxs(0, 0);
        visitEnd();
    }
}
