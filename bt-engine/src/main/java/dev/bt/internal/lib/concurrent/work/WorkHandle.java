package dev.bt.internal.lib.concurrent.work;

import dev.bt.spi.value.LibraryValue;
import java.util.Locale;

/** A value that stands for work under way. It equals only itself and prints as its type in lower case. */
public abstract class WorkHandle extends LibraryValue {
    private final String typeName;

    protected WorkHandle(String typeName) {
        this.typeName = typeName;
    }

    @Override
    public final String typeName() {
        return typeName;
    }

    @Override
    public final String text() {
        return typeName.toLowerCase(Locale.ROOT);
    }

    @Override
    public final UnknownName unknownName() {
        return UnknownName.EMPTY;
    }
}
