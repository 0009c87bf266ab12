package dev.bt.internal.compile.ir;

import java.util.LinkedHashMap;
import java.util.Map;

/** The code of one JVM method: a function's entry, or a part that was split off. */
public final class Routine {
    public final Function function;
    public IrNode body = IrNode.empty();

    /** How this method holds each variable that it uses. */
    public final Map<Variable, Binding> bindings = new LinkedHashMap<>();

    /** Whether it may run other script code, so that it must count towards the call depth. */
    public boolean makesCalls;

    /** Whether one run of its unit may run it many times. Outside loops, other code is kept short and not quick. */
    public boolean mayRepeat;

    /** Whether its bytecode may hold a jump. A stretch of a page often has none, and is then quicker to write. */
    public boolean mayJump;

    /** Whether it refers to its frame as a whole. */
    public boolean usesFrame;

    public Routine(Function function) {
        this.function = function;
    }

    public boolean isPart() {
        return this != function.entry;
    }

    public Binding binding(Variable variable) {
        Binding binding = bindings.get(variable);
        if (binding == null) {
            binding = new Binding(variable, bindings.size());
            bindings.put(variable, binding);
        }
        return binding;
    }
}
