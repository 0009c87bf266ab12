package dev.bt.compile.ir;

import dev.bt.runtime.Cell;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Global;
import dev.bt.runtime.GrowingText;
import dev.bt.runtime.Run;
import dev.bt.runtime.Shortcuts;
import dev.bt.runtime.Tag;
import dev.bt.runtime.ops.Arithmetic;
import dev.bt.runtime.ops.Bitwise;
import dev.bt.runtime.ops.Calls;
import dev.bt.runtime.ops.Comparison;
import dev.bt.runtime.ops.Concatenation;
import dev.bt.runtime.ops.Containers;
import dev.bt.runtime.ops.Deferred;
import dev.bt.runtime.ops.FieldSite;
import dev.bt.runtime.ops.Iteration;
import dev.bt.runtime.ops.Members;
import dev.bt.runtime.ops.MethodSite;
import dev.bt.runtime.ops.Templates;
import dev.bt.runtime.ops.Throws;
import dev.bt.runtime.ops.Variables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation of the runtime, with the Java methods that do it, the most special first. Choosing the first that fits
 * the operands is all the compiler knows about operators. {@link Overload} explains the signatures.
 */
@SuppressWarnings("ImmutableEnumChecker") // The overloads are looked up on first use, to keep start-up short.
public enum Op {
    ADD(Arithmetic.class, "add(II)I", "add(WW)F", "concat(SA)S", "concat(AS)S", "add(PPr)A"),
    SUBTRACT(Arithmetic.class, "subtract(II)I", "subtract(WW)F", "subtract(FP)F", "subtract(PF)F", "subtract(PPr)A"),
    MULTIPLY(Arithmetic.class, "multiply(II)I", "multiply(WW)F", "multiply(FP)F", "multiply(PF)F", "multiply(PPr)A"),
    DIVIDE(Arithmetic.class, "divide(WW)F", "divide(PP)F"),
    REMAINDER(Arithmetic.class, "remainder(II)I", "remainder(WW)F", "remainder(PPr)A"),
    POWER(Arithmetic.class, "power(PPr)A"),
    INCREMENT(Arithmetic.class, "increment(IJ)I", "increment(FJ)F", "increment(PJr)A"),
    ADD_INTS(Arithmetic.class, "add(JJ)I"),
    MULTIPLY_INTS(Arithmetic.class, "multiply(JJ)I"),

    BIT_AND(Bitwise.class, "and(II)I", "and(PP)I"),
    BIT_OR(Bitwise.class, "or(II)I", "or(PP)I"),
    BIT_XOR(Bitwise.class, "xor(II)I", "xor(PP)I"),
    SHIFT_LEFT(Bitwise.class, "shiftLeft(II)I", "shiftLeft(PP)I"),
    SHIFT_RIGHT(Bitwise.class, "shiftRight(II)I", "shiftRight(PP)I"),
    BIT_NOT(Bitwise.class, "not(P)I"),

    LESS(Comparison.class, "less(II)B", "less(WW)B", "less(PP)B"),
    LESS_EQUAL(Comparison.class, "lessEqual(II)B", "lessEqual(WW)B", "lessEqual(PP)B"),
    GREATER(Comparison.class, "greater(II)B", "greater(WW)B", "greater(PP)B"),
    GREATER_EQUAL(Comparison.class, "greaterEqual(II)B", "greaterEqual(WW)B", "greaterEqual(PP)B"),
    EQUAL(Comparison.class, "equal(II)B", "equal(WW)B", "equalsText(AS)B", "equal(PP)B"),
    SAME(Comparison.class, "equal(II)B", "equal(FF)B", "same(PP)B"),
    NOT(Comparison.class, "not(T)B"),
    IS_NUMBER(Tag.class, "isNumber(R)B"),
    IS_NIL(Comparison.class, "isNil(A)B"),

