package dev.bt.compile.builtin;

import static dev.bt.compile.jvm.Names.OBJECT;
import static dev.bt.compile.jvm.Names.OBJECT_TYPE;
import static dev.bt.compile.jvm.Names.PAIR;
import static dev.bt.compile.jvm.Names.RUN;
import static dev.bt.compile.jvm.Names.RUN_TYPE;
import static dev.bt.compile.jvm.Names.VALUES;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.bt.annot.Default;
import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.compile.jvm.Code;
import dev.bt.compile.jvm.FrameComputingWriter;
import dev.bt.compile.jvm.GeneratedLoader;
import dev.bt.compile.jvm.Names;
import dev.bt.runtime.Declaration;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Fn;
import dev.bt.runtime.NativeFn;
import dev.bt.runtime.Nil;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Writes one call method of the {@link NativeFn} for a built-in: checks, argument conversions and a direct call. */
final class AdapterWriter {
    private static final String NATIVE_FN = Type.getInternalName(NativeFn.class);

    /** Longer calls are rare, and reach {@code callMany} by way of {@link Fn}. */
    private static final int MOST_USUAL_ARGUMENTS = 4;

    private static final String OWN_LIBRARY = "dev.bt.lib.";
    private static final String STRING_TYPE = "Ljava/lang/String;";

    private final Member member;
    private final Code code;
    private final int count;
    private final int runSlot;

    private AdapterWriter(Member member, FrameComputingWriter adapter, int count) {
        this.member = member;
        this.code = Code.ofCall(adapter, count);
        this.count = count;
        this.runSlot = Code.callerSlot(count) + 2;
    }

    static NativeFn link(Member member) {
        String name = "Builtin$" + member.signature().name();
        FrameComputingWriter adapter = new FrameComputingWriter(name, NATIVE_FN);
        String constructorType = "(" + Type.getDescriptor(Declaration.class) + ")V";
        Code constructor = new Code(adapter, ACC_PUBLIC, "<init>", constructorType);
        constructor.load(Code.THIS_SLOT);
        constructor.load(1);
        constructor.visitMethodInsn(INVOKESPECIAL, NATIVE_FN, "<init>", constructorType, false);
        constructor.op(RETURN);
        constructor.end();

        Code isPlain = new Code(adapter, ACC_PUBLIC, "isPlain", "()Z");
        isPlain.pushInt(takesRun(member.signature()) ? 0 : 1);
        isPlain.op(IRETURN);
        isPlain.end();

        for (int count = 0; count <= MOST_USUAL_ARGUMENTS; count++) {
            new AdapterWriter(member, adapter, count).write();
        }
        new AdapterWriter(member, adapter, Fn.DIRECT_ARGUMENTS + 1).write();
        Map<String, byte[]> classes = new HashMap<>();
        classes.put(name, adapter.toByteArray());
        GeneratedLoader loader =
                new GeneratedLoader("bt-builtin", member.owner().getClassLoader(), classes);
        return (NativeFn) loader.instantiate(name, member.declaration());
    }

    private static boolean takesRun(Member.Signature method) {
        return method.descriptor().contains(RUN_TYPE);
    }

    private void write() {
        Declaration declaration = member.declaration();
        boolean guarded = declaration.permission() != Permission.NONE
                || declaration.inRequest() != InRequest.ALLOWED
                || mayDoAnything();
        code.load(Code.callerSlot(count));
        code.getField(Names.CONTEXT, "run", RUN_TYPE);
        code.visitVarInsn(ASTORE, runSlot);
        checkDeadline(guarded ? "checkDeadline" : "glanceAtDeadline");
        if (guarded) {
            code.load(Code.THIS_SLOT);
            code.load(runSlot);
            code.invokeVirtual(NATIVE_FN, "checkPolicy", "(" + RUN_TYPE + ")V");
        }
        checkCount(declaration.mostArguments());
        Member.Signature fastPath = fastPath();
        if (fastPath == null && takesRun(member.signature())) {
            code.load(runSlot);
            code.loadCaller(Code.callerSlot(count));
            code.invokeVirtual(RUN, "calledFrom", "(" + Names.CALLER + ")V");
        }
        Member.Signature method = fastPath != null ? fastPath : member.signature();
        code.load(runSlot);
        invoke(method, fastPath != null);
        giveResult(Type.getReturnType(method.descriptor()));
        if (guarded) {
            checkDeadline("checkDeadline");
        }
        code.op(ARETURN);
        code.end();
    }

