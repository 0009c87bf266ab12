package dev.bt.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Marks a class whose {@link dev.bt.annot.Builtin} members every engine on the class path offers to its scripts. Name
 * the class in {@code META-INF/services/dev.bt.engine.HostFunctions}, and give it a public constructor with no
 * parameters.
 */
public interface HostFunctions {
    /** The classes that the thread's context class loader offers as providers. */
    static List<Class<?>> onClassPath() {
        List<Class<?>> classes = new ArrayList<>();
        for (HostFunctions provider : ServiceLoader.load(HostFunctions.class)) {
            classes.add(provider.getClass());
        }
        return classes;
    }
}
