package dev.bt.internal.lib.regex.emit;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.bt.internal.lib.regex.match.Trail;
import dev.bt.internal.lib.regex.steps.StepGraph;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes the class of a pattern. It is a hidden class, which unloads once its one instance is out of use. */
public final class PatternClass {
    /** More steps than this never fit in a method. */
    public static final int MOST_STEPS = 1000;

    /** HotSpot compiles no method of this size, and would run it far slower than the interpreter of steps does. */
    private static final int HUGE_METHOD = 8000;

    /**
     * A shorter method is padded. HotSpot would inline it into the search as soon as it appears there, before it has a
     * profile, and leave it several times slower for good.
     */
    private static final int LARGEST_INLINED = 325;

    private static final String BASE = Type.getInternalName(CompiledPattern.class);
    private static final String NAME = BASE + "Code";

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final List<Object> constants = new ArrayList<>();

    private PatternClass() {}

    /** Null if the pattern is too large, or has a loop that only the interpreter's record of visits can end. */
    public static @Nullable CompiledPattern compile(StepGraph graph) {
        return graph.hasEmptyLoop() || graph.steps().size() > MOST_STEPS ? null : new PatternClass().write(graph);
    }

    private @Nullable CompiledPattern write(StepGraph graph) {
        writer.visit(V17, ACC_FINAL, NAME, null, BASE, null);
        String descriptor = Type.getMethodDescriptor(
                Type.INT_TYPE, Type.getType(Trail.class), Type.getType(String.class), Type.INT_TYPE);
        MethodVisitor attempt = writer.visitMethod(ACC_PUBLIC, "attempt", descriptor, null, null);
        new StepWriter(graph, new MatchCode(attempt, this)).write();
        Label end = new Label();
        attempt.visitLabel(end);
        if (end.getOffset() >= HUGE_METHOD) {
            return null;
        }
        for (int size = end.getOffset(); size <= LARGEST_INLINED; size++) {
            attempt.visitInsn(NOP);
        }
        attempt.visitMaxs(0, 0);
        writeConstructor();
        writeInitializer();
        try {
            return (CompiledPattern) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(writer.toByteArray(), constants.toArray(), true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the class of a regex does not load", e);
        }
    }

    /** Loads an object from a static final field, which the JIT treats as a constant. */
    void loadConstant(MethodVisitor method, Object value) {
        if (!constants.contains(value)) {
            constants.add(value);
        }
        visitConstant(method, GETSTATIC, constants.indexOf(value));
    }

    private void visitConstant(MethodVisitor method, int opcode, int index) {
        method.visitFieldInsn(opcode, NAME, "constant" + index, descriptorOf(index));
    }

    private String descriptorOf(int index) {
        return Type.getDescriptor(constants.get(index).getClass());
    }

    private void writeConstructor() {
        MethodVisitor method = writer.visitMethod(0, "<init>", "()V", null, null);
        method.visitVarInsn(ALOAD, 0);
        method.visitMethodInsn(INVOKESPECIAL, BASE, "<init>", "()V", false);
        method.visitInsn(RETURN);
        method.visitMaxs(0, 0);
    }

    private void writeInitializer() {
        MethodVisitor method = writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
        Type lookup = Type.getType(Lookup.class);
        method.visitMethodInsn(
                INVOKESTATIC,
                Type.getInternalName(MethodHandles.class),
                "lookup",
                Type.getMethodDescriptor(lookup),
                false);
        method.visitMethodInsn(
                INVOKESTATIC,
                Type.getInternalName(PatternClass.class),
                "constantsOf",
                Type.getMethodDescriptor(Type.getType(Object[].class), lookup),
                false);
        for (int index = 0; index < constants.size(); index++) {
            writer.visitField(ACC_STATIC | ACC_FINAL, "constant" + index, descriptorOf(index), null, null);
            method.visitInsn(DUP);
            method.visitLdcInsn(index);
            method.visitInsn(AALOAD);
            method.visitTypeInsn(
                    CHECKCAST, Type.getInternalName(constants.get(index).getClass()));
            visitConstant(method, PUTSTATIC, index);
        }
        method.visitInsn(RETURN);
        method.visitMaxs(0, 0);
    }

    /** A generated class calls this as it loads. */
    static Object[] constantsOf(Lookup generated) throws IllegalAccessException {
        return MethodHandles.classData(generated, ConstantDescs.DEFAULT_NAME, Object[].class);
    }
}
