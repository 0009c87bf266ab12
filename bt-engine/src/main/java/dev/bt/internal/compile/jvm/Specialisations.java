package dev.bt.internal.compile.jvm;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Copies a template class around some method handles. The JIT inlines a handle only if it is a constant, as a static
 * final field of the copy is. A copy names no class of the host, so it needs no access to one, and it unloads when it is
 * dropped.
 */
public final class Specialisations {
    private Specialisations() {}

    /**
     * Makes an instance of a new copy with its only constructor.
     *
     * @param inPackage a lookup of the template's package
     */
    public static Object instantiate(
            MethodHandles.Lookup inPackage, Class<?> template, @Nullable MethodHandle[] handles, Object... arguments) {
        try {
            Constructor<?> constructor = inPackage
                    .defineHiddenClassWithClassData(ClassFiles.bytesOf(template), handles, true)
                    .lookupClass()
                    .getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot copy " + template.getName(), e);
        }
    }

    /** For the static initialiser of a template: the handles that this copy was made around. */
    public static MethodHandle[] handlesOf(MethodHandles.Lookup copy) {
        try {
            return MethodHandles.classData(copy, ConstantDescs.DEFAULT_NAME, MethodHandle[].class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot read the handles of " + copy, e);
        }
    }
}
