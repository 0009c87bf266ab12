package dev.bt.servlet.internal.request;

import dev.bt.runtime.BtArray;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Platform;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.System.Logger.Level;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Copies request attributes into script values. What is not plain data is left out, so no Java object gets through. */
final class PlainData {
    private static final int DEPTH = 64;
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
            return copy(value, 0);
        } catch (ReflectiveOperationException | RuntimeException e) {
            Platform.log().log(Level.WARNING, "The request attribute '" + name + "' is left out of web.attr: " + e);
            return null;
        }
    }

    private static @Nullable Object copy(@Nullable Object value, int depth) throws ReflectiveOperationException {
        if (depth > DEPTH) {
            throw new IllegalArgumentException("it is cyclic, or nested more than " + DEPTH + " deep");
        }
        if (value == null) {
            return Nil.NULL;
        } else if (value instanceof Boolean flag) {
            return flag.booleanValue();
        } else if (value instanceof Number number) {
            return number(number);
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof CharSequence
                || value instanceof Character
                || value instanceof TemporalAccessor
                || value instanceof UUID) {
            return value.toString();
        } else if (value instanceof Collection<?> elements) {
            return array(elements.toArray(), depth);
        } else if (value.getClass().isArray()) {
            return array(value, depth);
        } else if (value instanceof Map<?, ?> entries) {
            return object(entries, depth);
        }
        return value instanceof Record fields ? object(components(fields), depth) : null;
    }

    private static Object number(Number number) {
        if (number instanceof Float) {
            // Widening would turn 0.1 into 0.10000000149.
            return Double.valueOf(number.toString());
        }
        if (number instanceof Double
                || number instanceof BigDecimal
                || (number instanceof BigInteger big && big.bitLength() >= Long.SIZE)) {
            return number.doubleValue();
        }
        return number.longValue();
    }

    private static BtArray array(Object elements, int depth) throws ReflectiveOperationException {
        BtArray array = new BtArray();
        for (int i = 0; i < Array.getLength(elements); i++) {
            array.add(Objects.requireNonNullElse(copy(Array.get(elements, i), depth + 1), Nil.NULL));
        }
        return array;
    }

    private static BtObject object(Map<?, ?> entries, int depth) throws ReflectiveOperationException {
        BtObject object = new BtObject();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            Object value = copy(entry.getValue(), depth + 1);
            if (value != null) {
                object.put(String.valueOf(entry.getKey()), value);
            }
        }
        return object;
    }

    private static Map<String, @Nullable Object> components(Record fields) throws ReflectiveOperationException {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (RecordComponent component : fields.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            components.put(component.getName(), accessor.invoke(fields));
        }
        return components;
    }
}
