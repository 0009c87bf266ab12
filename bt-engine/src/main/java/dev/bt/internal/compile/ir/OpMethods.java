package dev.bt.internal.compile.ir;

import dev.bt.internal.exec.CallStack;
import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Global;
import dev.bt.internal.exec.component.Components;
import dev.bt.internal.exec.ops.Arithmetic;
import dev.bt.internal.exec.ops.Bitwise;
import dev.bt.internal.exec.ops.Calls;
import dev.bt.internal.exec.ops.Comparison;
import dev.bt.internal.exec.ops.Concatenation;
import dev.bt.internal.exec.ops.Containers;
import dev.bt.internal.exec.ops.Deferred;
import dev.bt.internal.exec.ops.FieldSite;
import dev.bt.internal.exec.ops.FunctionShortcuts;
import dev.bt.internal.exec.ops.Iteration;
import dev.bt.internal.exec.ops.Members;
import dev.bt.internal.exec.ops.MethodSite;
import dev.bt.internal.exec.ops.Templates;
import dev.bt.internal.exec.ops.Throws;
import dev.bt.internal.exec.ops.Variables;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.value.Shortcuts;
import dev.bt.internal.value.Tag;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The methods of each operation. A class is read when one of its operations is first needed, to keep start-up short. */
public final class OpMethods {
    private static final Map<Op, List<OpMethod>> KNOWN = new ConcurrentHashMap<>();

    private OpMethods() {}

    /** The methods of an operation, the most special first. */
    public static List<OpMethod> of(Op op) {
        List<OpMethod> methods = KNOWN.get(op);
        if (methods == null) {
            KNOWN.putAll(OpMethodReader.read(ownerOf(op)));
            methods = KNOWN.get(op);
        }
        if (methods == null) {
            throw new IllegalStateException("no method of " + ownerOf(op).getName() + " performs " + op);
        }
        return methods;
    }

    /** The first method that takes operands of their present types. */
    static OpMethod select(Op op, List<IrNode> operands) {
        for (OpMethod method : of(op)) {
            if (method.accepts(operands)) {
                return method;
            }
        }
        throw new IllegalStateException("no method of " + op + " fits");
    }

    static Class<?> ownerOf(Op op) {
        return switch (op) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, POWER, INCREMENT, ADD_INTS, MULTIPLY_INTS ->
                Arithmetic.class;
            case BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT, BIT_NOT -> Bitwise.class;
            case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, SAME, NOT, IS_NIL -> Comparison.class;
            case IS_NUMBER -> Tag.class;
            case TEXT_HEAD, TEXT_PIECE, JOIN_TEXT -> Concatenation.class;
            case USUAL_SLOT, READ_FIELD, WRITE_FIELD -> FieldSite.class;
            case USUAL_METHOD, FIND_METHOD -> MethodSite.class;
            case READ_INDEX, WRITE_INDEX, FIND_INDEXED_METHOD, RECEIVER_OF -> Members.class;
            case ELEMENT_TAG, ELEMENT, ELEMENT_BITS, UPDATE_ELEMENT, FIELD, FIELD_IN, FIELD_BITS, UPDATE_FIELD ->
                Shortcuts.class;
            case METHOD -> FunctionShortcuts.class;
            case NEW_ARRAY,
                    COPY_ARRAY,
                    PUSH,
                    NEW_OBJECT,
                    NEW_REFS,
                    NEW_BITS,
                    PUT_REF,
                    PUT_BITS,
                    FILLED_OBJECT,
                    NEW_MEMBERS,
                    INITIALISE,
                    NEW_CLASS,
                    IS_ARRAY,
                    IS_OBJECT,
                    PART_OF -> Containers.class;
            case LOOP_COUNT,
                    LOOP_BOUND,
                    LOOP_STEP,
                    RANGE_STRIDE,
                    RANGE_LAST,
                    RANGE_NEXT,
                    IS_FORM,
                    FIELD_VALUES,
                    OPEN_LOOP,
                    HAS_ROUND,
                    ROUND_ELEMENT,
                    ROUND_BITS,
                    ROUND_VALUE,
                    ROUND_KEY -> Iteration.class;
            case LOAD_CELL -> Cell.class;
            case READ_GLOBAL, READ_GLOBAL_RECEIVER, READ_TESTED_GLOBAL, KNOWN_CALLEE, GLOBAL_CALLEE -> Global.class;
            case CHECK_DEFINABLE, READ_ONLY, USE_ALL, EXPORT, EXPORT_ONE -> Variables.class;
            case CALLEE, BOX, HAS_RECEIVER, OUTER_RECEIVER, SPREAD, HAS_ARGUMENT, ARGUMENT -> Calls.class;
            case IS_PLAIN -> Fn.class;
            case NOTE_ENDING, ENDED_IN_DEFINITION, ENTER_TRY, LEAVE_TRY, OPEN_TAG, CLOSE_TAG -> CallStack.class;
            case THROWN, CAUGHT, MALFORMED -> Throws.class;
            case OPEN_DEFERRED, DEFER, FINISH_DEFERRED, FINISH_DEFERRED_AFTER -> Deferred.class;
            case PRINT,
                    BEGIN_TEMPLATE,
                    BEGIN_TEMPLATE_AFTER,
                    NEW_SQL,
                    WRITE_TEXT,
                    INSERT,
                    INSERT_BEFORE,
                    INSERT_HEAD,
                    END_AFTER_HEAD,
                    OUTPUT_SIZE,
                    ADD_PIECES,
                    JOINS_PIECES,
                    JOIN_PIECES,
                    WHOLE_VALUE,
                    MARK_OUTPUT,
                    REWIND_OUTPUT,
                    DROP_TEMPLATE,
                    END_AS_VALUE,
                    END_AS_PRINTED,
                    END_AS_BOTH,
                    BEGIN_FILE,
                    END_FILE,
                    BEGIN_BOOLEAN_ATTRIBUTE,
                    END_BOOLEAN_ATTRIBUTE -> Templates.class;
            case RENDER, CALL_IN_BLOCK -> Components.class;
        };
    }
}
