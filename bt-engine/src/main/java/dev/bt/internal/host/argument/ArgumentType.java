package dev.bt.internal.host.argument;

import dev.bt.internal.host.type.JavaType;
import dev.bt.internal.host.view.JavaBacked;
import dev.bt.internal.host.view.Unconvertible;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Nil;
import java.lang.invoke.MethodType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts script values to one Java type, without loss or not at all. */
public abstract class ArgumentType {
    /** The cost of a value whose kind does not convert. */
    public static final int UNFIT = Integer.MAX_VALUE;

    /** Between text and numbers, which any overload of the value's own kind beats. */
    static final int ACROSS_KINDS = 20;

    private static final int LONGEST_QUOTE = 60;

    final Class<?> raw;

    ArgumentType(Class<?> raw) {
        this.raw = raw;
    }

    public static ArgumentType of(JavaType type) {
        Class<?> boxed = MethodType.methodType(type.raw()).wrap().returnType();
        if (NumberArgument.handles(boxed)) {
            return new NumberArgument(type.raw(), boxed);
        } else if (TextArgument.handles(boxed)) {
            return new TextArgument(type.raw(), boxed);
        } else if (boxed == Optional.class) {
            return new OptionalArgument(of(type.argument(0)));
        } else if (boxed == Boolean.class || boxed.isAssignableFrom(String.class)) {
            return new PlainArgument(type.raw(), boxed);
        } else if (ListArgument.handles(boxed)) {
            return new ListArgument(type);
        }
        return MapArgument.handles(boxed) ? new MapArgument(type) : new BeanArgument(type);
    }

    /** How far the value's kind is from this type; the overload whose costs are lowest is called. */
    public int cost(Object value) {
        if (value instanceof Nil) {
            return raw.isPrimitive() ? UNFIT : 0;
        } else if (value instanceof JavaBacked backed) {
            return raw.isInstance(backed.target()) ? 0 : UNFIT;
        } else if (value instanceof Unconvertible refused) {
            throw refused.fault();
        }
        return costOfData(value);
    }

    /** Whether this type suits the value at least as well as the other does. */
    public final boolean suitsAsWellAs(ArgumentType other, Object value) {
        int difference = Integer.compare(cost(value), other.cost(value));
        return difference < 0 || (difference == 0 && (raw.isPrimitive() || other.raw.isAssignableFrom(raw)));
    }

    /**
     * The Java value.
     *
     * @param depth how many containers enclose the value
     * @throws Mismatch if there is none
     */
    public @Nullable Object convert(Object value, int depth) {
        if (cost(value) == UNFIT) {
            throw mismatch(value);
        } else if (value instanceof Nil) {
            return null;
        }
        return value instanceof JavaBacked backed ? backed.target() : convertData(value, depth);
    }

    /** Converts the value that a container has at a key or index. */
    final @Nullable Object convertPart(Object key, Object value, int depth) {
        try {
            return convert(value, depth + 1);
        } catch (Mismatch mismatch) {
            throw mismatch.at(key);
        }
    }

    /** As {@link #cost}, for a value that is neither null nor a view. */
    abstract int costOfData(Object value);

    /** As {@link #convert}, for a value whose {@link #costOfData} is not {@link #UNFIT}. */
    abstract @Nullable Object convertData(Object value, int depth);

    final Mismatch mismatch(Object value) {
        return new Mismatch(describe(value) + " does not fit " + raw.getSimpleName() + choices());
    }

    /** What would have fitted, if that can be listed. */
    String choices() {
        return "";
    }

    public static String describe(Object value) {
        if (value instanceof JavaBacked backed) {
            return backed.text();
        } else if (Values.isString(value)) {
            return "'" + LogText.clipped(value.toString(), LONGEST_QUOTE) + "'";
        }
        return value instanceof Number || value instanceof Decimal || value instanceof Nil || value instanceof Boolean
                ? Values.display(value)
                : "a value of type " + Values.typeName(value);
    }
}
