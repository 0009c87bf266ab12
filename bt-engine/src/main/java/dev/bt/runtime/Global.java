package dev.bt.runtime;

import dev.bt.runtime.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A global variable. While it is unbound, its name means the built-in of that name. */
public final class Global extends Cell {
    final String name;
    private @Nullable Object builtin;
    private @Nullable Object builtinOrAdded;

    Global(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** The pair that the bare name gives. */
    public Object read(Run run) {
        Object value = ref;
        run.bits = bits;
        return value != null ? value : builtin(run);
    }

    /** The pair that the name gives before a dot. */
    public Object readReceiver(Run run) {
        Object value = ref;
        run.bits = bits;
        return value != null ? value : builtinOrAdded(run);
    }

    /** What a call of the name runs. */
    public Fn callee(Run run) {
        return ref instanceof Fn function ? function : otherCallee(run);
    }

    private Fn otherCallee(Run run) {
        if (ref == null && builtinOrAdded(run) == Nil.EMPTY) {
            throw undefined(run);
        }
        return Methods.callable(ref == null ? builtinOrAdded : ref);
    }

    private Fault undefined(Run run) {
        List<String> known = new ArrayList<>(run.globals().names());
        known.addAll(run.builtins().globalNames());
        known.addAll(List.of("print", "println"));
        return new Fault("the function '" + name + "' is not defined" + Spelling.suggestion(name, known));
    }

    private Object builtin(Run run) {
        if (builtin == null) {
            builtin = lookUp(false, run);
        }
        return run.unboxed(builtin);
    }

    private Object builtinOrAdded(Run run) {
        if (builtinOrAdded == null) {
            builtinOrAdded = lookUp(true, run);
        }
        return builtinOrAdded;
    }

    private Object lookUp(boolean includeAdded, Run run) {
        Object found = run.builtins().global(name, includeAdded);
        return found == null ? Nil.EMPTY : found;
    }
}
