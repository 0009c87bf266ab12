package dev.bt.internal.host.view;

import dev.bt.internal.host.type.Exposure;
import dev.bt.spi.value.LibraryValue;
import org.jspecify.annotations.Nullable;

/** A script value that stands for one Java object, and goes back to Java as that object. */
public abstract class JavaBacked extends LibraryValue {
    private final Object target;

    protected JavaBacked(Object target) {
        this.target = target;
    }

    public final Object target() {
        return target;
    }

    @Override
    public final String typeName() {
        return "Object";
    }

    @Override
    public final String text() {
        return "object ".concat(Exposure.nameOf(target.getClass()));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof JavaBacked backed && backed.target == target;
    }

    @Override
    public final int hashCode() {
        return System.identityHashCode(target);
    }
}
