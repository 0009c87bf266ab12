package dev.bt.internal.compile.ir;

import dev.bt.internal.exec.ops.Variables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A script function, or the top level of a unit. */
public final class Function {
    /** The name in call stacks. */
    public final String name;

    public final int at;

    /** For each parameter, whether it has a default. */
    public final List<Boolean> defaults;

    /** What calls enter. A body that is too big for it runs in further routines. */
    public final Routine entry = new Routine(this);

    /** Copies the call's arguments into variables, and so is never split off from the entry. */
    public final List<IrNode> prologue = new ArrayList<>();

    /** Variables that the runtime finds by name, and which so must be in the frame. */
    public final Set<Variable> exposed = new LinkedHashSet<>();

    public final Variables.FrameNames frameNames = new Variables.FrameNames();

    /** The variables of enclosing functions that it uses, which lead its frame. */
    public final Set<Variable> captures = new LinkedHashSet<>();

    /** The position of each cell in its frame. */
    public final Map<Variable, Integer> frame = new LinkedHashMap<>();

    public final Set<String> globalNames = new LinkedHashSet<>();

    public Function(String name, int at, List<Boolean> defaults) {
        this.name = name;
        this.at = at;
        this.defaults = defaults;
    }

    public int arity() {
        return defaults.size();
    }
}
