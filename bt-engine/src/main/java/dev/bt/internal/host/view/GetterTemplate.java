package dev.bt.internal.host.view;

import dev.bt.internal.compile.jvm.Specialisations;
import dev.bt.internal.exec.Run;
import dev.bt.internal.host.watch.HostCalls;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The template of a getter's class (see {@link Specialisations}). */
final class GetterTemplate extends Getter {
    private static final MethodHandle[] HANDLES = Specialisations.handlesOf(MethodHandles.lookup());
    private static final MethodHandle AS_JAVA = HANDLES[0];
    private static final MethodHandle AS_PAIR = HANDLES[1];

    private final Getters owner;

    GetterTemplate(Getters owner) {
        this.owner = owner;
    }

    @Override
    @Nullable
    Object javaValueIn(Object target) throws Throwable {
        return (Object) AS_JAVA.invokeExact(target);
    }

    /** Converting is part of the call, since a lazy collection is loaded only then. */
    @Override
    public @Nullable Object read(Object receiver, Run run) {
        if (!(receiver instanceof JavaView view) || view.getters != owner) {
            return null;
        }
        HostCalls calls = HostCalls.of(run);
        Object ref = view.kept(this, calls);
        if (ref != null) {
            return ref;
        }
        long outer = calls.enterGetter();
        try {
            ref = (Object) AS_PAIR.invokeExact(view.target(), run);
        } catch (Throwable failure) {
            throw calls.failed(outer, failure);
        }
        calls.leave(outer);
        if (JavaView.isWorthKeeping(ref)) {
            view.keep(this, calls, ref);
        }
        return ref;
    }
}
