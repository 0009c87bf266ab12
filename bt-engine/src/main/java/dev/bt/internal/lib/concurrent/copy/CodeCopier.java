package dev.bt.internal.lib.concurrent.copy;

import dev.bt.internal.exec.BoundMethod;
import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Global;
import dev.bt.internal.exec.NativeFn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.value.BtClass;
import dev.bt.spi.value.LibraryValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Moves a function to a new run, with copies of the variables, functions and classes that it can reach by name. */
public final class CodeCopier implements Copier.Extension {
    /** A variable whose value is still to be copied. Putting that off lets functions name each other. */
    private record PendingCopy(Cell from, Cell to, String what) {}

    private final Run target;
    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
    private final Deque<PendingCopy> pending = new ArrayDeque<>();

    private CodeCopier(Run target) {
        this.target = target;
    }

    public static ScriptFn move(ScriptFn function, Run target) {
        CodeCopier copier = new CodeCopier(target);
        ScriptFn moved = copier.copyFunction(function);
        for (PendingCopy next = copier.pending.poll(); next != null; next = copier.pending.poll()) {
            Object value = next.from.value();
            if (value != null) {
                next.to.set(new Copier(next.what, copier).copy(value));
            }
        }
        return moved;
    }

    @Override
    public @Nullable Object copy(Object value, Copier copier) {
        Object known = copies.get(value);
        if (known != null) {
            return known;
        } else if (value instanceof ScriptFn function) {
            return copyFunction(function);
        } else if (value instanceof BtClass type) {
            return remember(type, new BtClass(type.name(), copier.copyMembers(type.members())));
        } else if (value instanceof BoundMethod method) {
            return isBuiltin(method.receiver()) ? method : null;
        }
        return isBuiltin(value) ? value : null;
    }

    /** Built-in functions and objects such as {@code Math} belong to the engine, not to a run. */
    private boolean isBuiltin(Object value) {
        return value instanceof NativeFn
                || (value instanceof LibraryValue library
                        && library.equals(target.builtins().global(library.typeName(), true)));
    }

    private ScriptFn copyFunction(ScriptFn function) {
        Cell[] captures = new Cell[function.captures.length];
        for (int i = 0; i < captures.length; i++) {
            Cell from = function.captures[i];
            captures[i] = copies.get(from) instanceof Cell known
                    ? known
                    : copyLater(from, new Cell(), "a variable that the function captures");
        }
        Context context = copies.get(function.context) instanceof Context known
                ? known
                : remember(function.context, function.context.in(target));
        for (String name : function.globalNames()) {
            Global from = function.context.cell(name);
            if (from.ref != null && !copies.containsKey(from)) {
                copyLater(from, context.cell(name), "the global '" + name + "'");
            }
        }
        return remember(function, function.rebind(context, captures));
    }

    private Cell copyLater(Cell from, Cell to, String what) {
        pending.add(new PendingCopy(from, to, what));
        return remember(from, to);
    }

    private <T> T remember(T original, T copy) {
        copies.put(original, copy);
        return copy;
    }
}
