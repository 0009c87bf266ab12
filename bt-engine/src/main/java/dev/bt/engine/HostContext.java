package dev.bt.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Carries what a host keeps in thread-locals, such as its user or tenant, to the thread that runs a script.
 *
 * <pre>{@code
 * HostContext tenant = () -> {
 *     String name = TENANT.get();
 *     return () -> {
 *         TENANT.set(name);
 *         return TENANT::remove;
 *     };
 * };
 * }</pre>
 *
 * <p>Hand it to the engine's builder or the filter, make it a Spring bean, or name its class in
 * {@code META-INF/services/dev.bt.engine.HostContext}. SLF4J's MDC follows without one.
 */
public interface HostContext {
    /** The context of one request or run. */
    interface Captured {
        /** Puts the context in place. It is called on the script's thread, before the script. */
        Scope restore();
    }

    /** A context that is in place. */
    interface Scope extends AutoCloseable {
        /** Clears the context. It is called on the script's thread, however the script has ended. */
        @Override
        void close();
    }

    /** Reads the context on the container's or caller's thread. The script may outlive the request, so take copies. */
    Captured capture();

    /** One hook that runs that of the MDC, those that the thread's context class loader offers, and then these. */
    static HostContext withDefaults(List<HostContext> hooks) {
        List<HostContext> all = new ArrayList<>();
        MdcContext.find().ifPresent(all::add);
        ServiceLoader.load(HostContext.class).forEach(all::add);
        all.addAll(hooks);
        return new ContextChain(List.copyOf(all));
    }
}
