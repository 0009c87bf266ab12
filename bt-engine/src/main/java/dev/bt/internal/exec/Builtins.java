package dev.bt.internal.exec;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-ins of one engine. */
public interface Builtins {
    /**
     * A global function or constant, or null.
     *
     * @param includeAdded whether to find those that the reference runtime lacks
     */
    @Nullable
    Object global(String name, boolean includeAdded);

    /** The method of that name for the receiver's type, or null. */
    @Nullable
    NativeFn method(Object receiver, String name);

    boolean hasMethod(Class<?> type, String name);

    Collection<String> methodNames(Object receiver);

    Collection<String> globalNames();

    /** Everything that is declared, in the order of declaration. */
    List<Declaration> declarations();
}
