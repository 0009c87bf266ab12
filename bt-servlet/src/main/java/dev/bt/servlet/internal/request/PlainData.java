package dev.bt.servlet.internal.request;

import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptObject;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.System.Logger.Level;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies request attributes into script values. What is not plain data is left out, so no Java object gets through. */
final class PlainData {
    private static final List<String> FRAMEWORKS =
            List.of("jakarta.", "org.apache.", "org.eclipse.", "org.springframework.", "io.undertow.");

    private PlainData() {}

    /** Null if there is no such attribute. */
    static @Nullable ScriptObject attributes(HttpServletRequest request) {
        ScriptObject attributes = null;
        for (Enumeration<String> names = request.getAttributeNames(); names.hasMoreElements(); ) {
            String name = names.nextElement();
            Object value = isFrameworks(name) ? null : attribute(name, request.getAttribute(name));
            if (value != null) {
                attributes = (attributes == null ? ScriptValues.newObject() : attributes).put(name, value);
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

    private static @Nullable Object attribute(String name, @Nullable Object value) {
        try {
            return ScriptValues.copyPlainParts(value);
        } catch (RuntimeException e) {
            ScriptRuntime.log().log(
                    Level.WARNING, "The request attribute '" + name + "' is left out of web.attr: " + e);
            return null;
        }
    }
}
