package dev.bt.internal.compile.jvm;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Writes one public final class, and computes its stack map frames without loading any class. */
public final class FrameComputingWriter extends ClassWriter {
    public FrameComputingWriter(String name, String superName) {
        super(COMPUTE_FRAMES);
        visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, superName, null);
    }

    /** Tells whether the methods that are begun from now on may jump. Those that do not need no frames. */
    public void expectJumps(boolean mayJump) {
        setFlags(mayJump ? COMPUTE_FRAMES : COMPUTE_MAXS);
    }

    /** Generated code casts whatever it has merged before using it as more than an Object. */
    @Override
    protected String getCommonSuperClass(String first, String second) {
        return JvmNames.OBJECT;
    }
}
