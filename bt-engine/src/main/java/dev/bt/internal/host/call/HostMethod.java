package dev.bt.internal.host.call;

import dev.bt.internal.compile.jvm.Specialisations;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.MethodTable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The methods of one name, as a function of their receiver. Each has a subclass of its own, for its usual calls. */
abstract class HostMethod extends Fn implements MethodTable.Method {
    private static final int MOST_USUAL_ARGUMENTS = 4;

    final CallHistory history = new CallHistory();
    private final Overloads overloads;

    HostMethod(Overloads overloads) {
        this.overloads = overloads;
    }

    static HostMethod of(Overloads overloads) {
        @Nullable MethodHandle[] handles = new MethodHandle[MOST_USUAL_ARGUMENTS + 1];
        for (int count = 0; count < handles.length; count++) {
            handles[count] = overloads.soleHandle(count);
        }
        return (HostMethod)
                Specialisations.instantiate(MethodHandles.lookup(), MethodTemplate.class, handles, overloads);
    }

    static Object targetOf(@Nullable Object receiver) {
        return ((HostObject) Objects.requireNonNull(receiver)).target();
    }

    @Override
    public final String text() {
        return "native:".concat(overloads.name());
    }

    @Override
    public final boolean isPlain() {
        return true;
    }

    @Override
    public final int mostArguments(Run run) {
        return overloads.all().stream()
                .mapToInt(overload -> overload.isVariable()
                        ? Integer.MAX_VALUE
                        : overload.parameterTypes().size())
                .max()
                .orElse(0);
    }

    @Override
    public final Object callMany(@Nullable Object self, Object[] args, Context caller, int depth) {
        return caller.run.unboxed(call(self, args, caller.run));
    }

    @Override
    public final Object call(LibraryValue receiver, Object[] arguments) {
        return call(receiver, arguments, Objects.requireNonNull(((ScriptThread) Thread.currentThread()).running()));
    }

    private Object call(@Nullable Object receiver, Object[] args, Run run) {
        return history.call(run, () -> {
            Overloads.Choice choice = overloads.choose(args);
            return choice.overload().call(targetOf(receiver), choice.arguments());
        });
    }
}
