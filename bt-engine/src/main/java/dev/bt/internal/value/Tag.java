package dev.bt.internal.value;

import static dev.bt.internal.linkage.Operand.REFERENCE;

import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import org.jspecify.annotations.Nullable;

/**
 * Marks an unboxed number. Variables, arguments, fields and elements hold a <em>pair</em> of a reference and 64 bits:
 * a tag and the number's bits, or any other value and bits that mean nothing. The reference of a pair is never a
 * {@code Long} or {@code Double}. A method that gives a pair returns the reference and leaves the bits in
 * {@link Run#bits}.
 */
public enum Tag {
    INT,
    FLOAT;

    /** The value of a pair. */
    public static Object box(Object ref, long bits) {
        if (ref == INT) {
            return bits;
        }
        if (ref == FLOAT) {
            return Double.longBitsToDouble(bits);
        }
        return ref;
    }

    /** The reference of a value's pair. */
    public static Object refOf(Object value) {
        return value instanceof Long ? INT : value instanceof Double ? FLOAT : value;
    }

    /** The bits of a value's pair. */
    public static long bitsOf(Object value) {
        if (value instanceof Long number) {
            return number;
        }
        return value instanceof Double number ? Double.doubleToRawLongBits(number) : 0;
    }

    /** Compares addresses, which unlike {@code instanceof} does not have to fetch the value from memory. */
    @Performs(op = Op.IS_NUMBER, takes = REFERENCE)
    public static boolean isNumber(@Nullable Object ref) {
        return ref == INT || ref == FLOAT;
    }
}
