package dev.bt.runtime.ops;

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

    public static Fn callee(Object ref, long bits) {
        return Methods.callable(ref);
    }

    /** Gives back its argument, which the compiler has boxed in order to pass it. */
    public static Object boxed(Object value) {
        return value;
    }

    public static boolean hasReceiver(@Nullable Object receiver) {
        return receiver != null;
    }

    /** The enclosing {@code this}, which is never a number unless a script has assigned one. */
    public static Object outerReceiver(Object value) {
        return value instanceof Number ? Nil.EMPTY : value;
    }

    /** A call with more arguments than one JVM method could evaluate. */
    public static Object spread(Fn callee, @Nullable Object receiver, BtArray args, Context caller, int depth) {
        return callee.spread(receiver, args.toArray(), caller, depth);
    }

    public static boolean hasArgument(Object[] args, int index) {
        return index < args.length;
    }

    public static Object argument(Object[] args, int index, Run run) {
        return run.unboxed(args[index]);
    }
}
