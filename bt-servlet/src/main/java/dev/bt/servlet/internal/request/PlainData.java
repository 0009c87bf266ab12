package dev.bt.servlet.internal.request;

import dev.bt.engine.internal.JavaToScript;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Platform;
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
    static @Nullable BtObject attributes(HttpServletRequest request) {
        BtObject attributes = null;
        for (Enumeration<String> names = request.getAttributeNames(); names.hasMoreElements(); ) {
            String name = names.nextElement();
            Object value = isFrameworks(name) ? null : attribute(name, request.getAttribute(name));
            if (value != null) {
                attributes = (attributes == null ? new BtObject() : attributes).put(name, value);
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
            return JavaToScript.copyPlainParts(value);
        } catch (RuntimeException e) {
            Platform.log().log(Level.WARNING, "The request attribute '" + name + "' is left out of web.attr: " + e);
            return null;
        }
    }
}
