package dev.bt.internal.compile.jvm;

import java.util.Map;

/** Defines generated classes when they are first used. Dropping it unloads them all. */
public class GeneratedLoader extends ClassLoader {
    private final Map<String, byte[]> undefined;

    /** @param classes the bytecode for each binary name; entries are removed as they are defined */
    public GeneratedLoader(String name, ClassLoader parent, Map<String, byte[]> classes) {
        super(name, parent);
        this.undefined = classes;
    }

    @Override
    protected final synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // Asking the parent first would search a whole webapp for each of our own classes.
        byte[] code = undefined.remove(name);
        if (code != null) {
            return defineClass(name, code, 0, code.length);
        }
        return super.loadClass(name, resolve);
    }

    /** Makes an instance of a generated class with its only constructor. */
    public final Object instantiate(String name, Object... args) {
        try {
            return loadClass(name).getConstructors()[0].newInstance(args);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot instantiate " + name, e);
        }
    }
}
