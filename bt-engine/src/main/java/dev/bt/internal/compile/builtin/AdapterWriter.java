package dev.bt.internal.compile.builtin;

import static dev.bt.internal.compile.jvm.JvmNames.OBJECT;
import static dev.bt.internal.compile.jvm.JvmNames.OBJECT_TYPE;
import static dev.bt.internal.compile.jvm.JvmNames.RUN_TYPE;
import static dev.bt.internal.compile.jvm.RuntimeMember.BOX_BOOL;
import static dev.bt.internal.compile.jvm.RuntimeMember.BOX_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.CALLED_FROM;
import static dev.bt.internal.compile.jvm.RuntimeMember.CHARS_OF_VALUE;
import static dev.bt.internal.compile.jvm.RuntimeMember.CHECK_COUNT;
import static dev.bt.internal.compile.jvm.RuntimeMember.CHECK_DEADLINE;
import static dev.bt.internal.compile.jvm.RuntimeMember.CHECK_POLICY;
import static dev.bt.internal.compile.jvm.RuntimeMember.EXPECT_ARGUMENT;
import static dev.bt.internal.compile.jvm.RuntimeMember.FLOAT_OF_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.FLOAT_OF_VALUE;
import static dev.bt.internal.compile.jvm.RuntimeMember.GIVE_FLOAT;
import static dev.bt.internal.compile.jvm.RuntimeMember.GIVE_INT;
import static dev.bt.internal.compile.jvm.RuntimeMember.GIVE_UNBOXED;
import static dev.bt.internal.compile.jvm.RuntimeMember.GLANCE_AT_DEADLINE;
import static dev.bt.internal.compile.jvm.RuntimeMember.INT_OF_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.INT_OF_VALUE;
import static dev.bt.internal.compile.jvm.RuntimeMember.IS_PLAIN;
import static dev.bt.internal.compile.jvm.RuntimeMember.MISSING_ARGUMENT;
import static dev.bt.internal.compile.jvm.RuntimeMember.NEW_NATIVE_FN;
import static dev.bt.internal.compile.jvm.RuntimeMember.REST_ARGUMENTS;
import static dev.bt.internal.compile.jvm.RuntimeMember.RUN_OF_CONTEXT;
import static dev.bt.internal.compile.jvm.RuntimeMember.TEXT_OF_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.TEXT_OF_VALUE;
import static dev.bt.internal.compile.jvm.RuntimeMember.TRUTH_OF_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.TRUTH_OF_VALUE;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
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
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.bt.annot.Default;
import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.compile.jvm.FrameComputingWriter;
import dev.bt.internal.compile.jvm.GeneratedLoader;
import dev.bt.internal.compile.jvm.JvmNames;
import dev.bt.internal.compile.jvm.RuntimeMember;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.NativeFn;
import dev.bt.spi.value.Nil;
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

    private static final String OWN_LIBRARY = "dev.bt.internal.lib.";
    private static final String STRING_TYPE = "Ljava/lang/String;";

    private final Member member;
    private final Code code;
    private final int count;
    private final int runSlot;

    private AdapterWriter(Member member, FrameComputingWriter adapter, int count) {
        this.member = member;
        this.code = Code.overriding(adapter, RuntimeMember.call(count));
        this.count = count;
        this.runSlot = Code.callerSlot(count) + 2;
    }

    static NativeFn link(Member member) {
        String name = "Builtin$" + member.signature().name();
        FrameComputingWriter adapter = new FrameComputingWriter(name, NATIVE_FN);
        Code constructor = Code.overriding(adapter, NEW_NATIVE_FN);
        constructor.load(Code.THIS_SLOT);
        constructor.load(1);
        constructor.invoke(NEW_NATIVE_FN);
        constructor.op(RETURN);
        constructor.end();

        Code isPlain = Code.overriding(adapter, IS_PLAIN);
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
        return method.descriptor().contains(RUN_TYPE) || method.descriptor().contains(JvmNames.SCRIPT_RUN_TYPE);
    }

    private void write() {
        Declaration declaration = member.declaration();
        boolean guarded = declaration.permission() != Permission.NONE
                || declaration.inRequest() != InRequest.ALLOWED
                || mayDoAnything();
        code.load(Code.callerSlot(count));
        code.get(RUN_OF_CONTEXT);
        code.visitVarInsn(ASTORE, runSlot);
        checkDeadline(guarded ? CHECK_DEADLINE : GLANCE_AT_DEADLINE);
        if (guarded) {
            code.load(Code.THIS_SLOT);
            code.load(runSlot);
            code.invoke(CHECK_POLICY);
        }
        checkCount(declaration.mostArguments());
        Member.Signature fastPath = fastPath();
        if (fastPath == null && takesRun(member.signature())) {
            code.load(runSlot);
            code.loadCaller(Code.callerSlot(count));
            code.invoke(CALLED_FROM);
        }
        Member.Signature method = fastPath != null ? fastPath : member.signature();
        code.load(runSlot);
        invoke(method, fastPath != null);
        giveResult(Type.getReturnType(method.descriptor()));
        if (guarded) {
            checkDeadline(CHECK_DEADLINE);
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
        code.invoke(CHECK_COUNT);
    }

    /** A host's function may wait or write files without declaring it. */
    private boolean mayDoAnything() {
        return !member.owner().getName().startsWith(OWN_LIBRARY);
    }

    private void checkDeadline(RuntimeMember method) {
        code.load(runSlot);
        code.invoke(method);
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
            if (JvmNames.isRun(type)) {
                code.load(runSlot);
            } else if (receiverDue) {
                code.load(Code.RECEIVER_SLOT);
                convert(type, false, null);
                receiverDue = false;
            } else if (unboxed) {
                code.loadArgument(index++);
                types.next();
            } else {
                pushArgument(index++, type);
            }
        }
        code.invoke(method.isStatic(), owner, method.name(), method.descriptor());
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
            convert(type, true, parameter.name());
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
        convert(type, false, parameter.name());
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(absent);
        pushAbsent(type, parameter);
        code.visitLabel(done);
    }

    private void pushRest(int from) {
        if (!Code.isDirect(count)) {
            code.load(Code.ARGUMENTS_SLOT);
            code.pushInt(from);
            code.invoke(REST_ARGUMENTS);
            return;
        }
        code.pushInt(Math.max(0, count - from));
        code.visitTypeInsn(ANEWARRAY, OBJECT);
        for (int index = from; index < count; index++) {
            code.op(DUP);
            code.pushInt(index - from);
            code.loadArgument(index);
            code.invoke(BOX_PAIR);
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
            code.invoke(MISSING_ARGUMENT);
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
     * Converts what is on the stack, a pair or a boxed value, to a parameter's type.
     *
     * @param parameter its name, or null for the receiver, whose class is known to be right
     */
    private void convert(Type type, boolean isPair, @Nullable String parameter) {
        String to = type.getDescriptor();
        RuntimeMember conversion = switch (to) {
            case "J" -> isPair ? INT_OF_PAIR : INT_OF_VALUE;
            case "D" -> isPair ? FLOAT_OF_PAIR : FLOAT_OF_VALUE;
            case "Z" -> isPair ? TRUTH_OF_PAIR : TRUTH_OF_VALUE;
            case STRING_TYPE -> isPair ? TEXT_OF_PAIR : TEXT_OF_VALUE;
            default -> null;
        };
        if (conversion != null) {
            code.invoke(conversion);
            return;
        }
        if (type.getSort() != Type.OBJECT) {
            throw new IllegalArgumentException(
                    "the built-in '" + member.declaration().name() + "' cannot take a " + type.getClassName()
                            + "; use long, double, boolean, String or Object");
        }
        if (isPair) {
            code.invoke(BOX_PAIR);
        }
        if (to.equals(Type.getDescriptor(CharSequence.class))) {
            code.invoke(CHARS_OF_VALUE);
            return;
        }
        if (parameter != null && !to.equals(OBJECT_TYPE)) {
            code.visitLdcInsn(type);
            code.load(Code.THIS_SLOT);
            code.visitLdcInsn(parameter);
            code.invoke(EXPECT_ARGUMENT);
        }
        code.cast(type.getInternalName());
    }

    /** Turns the run and the result on the stack into the reference of a pair. */
    private void giveResult(Type type) {
        switch (type.getSort()) {
            case Type.VOID -> code.push(Nil.EMPTY);
            case Type.BOOLEAN -> code.invoke(BOX_BOOL);
            case Type.DOUBLE -> code.invoke(GIVE_FLOAT);
            case Type.INT, Type.LONG -> {
                if (type.getSort() == Type.INT) {
                    code.op(I2L);
                }
                code.invoke(GIVE_INT);
            }
            default -> code.invoke(GIVE_UNBOXED);
        }
    }
}