    START_TEXT(Concatenation.class, "start(K)R"),
    APPEND(Concatenation.class, "append(OI)R", "append(OP)R"),
    APPEND_LITERAL(Concatenation.class, "appendLiteral(OO)R"),
    APPEND_CHARACTER(Concatenation.class, "appendCharacter(OK)R"),
    FINISH_TEXT(Concatenation.class, "finish(O)S"),
    CONTINUE_TEXT(GrowingText.class, "bufferAfter(R)R"),
    FINISH_CONTINUED_TEXT(GrowingText.class, "joined(OO)S"),

    USUAL_SLOT(FieldSite.class, "usualSlot(OR)I"),
    READ_FIELD(FieldSite.class, "read(OOr)A"),
    WRITE_FIELD(FieldSite.class, "write(OOP)V"),
    USUAL_METHOD(MethodSite.class, "usual(OO)R"),
    FIND_METHOD(MethodSite.class, "find(OOr)R"),
    READ_INDEX(Members.class, "element(OITr)A", "read(OATr)A"),
    WRITE_INDEX(Members.class, "setElement(OIAT)V", "write(OAAT)V"),
    FIND_INDEXED_METHOD(Members.class, "method(OATr)R"),
    RECEIVER_OF(Members.class, "receiverOf(OO)R"),

    ELEMENT_TAG(Shortcuts.class, "elementTag(RI)R", "elementTag(RA)R"),
    ELEMENT(Shortcuts.class, "element(RI)R", "element(RA)R"),
    ELEMENT_BITS(Shortcuts.class, "elementBits(RJ)I"),
    UPDATE_ELEMENT(Shortcuts.class, "updateElement(RIP)B", "updateElement(RAP)B"),
    FIELD(Shortcuts.class, "field(ROK)R"),
    FIELD_IN(Shortcuts.class, "fieldIn(RJ)R"),
    FIELD_BITS(Shortcuts.class, "fieldBits(RJ)I"),
    UPDATE_FIELD(Shortcuts.class, "updateField(ROKA)B"),
    METHOD(Shortcuts.class, "method(ROK)R"),

    NEW_ARRAY(Containers.class, "newArray(K)R"),
    COPY_ARRAY(Containers.class, "copyArray(O)R"),
    PUSH(Containers.class, "push(OP)R"),
    NEW_OBJECT(Containers.class, "newObject(OK)R"),
    NEW_REFS(Containers.class, "newRefs(K)R"),
    NEW_BITS(Containers.class, "newBits(K)R"),
    PUT_REF(Containers.class, "put(OKR)R"),
    PUT_BITS(Containers.class, "put(OKJ)R"),
    FILLED_OBJECT(Containers.class, "filledObject(OOO)R"),
    NEW_MEMBERS(Containers.class, "newMembers(O)R"),
    INITIALISE(Containers.class, "initialise(OKP)R"),
    NEW_CLASS(Containers.class, "newClass(OO)R"),
    IS_ARRAY(Containers.class, "isArray(O)B"),
    IS_OBJECT(Containers.class, "isObject(O)B"),
    PART_OF(Containers.class, "part(OKOr)A"),

    LOOP_COUNT(Iteration.class, "count(I)I", "count(A)I"),
    LOOP_BOUND(Iteration.class, "bound(A)I"),
    LOOP_STEP(Iteration.class, "step(A)I"),
    RANGE_STRIDE(Iteration.class, "stride(JJJ)I"),
    RANGE_LAST(Iteration.class, "last(JJJ)I"),
    RANGE_NEXT(Iteration.class, "next(JJ)I"),
    OPEN_LOOP(Iteration.class, "count(I)I", "open(Pr)A"),
    /** Waiting for a stream lets other coroutines run. */
    HAS_ROUND(Iteration.class, "hasRound(IJ)B", "hasRound(PJc)B!"),
    ROUND_ELEMENT(Iteration.class, "element(RJ)R"),
    ROUND_BITS(Iteration.class, "bits(RJ)I"),
    ROUND_VALUE(Iteration.class, "round(IJ)I", "value(AJr)A"),
    ROUND_KEY(Iteration.class, "round(IJ)I", "key(AJr)A"),