    /** A call that is known to have no extra argument needs no check. */
    private void checkCount(int most) {
        if (Code.isDirect(count) && count <= most) {
            return;
        }
        code.load(Code.THIS_SLOT);
        if (Code.isDirect(count)) {
            code.pushInt(count);
        } else {
            code.load(Code.ARGUMENTS_SLOT);
            code.op(ARRAYLENGTH);
        }
        code.invokeVirtual(NATIVE_FN, "checkCount", "(I)V");
    }

    /** A host's function may wait or write files without declaring it. */
    private boolean mayDoAnything() {
        return !member.owner().getName().startsWith(OWN_LIBRARY);
    }

    private void checkDeadline(String method) {
        code.load(runSlot);
        code.invokeVirtual(RUN, method, "()V");
    }

    private Member.@Nullable Signature fastPath() {
        for (Member.Signature method : member.fastPaths()) {
            int others = (takesRun(method) ? 1 : 0) + (method.isStatic() && hasReceiver() ? 1 : 0);
            if (Code.isDirect(count) && Type.getArgumentCount(method.descriptor()) - others == 2 * count) {
                return method;
            }
        }
        return null;
    }

    private boolean hasReceiver() {
        return member.declaration().receiver() != null;
    }

    private void invoke(Member.Signature method, boolean unboxed) {
        String owner = Type.getInternalName(member.owner());
        boolean receiverDue = method.isStatic() && hasReceiver();
        if (!method.isStatic()) {
            code.load(Code.RECEIVER_SLOT);
            code.cast(owner);
        }
        int index = 0;
        Iterator<Type> types =
                List.of(Type.getArgumentTypes(method.descriptor())).iterator();
        while (types.hasNext()) {
            Type type = types.next();
            if (type.getDescriptor().equals(RUN_TYPE)) {
                code.load(runSlot);
            } else if (receiverDue) {
                code.load(Code.RECEIVER_SLOT);
                convert(type, OBJECT_TYPE, null);
                receiverDue = false;
            } else if (unboxed) {
                code.loadArgument(index++);
                types.next();
            } else {
                pushArgument(index++, type);
            }
        }
        if (method.isStatic()) {
            code.invokeStatic(owner, method.name(), method.descriptor());
        } else {
            code.invokeVirtual(owner, method.name(), method.descriptor());
        }
    }

    private void pushArgument(int index, Type type) {
        Declaration.Parameter parameter =
                Objects.requireNonNull(member.declaration().parameters()).get(index);
        if (parameter.rest()) {
            pushRest(index);
        } else if (!Code.isDirect(count)) {
            pushFromArray(index, type, parameter);
        } else if (index < count) {
            code.loadArgument(index);
            convert(type, PAIR, parameter.name());
        } else {
            pushAbsent(type, parameter);
        }
    }

    private void pushFromArray(int index, Type type, Declaration.Parameter parameter) {
        Label absent = new Label();
        Label done = new Label();
        code.load(Code.ARGUMENTS_SLOT);
        code.op(ARRAYLENGTH);
        code.pushInt(index);
        code.visitJumpInsn(IF_ICMPLE, absent);
        code.load(Code.ARGUMENTS_SLOT);
        code.pushInt(index);
        code.op(AALOAD);
        convert(type, OBJECT_TYPE, parameter.name());
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(absent);
        pushAbsent(type, parameter);
        code.visitLabel(done);
    }

