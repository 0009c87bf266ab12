package dev.bt.internal.exec;

import static dev.bt.internal.linkage.Operand.BOXED;

import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.FunctionValue;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Thrown;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Anything that can be called. Compiled code calls {@code call0} to {@code call6}, which take and give pairs (see
 * {@link Tag}) and are virtual so that each call site inlines its own callee. Java code uses {@link #call}.
 */
public abstract class Fn extends FunctionValue {
    /** The most arguments that a call passes without an array. */
    public static final int DIRECT_ARGUMENTS = 6;

    /** Whether a call can neither run script code, nor touch a global, nor print. */
    @Performs(op = Op.IS_PLAIN, takes = BOXED)
    public boolean isPlain() {
        return false;
    }

    /** How many arguments a call may have. */
    public int mostArguments(Run run) {
        return Integer.MAX_VALUE;
    }

    /**
     * Calls with boxed arguments and gives a pair. Compiled functions expect more than {@link #DIRECT_ARGUMENTS} here.
     *
     * @param self the receiver, or null in a plain call
     * @param depth how many calls are under way
     */
    public abstract Object callMany(@Nullable Object self, Object[] args, Context caller, int depth);

    public Object call0(@Nullable Object self, Context caller, int depth) {
        return callMany(self, new Object[0], caller, depth);
    }

    public Object call1(@Nullable Object self, Object a, long aBits, Context caller, int depth) {
        return callMany(self, new Object[] {Tag.box(a, aBits)}, caller, depth);
    }

    public Object call2(@Nullable Object self, Object a, long aBits, Object b, long bBits, Context caller, int depth) {
        return callMany(self, new Object[] {Tag.box(a, aBits), Tag.box(b, bBits)}, caller, depth);
    }

    public Object call3(
            @Nullable Object self,
            Object a,
            long aBits,
            Object b,
            long bBits,
            Object c,
            long cBits,
            Context caller,
            int depth) {
        return callMany(self, new Object[] {Tag.box(a, aBits), Tag.box(b, bBits), Tag.box(c, cBits)}, caller, depth);
    }

    public Object call4(
            @Nullable Object self,
            Object a,
            long aBits,
            Object b,
            long bBits,
            Object c,
            long cBits,
            Object d,
            long dBits,
            Context caller,
            int depth) {
        Object[] args = {Tag.box(a, aBits), Tag.box(b, bBits), Tag.box(c, cBits), Tag.box(d, dBits)};
        return callMany(self, args, caller, depth);
    }

    public Object call5(
            @Nullable Object self,
            Object a,
            long aBits,
            Object b,
            long bBits,
            Object c,
            long cBits,
            Object d,
            long dBits,
            Object e,
            long eBits,
            Context caller,
            int depth) {
        Object[] args = {Tag.box(a, aBits), Tag.box(b, bBits), Tag.box(c, cBits), Tag.box(d, dBits), Tag.box(e, eBits)};
        return callMany(self, args, caller, depth);
    }

    public Object call6(
            @Nullable Object self,
            Object a,
            long aBits,
            Object b,
            long bBits,
            Object c,
            long cBits,
            Object d,
            long dBits,
            Object e,
            long eBits,
            Object f,
            long fBits,
            Context caller,
            int depth) {
        Object[] args = {
            Tag.box(a, aBits),
            Tag.box(b, bBits),
            Tag.box(c, cBits),
            Tag.box(d, dBits),
            Tag.box(e, eBits),
            Tag.box(f, fBits)
        };
        return callMany(self, args, caller, depth);
    }

    /** Calls with any number of boxed arguments and gives a pair. */
    public final Object spread(@Nullable Object self, Object[] args, Context caller, int depth) {
        int count = args.length;
        if (count == 0 || count > DIRECT_ARGUMENTS) {
            return count == 0 ? call0(self, caller, depth) : callMany(self, args, caller, depth);
        }
        Object a = Tag.refOf(args[0]);
        long aBits = Tag.bitsOf(args[0]);
        if (count == 1) {
            return call1(self, a, aBits, caller, depth);
        }
        Object b = Tag.refOf(args[1]);
        long bBits = Tag.bitsOf(args[1]);
        if (count == 2) {
            return call2(self, a, aBits, b, bBits, caller, depth);
        }
        Object c = Tag.refOf(args[2]);
        long cBits = Tag.bitsOf(args[2]);
        if (count == 3) {
            return call3(self, a, aBits, b, bBits, c, cBits, caller, depth);
        }
        Object d = Tag.refOf(args[3]);
        long dBits = Tag.bitsOf(args[3]);
        if (count == 4) {
            return call4(self, a, aBits, b, bBits, c, cBits, d, dBits, caller, depth);
        }
        Object e = Tag.refOf(args[4]);
        long eBits = Tag.bitsOf(args[4]);
        if (count == 5) {
            return call5(self, a, aBits, b, bBits, c, cBits, d, dBits, e, eBits, caller, depth);
        }
        Object f = Tag.refOf(args[5]);
        return call6(self, a, aBits, b, bBits, c, cBits, d, dBits, e, eBits, f, Tag.bitsOf(args[5]), caller, depth);
    }

    /** As {@link #call}, for arguments that the script did not write: a built-in gets only those that it takes. */
    public final Object callBack(Run run, Object... offered) {
        return call(run, Arrays.copyOf(offered, Math.min(offered.length, mostArguments(run))));
    }

    /** Calls from Java, without a receiver. If the call fails, the run is left as it was found. */
    public final Object call(Run run, Object... args) {
        Context caller = run.caller();
        int depth = run.callDepth();
        long mark = run.mark();
        run.checkDeadline();
        try {
            return run.boxed(spread(null, args, caller, depth));
        } catch (Thrown thrown) {
            run.unwind(mark);
            throw thrown;
        } finally {
            run.calledFrom(caller, depth);
        }
    }
}
