package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.SMALL_INT;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Methods;
import dev.bt.internal.exec.Run;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Nil;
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
