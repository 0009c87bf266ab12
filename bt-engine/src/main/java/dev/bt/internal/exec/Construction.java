package dev.bt.internal.exec;

import dev.bt.internal.value.BtClass;
import dev.bt.internal.value.Instance;
import dev.bt.spi.value.Nil;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call on a class: makes an instance, runs one of its methods, and gives the result or else the instance. */
final class Construction extends Fn {
    private final int slot;

    /** @param slot where the receiving class has the method, or -1 for a plain instance */
    Construction(int slot) {
        this.slot = slot;
    }

    @Override
    public String text() {
        return "fn";
    }

    @Override
    public Object call0(@Nullable Object self, Context caller, int depth) {
        Instance made = instantiate(self);
        return result(method(made).call0(made, caller, depth), made);
    }

    @Override
    public Object call1(@Nullable Object self, Object a, long aBits, Context caller, int depth) {
        Instance made = instantiate(self);
        return result(method(made).call1(made, a, aBits, caller, depth), made);
    }

    @Override
    public Object call2(@Nullable Object self, Object a, long aBits, Object b, long bBits, Context caller, int depth) {
        Instance made = instantiate(self);
        return result(method(made).call2(made, a, aBits, b, bBits, caller, depth), made);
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
        Instance made = instantiate(self);
        return result(method(made).call3(made, a, aBits, b, bBits, c, cBits, caller, depth), made);
    }

    @Override
    public Object callMany(@Nullable Object self, Object[] args, Context caller, int depth) {
        Instance made = instantiate(self);
        return result(method(made).spread(made, args, caller, depth), made);
    }

    private static Instance instantiate(@Nullable Object receiver) {
        return ((BtClass) Objects.requireNonNull(receiver)).members().copy();
    }

    private Fn method(Instance made) {
        return Methods.callable(slot < 0 ? null : made.refIn(slot));
    }

    private static Object result(Object returned, Instance made) {
        return returned == Nil.EMPTY || returned == Nil.NULL ? made : returned;
    }
}