    LOAD_CELL(Cell.class, "load(O)A"),
    READ_GLOBAL(Global.class, "read(Or)A"),
    READ_GLOBAL_RECEIVER(Global.class, "readReceiver(Or)A"),
    KNOWN_CALLEE(Global.class, "knownCallee(O)R"),
    GLOBAL_CALLEE(Global.class, "callee(Or)R"),
    CHECK_DEFINABLE(Variables.class, "checkDefinable(OTr)V"),
    READ_ONLY(Variables.class, "readOnly(O)R"),
    USE_ALL(Variables.class, "useAll(OOOr)V!"),
    EXPORT(Variables.class, "export(OOOr)V!"),

    CALLEE(Calls.class, "callee(A)R"),
    BOX(Calls.class, "boxed(O)R"),
    HAS_RECEIVER(Calls.class, "hasReceiver(O)B"),
    OUTER_RECEIVER(Calls.class, "outerReceiver(O)R"),
    SPREAD(Calls.class, "spread(OOOc)A!"),
    HAS_ARGUMENT(Calls.class, "hasArgument(OK)B"),
    ARGUMENT(Calls.class, "argument(OKr)A"),
    IS_PLAIN(Fn.class, "isPlain(O)B"),

    NOTE_ENDING(Run.class, "noteEnding(rT)V"),
    ENDED_IN_DEFINITION(Run.class, "endedInDefinition(r)B"),
    ENTER_TRY(Run.class, "enterTry(r)I"),
    LEAVE_TRY(Run.class, "leaveTry(rJ)V"),
    THROWN(Throws.class, "thrown(Or)R"),
    CAUGHT(Throws.class, "caught(OJr)A!"),
    MALFORMED(Throws.class, "malformed(OKO)R"),
    OPEN_DEFERRED(Deferred.class, "open(c)R"),
    DEFER(Deferred.class, "add(OO)V"),
    FINISH_DEFERRED(Deferred.class, "finish(Or)V!"),
    FINISH_DEFERRED_AFTER(Deferred.class, "finishAfter(OOr)R!"),

    OPEN_TAG(Run.class, "openTag(r)V!"),
    CLOSE_TAG(Run.class, "closeTag(r)V!"),
    PRINT(Templates.class, "print(Or)V"),
    BEGIN_TEMPLATE(Templates.class, "begin(Or)V"),
    BEGIN_TEMPLATE_AFTER(Templates.class, "beginAfter(OOr)V"),
    WRITE_TEXT(Templates.class, "write(Or)V"),
    INSERT(Templates.class, "insert(Ar)V"),
    INSERT_BEFORE(Templates.class, "insertBefore(AOr)V"),
    INSERT_HEAD(Templates.class, "insertHead(Ar)R"),
    END_AFTER_HEAD(Templates.class, "endAfterHead(Rr)S"),
    OUTPUT_SIZE(Templates.class, "size(r)I"),
    ADD_PIECES(Templates.class, "add(AAr)A"),
    JOINS_PIECES(Templates.class, "joinsPieces(Or)B"),
    JOIN_PIECES(Templates.class, "join(OO)S"),
    WHOLE_VALUE(Templates.class, "whole(Ar)A"),
    MARK_OUTPUT(Templates.class, "mark(r)I"),
    REWIND_OUTPUT(Templates.class, "rewind(Jr)V"),
    END_AS_VALUE(Templates.class, "endAsValue(r)S"),
    END_AS_PRINTED(Templates.class, "endAsPrinted(r)V"),
    END_AS_BOTH(Templates.class, "endAsBoth(r)S");

    private final Class<?> owner;
    private final String[] signatures;
    private volatile @Nullable List<Overload> overloads;

    Op(Class<?> owner, String... signatures) {
        this.owner = owner;
        this.signatures = signatures;
    }

    public List<Overload> overloads() {
        List<Overload> found = overloads;
        if (found == null) {
            found = new ArrayList<>();
            for (String signature : signatures) {
                found.add(new Overload(owner, signature));
            }
            overloads = found;
        }
        return found;
    }

    /** The first overload that takes operands of their present types. */
    public Overload select(List<Node> operands) {
        for (Overload overload : overloads()) {
            if (overload.accepts(operands)) {
                return overload;
            }
        }
        throw new IllegalStateException("no overload of " + this + " fits");
    }
}
