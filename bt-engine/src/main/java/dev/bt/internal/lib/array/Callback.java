package dev.bt.internal.lib.array;

import dev.bt.internal.exec.BoundMethod;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import java.util.Objects;

/**
 * A function that a built-in calls many times, with pairs in and out. A script function gets every argument. A
 * built-in gets only the leading ones that matter, so that {@code each(list.push)} pushes no indexes.
 */
public final class Callback {
    private final Run run;
    private final Context caller;
    private final int depth;
    private final Fn function;
    private final boolean takesAll;
    private final int mostArguments;

    public Callback(Run run, Fn function) {
        this.run = run;
        this.caller = run.caller();
        this.depth = run.callDepth();
        this.function = function;
        this.takesAll = (function instanceof BoundMethod method ? method.target(run) : function) instanceof ScriptFn;
        this.mostArguments = function.mostArguments(run);
    }

    /** Calls with the element at {@code index} of a snapshot, that index and the live array, and gives a pair. */
    Object visit(BtArray snapshot, int index, BtArray live) {
        return visit(snapshot.ref(index), snapshot.bits(index), Tag.INT, index, live);
    }

    /** Calls with the value at {@code position} of a copy, its key and the live object, and gives a pair. */
    Object visit(BtObject copy, int position, BtObject live) {
        // A copy has no gaps and no uncomputed values, so its positions are its slots.
        Object value = Objects.requireNonNull(copy.refIn(position));
        return visit(value, copy.bitsIn(position), copy.keyAt(position), 0, live);
    }

    private Object visit(Object value, long valueBits, Object key, long keyBits, Object container) {
        return returned(
                takesAll
                        ? function.call3(null, value, valueBits, key, keyBits, container, 0, caller, depth)
                        : callWithOne(value, valueBits));
    }

    boolean accepts(BtArray snapshot, int index, BtArray live) {
        return Values.isTruthy(visit(snapshot, index, live), run.bits);
    }

    boolean accepts(BtObject copy, int position, BtObject live) {
        return Values.isTruthy(visit(copy, position, live), run.bits);
    }

    /** As {@link #visit(BtArray, int, BtArray)}, with the result so far before the other arguments. */
    Object fold(Object total, long totalBits, BtArray snapshot, int index, BtArray live) {
        Object element = snapshot.ref(index);
        long bits = snapshot.bits(index);
        return returned(
                takesAll
                        ? function.call4(null, total, totalBits, element, bits, Tag.INT, index, live, 0, caller, depth)
                        : callWithTwo(total, totalBits, element, bits));
    }

    /** Whether a comparing function leaves {@code a} before {@code b}. */
    boolean keepsOrder(Object a, long aBits, Object b, long bBits) {
        Object verdict = returned(callWithTwo(a, aBits, b, bBits));
        return verdict == Tag.INT ? run.bits <= 0 : Values.toFloat(verdict, run.bits) <= 0;
    }

    /** Calls with at least one boxed argument and gives the text of the result. */
    public String text(Object[] args) {
        return Values.text(
                returned(
                        takesAll
                                ? function.spread(null, args, caller, depth)
                                : callWithOne(Tag.refOf(args[0]), Tag.bitsOf(args[0]))),
                run.bits);
    }

    private Object callWithOne(Object a, long aBits) {
        return mostArguments < 1 ? function.call0(null, caller, depth) : function.call1(null, a, aBits, caller, depth);
    }

    private Object callWithTwo(Object a, long aBits, Object b, long bBits) {
        return mostArguments < 2 ? callWithOne(a, aBits) : function.call2(null, a, aBits, b, bBits, caller, depth);
    }

    private Object returned(Object result) {
        run.calledFrom(caller, depth);
        return result;
    }
}
