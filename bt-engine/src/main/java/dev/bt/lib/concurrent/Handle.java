package dev.bt.lib.concurrent;

import dev.bt.runtime.LibraryValue;
import java.util.Locale;

/** A value that stands for work under way. It equals only itself and prints as its type in lower case. */
public abstract class Handle extends LibraryValue {
    private final String typeName;

    Handle(String typeName) {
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
