package dev.bt.runtime.ops;

import static dev.bt.linkage.Operand.BOXED;
import static dev.bt.linkage.Operand.PAIR;
import static dev.bt.linkage.Operand.SMALL_INT;

import dev.bt.linkage.Gives;
import dev.bt.linkage.Op;
import dev.bt.linkage.Performs;
import dev.bt.runtime.BtArray;
import dev.bt.runtime.Context;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Methods;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Run;
import org.jspecify.annotations.Nullable;

/** The parts of a call that are not the call instruction itself. */
public final class Calls {
    private Calls() {}

    @Performs(op = Op.CALLEE, takes = PAIR)
    public static Fn callee(Object ref, long bits) {
        return Methods.callable(ref);
    }

    /** Gives back its argument, which the compiler has boxed in order to pass it. */
    @Performs(op = Op.BOX, takes = BOXED)
    public static Object boxed(Object value) {
        return value;
    }

    @Performs(op = Op.HAS_RECEIVER, takes = BOXED)
    public static boolean hasReceiver(@Nullable Object receiver) {
        return receiver != null;
    }

    /** The enclosing {@code this}, which is never a number unless a script has assigned one. */
    @Performs(op = Op.OUTER_RECEIVER, takes = BOXED)
    public static Object outerReceiver(Object value) {
        return value instanceof Number ? Nil.EMPTY : value;
    }

    /** A call with more arguments than one JVM method could evaluate. */
    @Performs(
            op = Op.SPREAD,
            takes = {BOXED, BOXED, BOXED},
            gives = Gives.PAIR,
            changesCells = true)
    public static Object spread(Fn callee, @Nullable Object receiver, BtArray args, Context caller, int depth) {
        return callee.spread(receiver, args.toArray(), caller, depth);
    }

    @Performs(
            op = Op.HAS_ARGUMENT,
            takes = {BOXED, SMALL_INT})
    public static boolean hasArgument(Object[] args, int index) {
        return index < args.length;
    }

    @Performs(
            op = Op.ARGUMENT,
            takes = {BOXED, SMALL_INT},
            gives = Gives.PAIR)
    public static Object argument(Object[] args, int index, Run run) {
        return run.unboxed(args[index]);
    }
}
