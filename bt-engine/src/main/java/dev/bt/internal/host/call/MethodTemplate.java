package dev.bt.internal.host.call;

import dev.bt.internal.compile.jvm.Specialisations;
import dev.bt.internal.exec.Context;
import dev.bt.internal.host.watch.HostCalls;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The template of a method's class (see {@link Specialisations}). Through it the JIT inlines the method into a script. */
final class MethodTemplate extends HostMethod {
    private static final MethodHandle[] HANDLES = Specialisations.handlesOf(MethodHandles.lookup());
    private static final @Nullable MethodHandle CALL_0 = HANDLES[0];
    private static final @Nullable MethodHandle CALL_1 = HANDLES[1];
    private static final @Nullable MethodHandle CALL_2 = HANDLES[2];
    private static final @Nullable MethodHandle CALL_3 = HANDLES[3];
    private static final @Nullable MethodHandle CALL_4 = HANDLES[4];

    MethodTemplate(Overloads overloads) {
        super(overloads);
    }

    @Override
    public Object call0(@Nullable Object self, Context caller, int depth) {
        if (CALL_0 == null || !history.isQuick()) {
            return super.call0(self, caller, depth);
        }
        HostCalls calls = HostCalls.of(caller.run);
        long outer = calls.enterMethod();
        try {
            return history.returned(calls, outer, (Object) CALL_0.invokeExact(targetOf(self), caller.run));
        } catch (Throwable failure) {
            throw history.failed(calls, outer, failure);
        }
    }

    @Override
    public Object call1(@Nullable Object self, Object a, long aBits, Context caller, int depth) {
        if (CALL_1 == null || !history.isQuick()) {
            return super.call1(self, a, aBits, caller, depth);
        }
        HostCalls calls = HostCalls.of(caller.run);
        long outer = calls.enterMethod();
        try {
            return history.returned(calls, outer, (Object) CALL_1.invokeExact(targetOf(self), a, aBits, caller.run));
        } catch (Throwable failure) {
            throw history.failed(calls, outer, failure);
        }
    }

    @Override
    public Object call2(@Nullable Object self, Object a, long aBits, Object b, long bBits, Context caller, int depth) {
        if (CALL_2 == null || !history.isQuick()) {
            return super.call2(self, a, aBits, b, bBits, caller, depth);
        }
        HostCalls calls = HostCalls.of(caller.run);
        long outer = calls.enterMethod();
        try {
            return history.returned(
                    calls, outer, (Object) CALL_2.invokeExact(targetOf(self), a, aBits, b, bBits, caller.run));
        } catch (Throwable failure) {
            throw history.failed(calls, outer, failure);
        }
    }

    @Override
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
        if (CALL_3 == null || !history.isQuick()) {
            return super.call3(self, a, aBits, b, bBits, c, cBits, caller, depth);
        }
        HostCalls calls = HostCalls.of(caller.run);
        long outer = calls.enterMethod();
        try {
            return history.returned(calls, outer, (Object)
                    CALL_3.invokeExact(targetOf(self), a, aBits, b, bBits, c, cBits, caller.run));
        } catch (Throwable failure) {
            throw history.failed(calls, outer, failure);
        }
    }

    @Override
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
        if (CALL_4 == null || !history.isQuick()) {
            return super.call4(self, a, aBits, b, bBits, c, cBits, d, dBits, caller, depth);
        }
        HostCalls calls = HostCalls.of(caller.run);
        long outer = calls.enterMethod();
        try {
            return history.returned(calls, outer, (Object)
                    CALL_4.invokeExact(targetOf(self), a, aBits, b, bBits, c, cBits, d, dBits, caller.run));
        } catch (Throwable failure) {
            throw history.failed(calls, outer, failure);
        }
    }
}
