package dev.bt.internal.host.argument;

import dev.bt.internal.host.view.ScriptToJava;
import dev.bt.internal.value.FunctionValue;
import org.jspecify.annotations.Nullable;

/** A boolean, or a type as wide as Object, which takes a value's plain copy. */
final class PlainArgument extends ArgumentType {
    /** Behind any type of the value's own kind. */
    private static final int WIDE = ACROSS_KINDS - 1;

    private final Class<?> boxed;

    PlainArgument(Class<?> raw, Class<?> boxed) {
        super(raw);
        this.boxed = boxed;
    }

    @Override
    int costOfData(Object value) {
        if (boxed == Boolean.class) {
            return value instanceof Boolean ? 0 : UNFIT;
        }
        return value instanceof FunctionValue ? UNFIT : WIDE;
    }

    @Override
    @Nullable
    Object convertData(Object value, int depth) {
        Object copy = ScriptToJava.copy(value);
        if (!boxed.isInstance(copy)) {
            throw mismatch(value);
        }
        return copy;
    }
}
