package dev.bt.engine;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries the host's SLF4J MDC. It is found by name, since the SLF4J that BT was built with may be a renamed copy. */
record MdcContext(MethodHandle copy, MethodHandle set, MethodHandle clear) implements HostContext {
    /** Joined at run time, so that renaming leaves it alone. */
    private static final String PACKAGE = String.join(".", "org", "slf4j");

    /** Empty unless SLF4J has a provider, without which it would only print a warning. */
    static Optional<HostContext> find() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        if (loader == null
                || (loader.getResource("META-INF/services/" + PACKAGE + ".spi.SLF4JServiceProvider") == null
                        && loader.getResource(PACKAGE.replace('.', '/') + "/impl/StaticMDCBinder.class") == null)) {
            return Optional.empty();
        }
        try {
            Class<?> mdc = Class.forName(PACKAGE + ".MDC", false, loader);
            MethodHandles.Lookup lookup = MethodHandles.publicLookup();
            return Optional.of(new MdcContext(
                    lookup.findStatic(mdc, "getCopyOfContextMap", methodType(Map.class)),
                    lookup.findStatic(mdc, "setContextMap", methodType(void.class, Map.class)),
                    lookup.findStatic(mdc, "clear", methodType(void.class))));
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }

    @Override
    public Captured capture() {
        try {
            Map<?, ?> entries = (Map<?, ?>) copy.invokeExact();
            return () -> restore(entries);
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    private Scope restore(@Nullable Map<?, ?> entries) {
        try {
            if (entries != null && !entries.isEmpty()) {
                set.invokeExact(entries);
            }
            return this::forget;
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    /** Also if nothing was restored, since the host's code may have added entries during the script. */
    private void forget() {
        try {
            clear.invokeExact();
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    private static IllegalStateException failure(Throwable cause) {
        return new IllegalStateException("SLF4J's MDC failed", cause);
    }
}
