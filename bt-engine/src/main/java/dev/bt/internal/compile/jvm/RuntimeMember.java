package dev.bt.internal.compile.jvm;

import dev.bt.internal.exec.CallStack;
import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Global;
import dev.bt.internal.exec.NativeFn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.exec.ops.FunctionShortcuts;
import dev.bt.internal.exec.ops.Variables;
import dev.bt.internal.value.Register;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Type;

/**
 * Every field and method that generated code uses or overrides, apart from operations and built-ins. Most scripts need
 * most of them, so they are spelt out and not looked up at start-up; {@code LinkageTest} finds each one.
 */
public enum RuntimeMember {
    RUN_OF_CONTEXT(Kind.FIELD, Context.class, "run", Run.class),
    GLOBALS_OF_CONTEXT(Kind.FIELD, Context.class, "globals", Global[].class),
    CONTEXT_OF_FUNCTION(Kind.FIELD, ScriptFn.class, "context", Context.class),
    CAPTURES_OF_FUNCTION(Kind.FIELD, ScriptFn.class, "captures", Cell[].class),
    RESULT_BITS(Kind.FIELD, Register.class, "bits", long.class),
    CELL_BITS(Kind.FIELD, Cell.class, "bits", long.class),
    CELL_REFERENCE(Kind.FIELD, Cell.class, "ref", Object.class),
    NO_CELLS(Kind.STATIC_FIELD, Cell.class, "NONE", Cell[].class),

    ENTER_CALL(Kind.METHOD, Run.class, "enter", int.class, int.class),
    CALLED_FROM(Kind.METHOD, CallStack.class, "calledFrom", void.class, Context.class, int.class),
    CHECK_DEADLINE(Kind.METHOD, Run.class, "checkDeadline", void.class),
    GLANCE_AFTER_ROUND(Kind.METHOD, Run.class, "glanceAfterRound", void.class),
    GLANCE_AT_DEADLINE(Kind.METHOD, Run.class, "glanceAtDeadline", void.class),
    CHECK_LONG_LOOP(Kind.METHOD, Run.class, "checkLongLoop", void.class),
    GIVE_INT(Kind.METHOD, Register.class, "ofInt", Object.class, long.class),
    GIVE_FLOAT(Kind.METHOD, Register.class, "ofFloat", Object.class, double.class),
    GIVE_UNBOXED(Kind.METHOD, Register.class, "unboxed", Object.class, Object.class),

    NEW_FRAME(Kind.STATIC_METHOD, Variables.class, "frame", Cell[].class, Cell[].class, int.class),
    CAPTURE(Kind.STATIC_METHOD, Variables.class, "capture", Cell[].class, Cell[].class, int[].class),
    STORE_IN_CELL(Kind.STATIC_METHOD, Variables.class, "store", void.class, Object.class, long.class, Cell.class),
    ASSIGN_GLOBAL(
            Kind.STATIC_METHOD, Variables.class, "assign", void.class, Object.class, long.class, Cell.class, Run.class),
    OR_EMPTY(Kind.STATIC_METHOD, Variables.class, "orEmpty", Object.class, Object.class),
    IS_PLAIN_VALUE(Kind.STATIC_METHOD, FunctionShortcuts.class, "isPlainValue", boolean.class, Object.class),
    CONSTANTS_OF(Kind.STATIC_METHOD, UnitLoader.class, "constantsOf", Object[].class, Class.class),

    BOX_PAIR(Kind.STATIC_METHOD, Tag.class, "box", Object.class, Object.class, long.class),
    TRUTH_OF_VALUE(Kind.STATIC_METHOD, Values.class, "isTruthy", boolean.class, Object.class),
    TRUTH_OF_PAIR(Kind.STATIC_METHOD, Values.class, "isTruthy", boolean.class, Object.class, long.class),
    INT_OF_VALUE(Kind.STATIC_METHOD, Values.class, "toInt", long.class, Object.class),
    INT_OF_PAIR(Kind.STATIC_METHOD, Values.class, "toInt", long.class, Object.class, long.class),
    FLOAT_OF_VALUE(Kind.STATIC_METHOD, Values.class, "toFloat", double.class, Object.class),
    FLOAT_OF_PAIR(Kind.STATIC_METHOD, Values.class, "toFloat", double.class, Object.class, long.class),
    TEXT_OF_VALUE(Kind.STATIC_METHOD, Values.class, "text", String.class, Object.class),
    TEXT_OF_PAIR(Kind.STATIC_METHOD, Values.class, "text", String.class, Object.class, long.class),
    CHARS_OF_VALUE(Kind.STATIC_METHOD, Values.class, "chars", CharSequence.class, Object.class),

