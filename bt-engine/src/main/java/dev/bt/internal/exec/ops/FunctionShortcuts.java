package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.REFERENCE;
import static dev.bt.internal.linkage.Operand.SMALL_INT;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Shortcuts;
import org.jspecify.annotations.Nullable;

/** Those {@link Shortcuts} that must tell functions from other values. */
public final class FunctionShortcuts {
    private FunctionShortcuts() {}

    /** Whether what a field holds is its value as it stands. A function must first be bound to its receiver. */
    public static boolean isPlainValue(@Nullable Object ref) {
        return ref != null && !(ref instanceof ScriptFn);
    }

    @Performs(
            op = Op.METHOD,
            takes = {REFERENCE, BOXED, SMALL_INT})
    public static @Nullable Fn method(Object receiver, Shape shape, int slot) {
        return Shortcuts.field(receiver, shape, slot) instanceof Fn own ? own : null;
    }
}