    private void pushRest(int from) {
        if (!Code.isDirect(count)) {
            code.load(Code.ARGUMENTS_SLOT);
            code.pushInt(from);
            code.invokeStatic(NATIVE_FN, "rest", "([" + OBJECT_TYPE + "I)[" + OBJECT_TYPE);
            return;
        }
        code.pushInt(Math.max(0, count - from));
        code.visitTypeInsn(ANEWARRAY, OBJECT);
        for (int index = from; index < count; index++) {
            code.op(DUP);
            code.pushInt(index - from);
            code.loadArgument(index);
            code.boxPair();
            code.op(AASTORE);
        }
    }

    private void pushAbsent(Type type, Declaration.Parameter parameter) {
        String value = parameter.defaultValue();
        if (value != null) {
            pushDefault(type, value);
        } else if (parameter.optional()) {
            code.op(ACONST_NULL);
        } else {
            code.load(Code.THIS_SLOT);
            code.visitLdcInsn(parameter.name());
            code.invokeVirtual(NATIVE_FN, "missing", "(" + STRING_TYPE + ")" + Type.getDescriptor(Fault.class));
            code.op(ATHROW);
        }
    }

    private void pushDefault(Type type, String value) {
        switch (type.getSort()) {
            case Type.LONG -> code.pushLong(Long.parseLong(value));
            case Type.DOUBLE -> code.pushDouble(Double.parseDouble(value));
            case Type.BOOLEAN -> code.pushInt(Boolean.parseBoolean(value) ? 1 : 0);
            default -> {
                if (type.getDescriptor().equals(OBJECT_TYPE) && value.equals(Default.EMPTY)) {
                    code.push(Nil.EMPTY);
                } else {
                    code.visitLdcInsn(value);
                }
            }
        }
    }

    /**
     * Converts what is on the stack, a pair or a boxed value as {@code from} says, to a parameter's type.
     *
     * @param parameter its name, or null for the receiver, whose class is known to be right
     */
    private void convert(Type type, String from, @Nullable String parameter) {
        String to = type.getDescriptor();
        String conversion = switch (to) {
            case "J" -> "toInt";
            case "D" -> "toFloat";
            case "Z" -> "isTruthy";
            case STRING_TYPE -> "text";
            default -> null;
        };
        if (conversion != null) {
            code.invokeStatic(VALUES, conversion, "(" + from + ")" + to);
            return;
        }
        if (type.getSort() != Type.OBJECT) {
            throw new IllegalArgumentException(
                    "the built-in '" + member.declaration().name() + "' cannot take a " + type.getClassName()
                            + "; use long, double, boolean, String or Object");
        }
        if (from.equals(PAIR)) {
            code.boxPair();
        }
        if (to.equals(Type.getDescriptor(CharSequence.class))) {
            code.invokeStatic(VALUES, "chars", "(" + OBJECT_TYPE + ")" + to);
            return;
        }
        if (parameter != null && !to.equals(OBJECT_TYPE)) {
            code.visitLdcInsn(type);
            code.load(Code.THIS_SLOT);
            code.visitLdcInsn(parameter);
            String parameters = OBJECT_TYPE + "Ljava/lang/Class;" + Names.typeOf(NATIVE_FN) + STRING_TYPE;
            code.invokeStatic(NATIVE_FN, "expect", "(" + parameters + ")" + OBJECT_TYPE);
        }
        code.cast(type.getInternalName());
    }

    /** Turns the run and the result on the stack into the reference of a pair. */
    private void giveResult(Type type) {
        switch (type.getSort()) {
            case Type.VOID -> code.push(Nil.EMPTY);
            case Type.BOOLEAN -> code.boxPrimitive(Boolean.class, "Z");
            case Type.DOUBLE -> code.invokeVirtual(RUN, "ofFloat", "(D)" + OBJECT_TYPE);
            case Type.INT, Type.LONG -> {
                if (type.getSort() == Type.INT) {
                    code.op(I2L);
                }
                code.invokeVirtual(RUN, "ofInt", "(J)" + OBJECT_TYPE);
            }
            default -> code.invokeVirtual(RUN, "unboxed", "(" + OBJECT_TYPE + ")" + OBJECT_TYPE);
        }
    }
}
