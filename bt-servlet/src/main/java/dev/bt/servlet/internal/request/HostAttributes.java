package dev.bt.servlet.internal.request;

import dev.bt.spi.host.HostObjects;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptObject;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts the request attributes that the application has set into script values. Those of its frameworks are left out. */
final class HostAttributes {
    private static final List<String> FRAMEWORKS = List.of(
            "jakarta.",
            "org.apache.",
            "org.eclipse.",
            "org.springframework.",
            "org.glassfish.",
            "io.undertow.",
            "io.micrometer.",
            "com.sun.",
            "dev.bt.",
            "scopedTarget.",
            "SPRING_SECURITY_");

    private HostAttributes() {}

    /** Null if there is no such attribute. */
    static @Nullable ScriptObject of(HttpServletRequest request) {
        ScriptObject attributes = null;
        for (Enumeration<String> names = request.getAttributeNames(); names.hasMoreElements(); ) {
            String name = names.nextElement();
            Object value = isFrameworks(name) ? null : request.getAttribute(name);
            if (value != null && (value instanceof String || !name.equals(Snapshot.HOST_CSRF_ATTRIBUTE))) {
                attributes = (attributes == null ? ScriptValues.newObject() : attributes)
                        .put(name, HostObjects.toScript(name, value));
            }
        }
        return attributes;
    }

    private static boolean isFrameworks(String name) {
        for (String start : FRAMEWORKS) {
            if (name.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
