package dev.bt.servlet.internal.script;

import dev.bt.spi.Deadline;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The request for the host's code that a script calls. That code may outlive the deadline, when the container's own object
 * already serves another visitor. So each call is put to the {@link LiveRequest}, and fails once the request is over.
 */
final class LentRequest implements InvocationHandler, AutoCloseable {
    /** They give something that stays tied to the container's object. */
    private static final Set<String> WITHHELD = Set.of(
            "getInputStream",
            "getReader",
            "getPart",
            "getParts",
            "startAsync",
            "getAsyncContext",
            "upgrade",
            "newPushBuilder");

    private final Visit visit;
    private final Deadline deadline;
    private @Nullable Deadline lease;

    LentRequest(Visit visit, Deadline deadline) {
        this.visit = visit;
        this.deadline = deadline;
    }

    HttpServletRequest lend() {
        lease = Deadline.none();
        deadline.onCancel(this::close);
        return (HttpServletRequest)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {HttpServletRequest.class}, this);
    }

    @Override
    public @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] arguments) {
        Deadline until = Objects.requireNonNull(lease);
        return switch (method.getName()) {
            case "equals" -> self == Objects.requireNonNull(arguments)[0];
            case "hashCode" -> hashCode();
            case "toString" -> visit.describe();
            // Spring Security knows these only on the thread that ran its filters.
            case "getUserPrincipal" -> visit.request.principal;
            case "getRemoteUser" -> visit.request.user;
            default -> {
                if (WITHHELD.contains(method.getName())) {
                    throw new IllegalStateException(
                            method.getName() + "() is not available to code that a script calls");
                }
                until.check();
                yield method.getName().equals("isUserInRole")
                                && SpringSecurity.grants(
                                        visit.request.principal, String.valueOf(Objects.requireNonNull(arguments)[0]))
                        ? true
                        : visit.host
                                .ask(request -> ask(request, method, arguments), until)
                                .orElse(null);
            }
        };
    }

    private static Optional<Object> ask(
            HttpServletRequest request, Method method, @Nullable Object @Nullable [] arguments) {
        try {
            Object answer = method.invoke(request, arguments);
            if (answer instanceof Enumeration<?> live) {
                return Optional.of(Collections.enumeration(Collections.list(live)));
            }
            boolean isLiveMap = answer instanceof Map && !method.getName().equals("getAttribute");
            return Optional.ofNullable(isLiveMap ? new LinkedHashMap<>((Map<?, ?>) answer) : answer);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        if (lease != null) {
            lease.cancel("The request that this code belongs to is over");
        }
    }
}
