package dev.bt.spi;

import java.util.List;

/** A part of the library, which brings its own built-ins and settings. */
public interface LibraryModule {
    /** The public classes whose {@link dev.bt.annot.Builtin} members scripts may use. */
    List<Class<?>> builtins();

    default List<Setting> settings() {
        return List.of();
    }
}
