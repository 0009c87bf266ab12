package dev.bt.internal.exec;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function written in BT. Each function is a generated subclass; each evaluation of it makes an instance. */
public abstract class ScriptFn extends Fn {
    /** The unit that defines the function, as bound to this run. */
    public final Context context;

    /** The variables of enclosing functions that it uses. */
    public final Cell[] captures;

    protected ScriptFn(Context context, Cell[] captures) {
        this.context = context;
        this.captures = captures;
    }

    /** The same code over other variables, which is how a function moves to another run. */
    public abstract ScriptFn rebind(Context newContext, Cell[] newCaptures);

    /** The globals that the function names, in its tags and nested functions too. */
    public abstract List<String> globalNames();

    /** Drops the surplus arguments; a function with more parameters than a direct call passes overrides this. */
    @Override
    public Object callMany(@Nullable Object self, Object[] args, Context caller, int depth) {
        return spread(self, Arrays.copyOf(args, Math.min(args.length, DIRECT_ARGUMENTS)), caller, depth);
    }

    @Override
    public final String text() {
        return "fn";
    }
}
