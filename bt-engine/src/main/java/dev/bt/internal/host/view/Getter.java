package dev.bt.internal.host.view;

import dev.bt.internal.exec.ops.PropertyReader;
import org.jspecify.annotations.Nullable;

/** Reads one property of the objects of one class: for a script from their views, or else as Java has it. */
abstract class Getter extends PropertyReader {
    abstract @Nullable Object javaValueIn(Object target) throws Throwable;
}
