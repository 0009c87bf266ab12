package dev.bt.internal.compile.jvm;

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
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.value.Tag;
import dev.bt.spi.value.Nil;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The body of one method, with short forms of the instructions that generated code uses most. */
public final class Code extends MethodVisitor {
    public static final int THIS_SLOT = 0;
    public static final int RECEIVER_SLOT = 1;

    /** Where {@code callMany} has its array. */
    public static final int ARGUMENTS_SLOT = 2;

    private static final String NIL_TYPE = Type.getDescriptor(Nil.class);
    private static final String TAG_TYPE = Type.getDescriptor(Tag.class);

    public Code(ClassVisitor owner, int access, String name, String descriptor) {
        super(ASM9, owner.visitMethod(access, name, descriptor, null, null));
        visitCode();
    }

    /** Starts the method that overrides a member, or a constructor like it. */
    public static Code overriding(ClassVisitor owner, RuntimeMember member) {
        return new Code(owner, ACC_PUBLIC, member.javaName, member.descriptor);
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
        visitFieldInsn(GETSTATIC, JvmNames.of(Tag.class), tag.name(), TAG_TYPE);
    }

    public void push(Nil nil) {
        visitFieldInsn(GETSTATIC, JvmNames.of(Nil.class), nil.name(), NIL_TYPE);
    }

    public void cast(String internalName) {
        if (!internalName.equals(JvmNames.OBJECT)) {
            visitTypeInsn(CHECKCAST, internalName);
        }
    }

    public void get(RuntimeMember field) {
        int opcode = field.kind == RuntimeMember.Kind.STATIC_FIELD ? GETSTATIC : GETFIELD;
        visitFieldInsn(opcode, field.owner, field.javaName, field.descriptor);
    }

    public void put(RuntimeMember field) {
        visitFieldInsn(PUTFIELD, field.owner, field.javaName, field.descriptor);
    }

    public void invoke(RuntimeMember method) {
        invoke(method, method.owner);
    }

    /** Calls a member as a generated subclass has it. */
    public void invoke(RuntimeMember method, String owner) {
        int opcode = switch (method.kind) {
            case STATIC_METHOD -> INVOKESTATIC;
            case CONSTRUCTOR -> INVOKESPECIAL;
            default -> INVOKEVIRTUAL;
        };
        visitMethodInsn(opcode, owner, method.javaName, method.descriptor, false);
    }

    public void invoke(boolean isStatic, String owner, String name, String descriptor) {
        visitMethodInsn(isStatic ? INVOKESTATIC : INVOKEVIRTUAL, owner, name, descriptor, false);
    }

    public void end() {
        visitMaxs(0, 0);
        visitEnd();
    }
}
