package dev.bt.internal.platform;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.spi.value.Nil;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Copies plain Java data into script values. No Java object ever reaches a script. */
public final class JavaToScript {
    /** Java data is copied on the caller's thread, whose stack may be small. */
    private static final int JAVA_DEPTH = 256;

    private final boolean refusesOthers;

    private JavaToScript(boolean refusesOthers) {
        this.refusesOthers = refusesOthers;
    }

    /** A copy of the data; an {@code IllegalArgumentException} if any part of it is not plain. */
    public static Object copy(@Nullable Object data) {
        return Objects.requireNonNull(new JavaToScript(true).copy(data, 0));
    }

    /** A copy of the plain parts of the data, or null if it is not plain itself. */
    public static @Nullable Object copyPlainParts(@Nullable Object data) {
        return new JavaToScript(false).copy(data, 0);
    }

    private @Nullable Object copy(@Nullable Object data, int depth) {
        if (depth > JAVA_DEPTH) {
            throw new IllegalArgumentException("the data is cyclic, or nested more than " + JAVA_DEPTH + " deep");
        }
        if (data == null) {
            return Nil.NULL;
        } else if (data instanceof Boolean flag) {
            return flag.booleanValue();
        } else if (data instanceof Number number) {
            return number(number);
        } else if (data instanceof Enum<?> constant) {
            return constant.name();
        } else if (data instanceof CharSequence
                || data instanceof Character
                || data instanceof TemporalAccessor
                || data instanceof UUID) {
            return data.toString();
        } else if (data instanceof byte[] bytes) {
            return new Bytes(bytes.clone());
        } else if (data instanceof Collection<?> elements) {
            return array(elements.toArray(), depth);
        } else if (data.getClass().isArray()) {
            return array(data, depth);
        } else if (data instanceof Map<?, ?> entries) {
            return object(entries, depth);
        } else if (data instanceof Record fields) {
            return object(components(fields), depth);
        } else if (refusesOthers) {
            throw new IllegalArgumentException(
                    "a " + data.getClass().getName() + " is not plain data; pass a map or a record");
        }
        return null;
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

    private BtArray array(Object elements, int depth) {
        BtArray array = new BtArray();
        for (int i = 0; i < Array.getLength(elements); i++) {
            array.add(Objects.requireNonNullElse(copy(Array.get(elements, i), depth + 1), Nil.NULL));
        }
        return array;
    }

    private BtObject object(Map<?, ?> entries, int depth) {
        BtObject object = new BtObject();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            Object value = copy(entry.getValue(), depth + 1);
            if (value != null) {
                object.put(String.valueOf(entry.getKey()), value);
            }
        }
        return object;
    }

    private static Map<String, @Nullable Object> components(Record fields) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (RecordComponent component : fields.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            try {
                accessor.setAccessible(true);
                components.put(component.getName(), accessor.invoke(fields));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("cannot call " + accessor, e);
            }
        }
        return components;
    }
}
