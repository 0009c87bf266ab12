package dev.bt.servlet.internal.exchange;

import jakarta.servlet.ServletContext;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * Tomcat's own object for a webapp, which knows what the servlet API cannot tell. A container counts as Tomcat only if
 * it really gives one: Payara and GlassFish share Tomcat's class names, but not its behaviour.
 */
public final class TomcatContext {
    private final Object context;

    private TomcatContext(Object context) {
        this.context = context;
    }

    /** Null in any other container. */
    public static @Nullable TomcatContext behind(ServletContext webapp) {
        Object resources = webapp.getAttribute("org.apache.catalina.resources");
        try {
            return resources == null ? null : new TomcatContext(get(resources, "getContext"));
        } catch (ReflectiveOperationException another) {
            return null;
        }
    }

    /** Whether it has another session manager than its plain one. */
    boolean sharesSessions() {
        try {
            return !get(context, "getManager")
                    .getClass()
                    .getName()
                    .equals("org.apache.catalina.session.StandardManager");
        } catch (ReflectiveOperationException unknown) {
            return true;
        }
    }

    boolean hasErrorPages() {
        try {
            return ((Object[]) get(context, "findErrorPages")).length > 0;
        } catch (ReflectiveOperationException unknown) {
            return false;
        }
    }

    /**
     * Runs the action when the webapp is about to stop. Filters hear of that only after Tomcat has waited for open
     * requests, and has begun to cut them off. Closing the result takes the action away.
     */
    public AutoCloseable beforeStop(Runnable action) throws ReflectiveOperationException {
        Class<?> type = Class.forName(
                "org.apache.catalina.LifecycleListener",
                false,
                context.getClass().getClassLoader());
        Object listener =
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.getName().equals("equals") ? self == arguments[0] : method.invoke(action);
                    }
                    if (get(arguments[0], "getType").equals("before_stop")) {
                        action.run();
                    }
                    return null;
                });
        context.getClass().getMethod("addLifecycleListener", type).invoke(context, listener);
        return () ->
                context.getClass().getMethod("removeLifecycleListener", type).invoke(context, listener);
    }

    private static Object get(Object owner, String getter) throws ReflectiveOperationException {
        return owner.getClass().getMethod(getter).invoke(owner);
    }
}
