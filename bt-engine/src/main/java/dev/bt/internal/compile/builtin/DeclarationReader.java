package dev.bt.internal.compile.builtin;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.FastPath;
import dev.bt.annot.InRequest;
import dev.bt.annot.MethodsOf;
import dev.bt.annot.Permission;
import dev.bt.annot.Takes;
import dev.bt.internal.compile.jvm.ClassFiles;
import dev.bt.internal.compile.jvm.JvmNames;
import dev.bt.internal.exec.Declaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * Reads the built-ins of a class from its class file. Reflection would be slow to start, and would link the class and
 * so load the libraries of modules that no script uses.
 */
final class DeclarationReader extends ClassVisitor {
    private static final String BUILTIN = Type.getDescriptor(Builtin.class);

    private final Class<?> owner;
    private final Map<String, Object> methodsOf = new HashMap<>();
    private final List<Found> found = new ArrayList<>();

    private DeclarationReader(Class<?> owner) {
        super(Opcodes.ASM9);
        this.owner = owner;
    }

    static List<Member> read(Class<?> owner) {
        DeclarationReader reader = new DeclarationReader(owner);
        ClassFiles.read(owner, reader);
        List<Member> members = new ArrayList<>();
        for (Found member : reader.found) {
            if (!member.builtin.isEmpty()) {
                members.add(reader.complete(member));
            }
        }
        return members;
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
        return descriptor.equals(Type.getDescriptor(MethodsOf.class)) ? new Elements(methodsOf) : null;
    }

    @Override
    public FieldVisitor visitField(
            int access, String name, String descriptor, @Nullable String generics, @Nullable Object value) {
        Found field = new Found(access, name, descriptor);
        found.add(field);
        return new FieldVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                return field.visitAnnotation(annotation, visible);
            }
        };
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String generics, String @Nullable [] exceptions) {
        if ((access & Opcodes.ACC_SYNTHETIC) != 0) {
            return null;
        }
        Found method = new Found(access, name, descriptor);
        found.add(method);
        return method;
    }

    private Member complete(Found member) {
        String name = member.text("name", "");
        if ((member.access & owner.getModifiers() & Opcodes.ACC_PUBLIC) == 0) {
            throw new IllegalArgumentException(
                    "the built-in '" + name + "' and its class " + owner.getName() + " must be public");
        }
        boolean isMethod = member.signature.descriptor().startsWith("(");
        String receiver = null;
        if (!member.signature.isStatic()) {
            receiver = owner.getName();
        } else if (isMethod && methodsOf.get("value") instanceof Type type) {
            receiver = type.getClassName();
        }
        Declaration declaration = new Declaration(
                name,
                owner.getName(),
                receiver,
                isMethod ? member.parameters(receiver != null && member.signature.isStatic()) : null,
                member.text("doc", ""),
                member.text("example", ""),
                member.text("prints", ""),
                ClassFiles.named(InRequest.values(), member.text("inRequest", "ALLOWED")),
                member.text("rejection", ""),
                ClassFiles.named(Permission.values(), member.text("permission", "NONE")),
                Boolean.TRUE.equals(member.builtin.get("constructor")),
                Boolean.TRUE.equals(member.builtin.get("added")),
                member.result().getClassName(),
                member.mayGiveNull,
                member.text("unbuilt", ""));
        List<Member.Signature> fastPaths = new ArrayList<>();
        for (Found other : found) {
            if (name.equals(other.fastPath.get("value"))) {
                fastPaths.add(other.signature);
            }
        }
        return new Member(declaration, owner, member.signature, fastPaths);
    }

    /** What the class file says of one member. */
    private static final class Found extends MethodVisitor {
        final int access;
        final Member.Signature signature;
        final Map<String, Object> builtin = new HashMap<>();
        final Map<String, Object> fastPath = new HashMap<>();
        private final List<String> parameterNames = new ArrayList<>();
        private final Map<Integer, Map<String, Object>> defaults = new HashMap<>();
        private final List<Integer> nullable = new ArrayList<>();
        private final Map<Integer, Map<String, Object>> takes = new HashMap<>();
        boolean mayGiveNull;

        Found(int access, String name, String descriptor) {
            super(Opcodes.ASM9);
            this.access = access;
            this.signature = new Member.Signature(name, descriptor, (access & Opcodes.ACC_STATIC) != 0);
        }

        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            if (descriptor.equals(BUILTIN)) {
                return new Elements(builtin);
            }
            return descriptor.equals(Type.getDescriptor(FastPath.class)) ? new Elements(fastPath) : null;
        }

        @Override
        public void visitParameter(String name, int flags) {
            parameterNames.add(name);
        }

        @Override
        public @Nullable AnnotationVisitor visitParameterAnnotation(int index, String descriptor, boolean visible) {
            if (descriptor.endsWith("/Nullable;")) {
                nullable.add(index);
            }
            boolean isTakes = descriptor.equals(Type.getDescriptor(Takes.class));
            if (!isTakes && !descriptor.equals(Type.getDescriptor(Default.class))) {
                return null;
            }
            Map<String, Object> elements = new HashMap<>();
            (isTakes ? takes : defaults).put(index, elements);
            return new Elements(elements);
        }

        @Override
        public @Nullable AnnotationVisitor visitTypeAnnotation(
                int typeRef, @Nullable TypePath path, String descriptor, boolean visible) {
            TypeReference target = new TypeReference(typeRef);
            mayGiveNull |= target.getSort() == TypeReference.METHOD_RETURN && descriptor.endsWith("/Nullable;");
            return target.getSort() == TypeReference.METHOD_FORMAL_PARAMETER
                    ? visitParameterAnnotation(target.getFormalParameterIndex(), descriptor, visible)
                    : null;
        }

        String text(String element, String absent) {
            return builtin.getOrDefault(element, absent).toString();
        }

        Type result() {
            String descriptor = signature.descriptor();
            return builtin.get("gives") instanceof Type declared
                    ? declared
                    : Type.getType(descriptor.substring(descriptor.indexOf(')') + 1));
        }

        List<Declaration.Parameter> parameters(boolean takesReceiver) {
            List<Declaration.Parameter> parameters = new ArrayList<>();
            Type[] types = Type.getArgumentTypes(signature.descriptor());
            for (int i = 0; i < types.length; i++) {
                if (!JvmNames.isRun(types[i])) {
                    Map<String, Object> use = takes.getOrDefault(i, Map.of());
                    parameters.add(new Declaration.Parameter(
                            i < parameterNames.size() ? parameterNames.get(i) : "argument" + (parameters.size() + 1),
                            (String) defaults.getOrDefault(i, Map.of()).get("value"),
                            nullable.contains(i),
                            types[i].getSort() == Type.ARRAY,
                            ClassFiles.named(
                                    Takes.Role.values(),
                                    use.getOrDefault("value", "DATA").toString()),
                            use.get("keys") instanceof String keys ? List.of(keys.split(" ")) : List.of()));
                }
            }
            return List.copyOf(parameters.subList(takesReceiver ? 1 : 0, parameters.size()));
        }
    }

    /** Collects an annotation's elements; an enum constant arrives as its name. */
    private static final class Elements extends AnnotationVisitor {
        private final Map<String, Object> elements;

        Elements(Map<String, Object> elements) {
            super(Opcodes.ASM9);
            this.elements = elements;
        }

        @Override
        public void visit(String name, Object value) {
            elements.put(name, value);
        }

        @Override
        public void visitEnum(String name, String descriptor, String value) {
            elements.put(name, value);
        }
    }
}
