package dev.bt.internal.compile.ir;

import dev.bt.internal.compile.jvm.ClassFiles;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Operand;
import dev.bt.internal.linkage.Performs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads the {@link Performs} marks of one class. */
final class OpMethodReader extends ClassVisitor {
    /** The start of the descriptors of the mark and of its container. */
    private static final String MARK = "L" + Performs.class.getName().replace('.', '/');

    private final Class<?> owner;
    private final Map<Op, List<OpMethod>> found = new HashMap<>();

    private OpMethodReader(Class<?> owner) {
        super(Opcodes.ASM9);
        this.owner = owner;
    }

    static Map<Op, List<OpMethod>> read(Class<?> owner) {
        OpMethodReader reader = new OpMethodReader(owner);
        ClassFiles.read(owner, reader);
        for (List<OpMethod> methods : reader.found.values()) {
            Collections.sort(methods);
        }
        return reader.found;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String generics, String @Nullable [] exceptions) {
        return new MethodVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                return annotation.startsWith(MARK)
                        ? new Mark(name, descriptor, (access & Opcodes.ACC_STATIC) != 0)
                        : null;
            }
        };
    }

    /** One mark, or the container of several, which names no operation itself. */
    private final class Mark extends AnnotationVisitor {
        private final String method;
        private final String descriptor;
        private final boolean isStatic;
        private final List<Operand> takes = new ArrayList<>();
        private @Nullable Op op;
        private Gives gives = Gives.REFERENCE;
        private boolean changesCells;
        private boolean inArray;

        Mark(String method, String descriptor, boolean isStatic) {
            super(Opcodes.ASM9);
            this.method = method;
            this.descriptor = descriptor;
            this.isStatic = isStatic;
        }

        @Override
        public AnnotationVisitor visitArray(String element) {
            inArray = true;
            return this;
        }

        @Override
        public AnnotationVisitor visitAnnotation(@Nullable String element, String annotation) {
            return new Mark(method, descriptor, isStatic);
        }

        @Override
        public void visit(String element, Object value) {
            changesCells = (Boolean) value;
        }

        @Override
        public void visitEnum(@Nullable String element, String type, String constant) {
            if (inArray) {
                takes.add(ClassFiles.named(Operand.values(), constant));
            } else if ("op".equals(element)) {
                op = ClassFiles.named(Op.values(), constant);
            } else {
                gives = ClassFiles.named(Gives.values(), constant);
            }
        }

        @Override
        public void visitEnd() {
            if (inArray) {
                inArray = false;
            } else if (op != null) {
                List<OpMethod> methods = found.getOrDefault(op, new ArrayList<>());
                methods.add(new OpMethod(owner, method, descriptor, isStatic, takes, gives, changesCells));
                found.put(op, methods);
            }
        }
    }
}
