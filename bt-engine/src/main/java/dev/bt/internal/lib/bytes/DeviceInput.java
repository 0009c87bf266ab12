package dev.bt.internal.lib.bytes;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;

/** Checks what a script means for a device. Nothing is guessed, since a device acts on a wrong number too. */
public final class DeviceInput {
    private DeviceInput() {}

    /** A whole number, given as an Int, as its text, or as a Float that is whole but for rounding error. */
    public static int whole(Object value, int least, int most, String what) {
        return (int) wholeLong(value, least, most, what);
    }

    public static long wholeLong(Object value, long least, long most, String what) {
        Object given =
                Values.isString(value) ? NumberSyntax.parseInt(value.toString()) : Octets.withoutRoundingError(value);
        if (given instanceof Long number && number >= least && number <= most) {
            return number;
        }
        String hint = value instanceof Double fraction && fraction > least && fraction < most ? "; round it first" : "";
        throw new Fault(what + " must be a number from " + least + " to " + most + ", found " + shown(value) + hint);
    }

    /** As {@link Octets#of}, but each element of an Array must be {@linkplain #whole whole}. */
    public static byte[] payload(Object value) {
        if (!(value instanceof BtArray array)) {
            return Octets.of(value);
        }
        Limits.checkBytesValue(array.size());
        byte[] data = new byte[array.size()];
        for (int i = 0; i < data.length; i++) {
            data[i] = (byte) wholeOrBool(array.get(i), 0xff, "a byte");
        }
        return data;
    }

    /** Data, in which a Bool stands for 0 or 1. */
    public static int wholeOrBool(Object value, int most, String what) {
        return value instanceof Boolean flag ? (flag ? 1 : 0) : whole(value, 0, most, what);
    }

    /** For a message. Text is not repeated, since it may be a visitor's and of any length. */
    public static String shown(Object value) {
        return value instanceof Number ? Values.display(value) : Values.typeName(value);
    }
}
