package dev.bt.internal.host.view;

import dev.bt.internal.host.type.ClassCache;
import dev.bt.internal.host.type.Exposure;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtClass;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.FunctionValue;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Text;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Calendar;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns a Java value into a script's. Plain data is copied, and any other object of the application becomes a view. */
public final class JavaToScript {
    /** How the values of one class are converted. */
    private interface Conversion {
        Object apply(Object data, int depth);
    }

    /** Java data may be copied on the caller's thread, whose stack may be small. */
    private static final int JAVA_DEPTH = 256;

    private static final List<Class<?>> SCRIPT_VALUES = List.of(
            Fields.class, BtArray.class, LibraryValue.class, Nil.class, Text.class, FunctionValue.class, BtClass.class);
    private static final List<Class<?>> TEXTS = List.of(
            CharSequence.class,
            Character.class,
            TemporalAccessor.class,
            TemporalAmount.class,
            ZoneId.class,
            UUID.class,
            URI.class,
            URL.class,
            Currency.class);
    private static final ClassCache<Conversion> CONVERSIONS = new ClassCache<>(JavaToScript::conversionOf);

    private JavaToScript() {}

    /** What cannot be converted becomes an {@link Unconvertible}. A fault if a list, map or record holds itself. */
    public static Object convert(@Nullable Object data) {
        return convert(data, 0);
    }

    /** As {@link #convert}, for a value that the script has asked for, so that it is a fault at once. */
    public static Object result(@Nullable Object data) {
        Object value = convert(data, 0);
        if (value instanceof Unconvertible refused) {
            throw refused.fault();
        }
        return value;
    }

    private static Object convert(@Nullable Object data, int depth) {
        if (data instanceof String || data instanceof Long || data instanceof Double) {
            return data;
        } else if (data instanceof Integer number) {
            return number.longValue();
        } else if (data instanceof Boolean flag) {
            return flag.booleanValue();
        } else if (data instanceof BigDecimal exact) {
            return Decimal.of(exact);
        } else if (data == null) {
            return Nil.NULL;
        } else if (depth > JAVA_DEPTH) {
            throw new Fault("the data is cyclic, or nested more than " + JAVA_DEPTH + " deep");
        }
        return CONVERSIONS.get(data.getClass()).apply(data, depth + 1);
    }

    /** Whether there can be objects of exactly this class, and they become views. */
    static boolean isViewed(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && !type.isRecord()
                && !isAny(SCRIPT_VALUES, type)
                && Exposure.isViewable(type)
                && plainConversionOf(type) == null;
    }

    private static Conversion conversionOf(Class<?> type) {
        if (isAny(SCRIPT_VALUES, type)) {
            return (data, depth) -> data;
        }
        Conversion plain = Exposure.isCallable(type) ? plainConversionOf(type) : null;
        if (plain != null) {
            return plain;
        }
        if (Exposure.isViewable(type)) {
            Getters getters = Getters.of(type);
            return type.isRecord() ? recordConversion(getters) : (data, depth) -> new JavaView(data, getters);
        }
        Unconvertible refused = new Unconvertible("scripts cannot have a " + Exposure.nameOf(type)
                + "; give them plain data instead, or mark its getter or field @Hidden");
        return (data, depth) -> refused;
    }

