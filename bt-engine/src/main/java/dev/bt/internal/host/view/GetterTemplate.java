package dev.bt.internal.host.view;

import dev.bt.internal.compile.jvm.Specialisations;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The template of a getter's class (see {@link Specialisations}). */
final class GetterTemplate implements Getter {
    private static final MethodHandle HANDLE = Specialisations.handlesOf(MethodHandles.lookup())[0];

    @Override
    public @Nullable Object read(Object target) throws Throwable {
        return (Object) HANDLE.invokeExact(target);
    }
}