    NEW_SCRIPT_FN(Kind.CONSTRUCTOR, ScriptFn.class, "<init>", void.class, Context.class, Cell[].class),
    REBIND(Kind.METHOD, ScriptFn.class, "rebind", ScriptFn.class, Context.class, Cell[].class),
    GLOBAL_NAMES(Kind.METHOD, ScriptFn.class, "globalNames", List.class),
    IS_PLAIN(Kind.METHOD, Fn.class, "isPlain", boolean.class),
    CALL_MANY(Kind.METHOD, Fn.class, "callMany", Object.class, Object.class, Object[].class, Context.class, int.class),
    CALL_0(0),
    CALL_1(1),
    CALL_2(2),
    CALL_3(3),
    CALL_4(4),
    CALL_5(5),
    CALL_6(6),

    NEW_NATIVE_FN(Kind.CONSTRUCTOR, NativeFn.class, "<init>", void.class, Declaration.class),
    CHECK_POLICY(Kind.METHOD, NativeFn.class, "checkPolicy", void.class, Run.class),
    CHECK_COUNT(Kind.METHOD, NativeFn.class, "checkCount", void.class, int.class),
    MISSING_ARGUMENT(Kind.METHOD, NativeFn.class, "missing", Fault.class, String.class),
    EXPECT_ARGUMENT(
            Kind.STATIC_METHOD,
            NativeFn.class,
            "expect",
            Object.class,
            Object.class,
            Class.class,
            NativeFn.class,
            String.class),
    REST_ARGUMENTS(Kind.STATIC_METHOD, NativeFn.class, "rest", Object[].class, Object[].class, int.class),

    BOX_INT(Kind.STATIC_METHOD, Long.class, "valueOf", Long.class, long.class),
    BOX_FLOAT(Kind.STATIC_METHOD, Double.class, "valueOf", Double.class, double.class),
    BOX_BOOL(Kind.STATIC_METHOD, Boolean.class, "valueOf", Boolean.class, boolean.class),
    BITS_OF_FLOAT(Kind.STATIC_METHOD, Double.class, "doubleToRawLongBits", long.class, double.class),
    FLOAT_OF_BITS(Kind.STATIC_METHOD, Double.class, "longBitsToDouble", double.class, long.class),
    NON_NULL(Kind.STATIC_METHOD, Objects.class, "nonNull", boolean.class, Object.class);

    enum Kind {
        FIELD,
        STATIC_FIELD,
        METHOD,
        STATIC_METHOD,
        CONSTRUCTOR
    }

    private static final List<RuntimeMember> DIRECT_CALLS =
            List.of(CALL_0, CALL_1, CALL_2, CALL_3, CALL_4, CALL_5, CALL_6);

    final Kind kind;
    final String owner;
    final String javaName;
    final String descriptor;

    /** @param type the field's type, or what the method returns */
    RuntimeMember(Kind kind, Class<?> owner, String javaName, Class<?> type, Class<?>... parameters) {
        this.kind = kind;
        this.owner = JvmNames.of(owner);
        this.javaName = javaName;
        StringBuilder text = new StringBuilder();
        if (kind != Kind.FIELD && kind != Kind.STATIC_FIELD) {
            text.append('(');
            for (Class<?> parameter : parameters) {
                text.append(Type.getDescriptor(parameter));
            }
            text.append(')');
        }
        this.descriptor = text.append(Type.getDescriptor(type)).toString();
    }

    RuntimeMember(int pairs) {
        this(Kind.METHOD, Fn.class, "call" + pairs, Object.class, directCallParameters(pairs));
    }

    private static Class<?>[] directCallParameters(int pairs) {
        Class<?>[] parameters = new Class<?>[2 * pairs + 3];
        parameters[0] = Object.class;
        for (int i = 0; i < pairs; i++) {
            parameters[2 * i + 1] = Object.class;
            parameters[2 * i + 2] = long.class;
        }
        parameters[2 * pairs + 1] = Context.class;
        parameters[2 * pairs + 2] = int.class;
        return parameters;
    }

    /** The method of {@code Fn} that takes {@code count} arguments. */
    public static RuntimeMember call(int count) {
        return Code.isDirect(count) ? DIRECT_CALLS.get(count) : CALL_MANY;
    }
}
