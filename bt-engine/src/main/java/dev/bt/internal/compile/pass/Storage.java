package dev.bt.internal.compile.pass;

import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which variables can be JVM locals, and lays out the cells of the others in frames. */
public final class Storage {
    private final Function function;
    private final List<Routine> routines;
    private final boolean isNested;
    private final Set<Variable> own = new LinkedHashSet<>();

    private Storage(Function function, List<Routine> routines) {
        this.function = function;
        this.routines = routines;
        this.isNested = !routines.isEmpty();
    }

    /** Lays out a function and all those within it, and gives their routines. */
    public static List<Routine> run(Function function) {
        List<Routine> routines = new ArrayList<>();
        new Storage(function, routines).layOut();
        return routines;
    }

    private void layOut() {
        for (Variable variable : function.exposed) {
            note(variable);
            variable.inCell = true;
        }
        visit(function.entry, false);
        for (Variable variable : function.captures) {
            function.frame.put(variable, function.frame.size());
        }
        for (Variable variable : own) {
            if (variable.inCell) {
                function.frame.put(variable, function.frame.size());
            }
        }
        @Nullable String[] names = new String[function.frame.size()];
        int position = 0;
        for (Variable variable : function.frame.keySet()) {
            names[position++] = variable.name;
        }
        function.frameNames.define(names);
        forgetHiddenGlobals(own);
        forgetHiddenGlobals(function.captures);
    }

    /** A tag keeps its copy of a variable in the global of that name, whose own value a task therefore does not need. */
    private void forgetHiddenGlobals(Set<Variable> variables) {
        for (Variable variable : variables) {
            function.globalNames.remove(variable.name);
        }
    }

    private void visit(Routine routine, boolean repeats) {
        routines.add(routine);
        routine.mayRepeat = repeats || isNested;
        routine.mayJump = routine.mayRepeat || !routine.isPart();
        visit(routine.body, routine, repeats, repeats);
    }

    /** @param routineRepeats whether one call of the function may run the routine more than once */
    private void visit(IrNode node, Routine routine, boolean routineRepeats, boolean inLoop) {
        if (node instanceof IrNode.Access access) {
            use(access.variable, routine, routineRepeats);
            access.variable.inCell |= node instanceof IrNode.CellOf;
        } else if (node instanceof IrNode.Closure closure) {
            new Storage(closure.function, routines).layOut();
            for (Variable captured : closure.function.captures) {
                note(captured);
                routine.usesFrame = true;
            }
            function.globalNames.addAll(closure.function.globalNames);
        } else if (node instanceof IrNode.Part part) {
            visit(part.routine, inLoop);
        }
        routine.mayJump |= node.hasControl || node instanceof IrNode.If || node instanceof IrNode.Shortcut;
        routine.usesFrame |= node instanceof IrNode.Part || node instanceof IrNode.Frame;
        for (IrNode child : node.children) {
            visit(child, routine, routineRepeats, inLoop || node instanceof IrNode.Loop);
        }
    }

    private void use(Variable variable, Routine routine, boolean routineRepeats) {
        if (variable.isGlobal()) {
            function.globalNames.add(String.valueOf(variable.name));
            return;
        }
        note(variable);
        // A named variable keeps its value from one run of a part to the next.
        boolean outlivesRoutine = variable.name != null && routineRepeats;
        variable.inCell |= outlivesRoutine || (variable.user != null && variable.user != routine);
        variable.user = routine;
    }

    private void note(Variable variable) {
        if (variable.owner == null) {
            variable.owner = function;
        }
        if (variable.owner == function) {
            own.add(variable);
        } else {
            function.captures.add(variable);
            variable.inCell = true;
        }
    }
}
