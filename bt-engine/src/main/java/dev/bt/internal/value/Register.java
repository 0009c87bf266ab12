package dev.bt.internal.value;

import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/**
 * Carries the second half of the pair that a method gives (see {@link Tag}), since a JVM method returns only one value.
 * A run is its own register, so that compiled code reaches it with no further load.
 */
public class Register {
    public long bits;

    /** Gives an Int as a pair. A built-in may return this to save the box. */
    public final Object ofInt(long value) {
        bits = value;
        return Tag.INT;
    }

    /** Gives a Float as a pair. A built-in may return this to save the box. */
    public final Object ofFloat(double value) {
        bits = Double.doubleToRawLongBits(value);
        return Tag.FLOAT;
    }

    /** Gives a value as a pair; a tag passes through, and null is {@code empty}. */
    public final Object unboxed(@Nullable Object value) {
        if (value instanceof Long number) {
            return ofInt(number);
        }
        if (value instanceof Double number) {
            return ofFloat(number);
        }
        return value == null ? Nil.EMPTY : value;
    }

    /** The value of the pair that has just been given. */
    public final Object boxed(Object ref) {
        return Tag.box(ref, bits);
    }
}