    private static @Nullable Conversion plainConversionOf(Class<?> type) {
        if (Number.class.isAssignableFrom(type)) {
            return (data, depth) -> number((Number) data);
        } else if (Enum.class.isAssignableFrom(type)) {
            return (data, depth) -> ((Enum<?>) data).name();
        } else if (isAny(TEXTS, type)) {
            return (data, depth) -> data.toString();
        } else if (type == Locale.class) {
            return (data, depth) -> ((Locale) data).toLanguageTag();
        } else if (isAny(List.of(Date.class, Calendar.class), type)) {
            return (data, depth) -> time(data).toString();
        } else if (isAny(List.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class), type)) {
            return (data, depth) -> convert(content(data), depth);
        } else if (type == byte[].class) {
            return (data, depth) -> new Bytes(((byte[]) data).clone());
        } else if (type.isArray()) {
            return JavaToScript::array;
        } else if (Collection.class.isAssignableFrom(type)) {
            return (data, depth) -> array(((Collection<?>) data).toArray(), depth);
        } else if (Map.class.isAssignableFrom(type)) {
            return (data, depth) -> object((Map<?, ?>) data, depth);
        } else if (Map.Entry.class.isAssignableFrom(type) && !Exposure.isViewable(type)) {
            return (data, depth) -> new BtObject()
                    .put("key", convert(((Map.Entry<?, ?>) data).getKey(), depth))
                    .put("value", convert(((Map.Entry<?, ?>) data).getValue(), depth));
        }
        return null;
    }

    private static boolean isAny(List<Class<?>> kinds, Class<?> type) {
        return kinds.stream().anyMatch(kind -> kind.isAssignableFrom(type));
    }

    private static Object number(Number number) {
        if (number instanceof BigInteger big && big.bitLength() >= Long.SIZE) {
            return Decimal.of(new BigDecimal(big));
        } else if (number instanceof Float) {
            // Widening would turn 0.1 into 0.10000000149.
            return Double.valueOf(number.toString());
        }
        return number.doubleValue() == (double) number.longValue()
                ? (Object) number.longValue()
                : (Object) number.doubleValue();
    }

    @SuppressWarnings("JavaUtilDate")
    private static TemporalAccessor time(Object data) {
        if (data instanceof java.sql.Date date) {
            return date.toLocalDate();
        } else if (data instanceof java.sql.Time time) {
            return time.toLocalTime();
        } else if (data instanceof java.sql.Timestamp stamp) {
            return stamp.toLocalDateTime();
        }
        return data instanceof Calendar calendar ? calendar.toInstant() : ((Date) data).toInstant();
    }

    private static @Nullable Object content(Object optional) {
        if (optional instanceof OptionalInt number) {
            return number.isPresent() ? number.getAsInt() : null;
        } else if (optional instanceof OptionalLong number) {
            return number.isPresent() ? number.getAsLong() : null;
        } else if (optional instanceof OptionalDouble number) {
            return number.isPresent() ? number.getAsDouble() : null;
        }
        return ((Optional<?>) optional).orElse(null);
    }

    private static BtArray array(Object elements, int depth) {
        int length = Array.getLength(elements);
        Limits.checkArray(length);
        BtArray array = new BtArray(length);
        for (int i = 0; i < length; i++) {
            Budget.poll(i);
            array.add(convert(elements instanceof Object[] objects ? objects[i] : Array.get(elements, i), depth));
        }
        return array;
    }

    private static BtObject object(Map<?, ?> entries, int depth) {
        BtObject object = new BtObject();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            Budget.poll(object.size());
            object.put(keyText(entry.getKey()), convert(entry.getValue(), depth));
        }
        return object;
    }

    /** A key is spelt as the same value is elsewhere, so that {@code counts[order.status]} finds it. */
    private static String keyText(@Nullable Object key) {
        boolean hasOtherText =
                key instanceof Enum || key instanceof Locale || key instanceof Date || key instanceof Calendar;
        return hasOtherText && convert(key) instanceof String text ? text : String.valueOf(key);
    }

    private static Conversion recordConversion(Getters getters) {
        Shape shape = Shape.of(getters.names());
        Getter[] components = getters.names().stream().map(getters::named).toArray(Getter[]::new);
        return (data, depth) -> {
            Object[] values = new Object[components.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = convert(component(components[i], data), depth);
            }
            return BtObject.of(shape, values);
        };
    }

    private static @Nullable Object component(Getter accessor, Object data) {
        try {
            return accessor.javaValueIn(data);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable undeclared) {
            throw new IllegalStateException(undeclared);
        }
    }
}
