package dev.bt.internal.exec;

import dev.bt.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** A receiver and a method name, which is looked up anew at each call. */
public final class BoundMethod extends Fn {
    private final Object receiver;
    private final String name;
    private final boolean reachesPrivate;

    public BoundMethod(Object receiver, String name, boolean reachesPrivate) {
        this.receiver = receiver;
        this.name = name;
        this.reachesPrivate = reachesPrivate;
    }

    public Object receiver() {
        return receiver;
    }

    /** The function that a call would run now. */
    public Fn target(Run run) {
        return Methods.find(receiver, name, reachesPrivate, run);
    }

    @Override
    public int mostArguments(Run run) {
        return target(run) instanceof NativeFn builtin ? builtin.mostArguments(run) : Integer.MAX_VALUE;
    }

    @Override
    public String text() {
        return "native:".concat(name);
    }

    @Override
    public Object callMany(@Nullable Object self, Object[] args, Context caller, int depth) {
        // A method that is bound to itself would otherwise recurse without ever entering a script function.
        Run run = caller.run;
        return target(run).spread(receiver, args, caller, run.enter(depth));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundMethod method
                && name.equals(method.name)
                && Values.same(receiver, method.receiver);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
