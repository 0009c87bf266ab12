package dev.bt.internal.host.call;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.NativeFn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.host.view.ResultHandles;
import dev.bt.internal.value.Tag;
import org.jspecify.annotations.Nullable;

/** A {@code @Builtin} function of the host, whose result, exceptions and waits are treated as a method's are. */
public final class HostFunction extends NativeFn {
    private final NativeFn adapter;
    private final @Nullable Object receiver;
    private final CallHistory history = new CallHistory();

    /** @param receiver null for a static method */
    public HostFunction(NativeFn adapter, @Nullable Object receiver) {
        super(adapter.declaration());
        this.adapter = adapter;
        this.receiver = receiver;
    }

    @Override
    public boolean isPlain() {
        return adapter.isPlain();
    }

    @Override
    public Object call1(@Nullable Object self, Object a, long aBits, Context caller, int depth) {
        return history.call(caller.run, () -> converted(adapter.call1(receiver, a, aBits, caller, depth), caller.run));
    }

    @Override
    public Object call2(@Nullable Object self, Object a, long aBits, Object b, long bBits, Context caller, int depth) {
        return history.call(
                caller.run, () -> converted(adapter.call2(receiver, a, aBits, b, bBits, caller, depth), caller.run));
    }

    @Override
    public Object callMany(@Nullable Object self, Object[] args, Context caller, int depth) {
        return history.call(caller.run, () -> converted(adapter.spread(receiver, args, caller, depth), caller.run));
    }

    private static Object converted(Object ref, Run run) {
        return Tag.isNumber(ref) ? ref : ResultHandles.give(ref, run);
    }
}
