package dev.bt.internal.lib.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns values into bytes and back. An array that it gives may belong to a Bytes value, so nobody may change it. */
public final class Octets {
    /** Far more than arithmetic on decimal fractions loses, and far less than any fraction that is meant. */
    private static final double ROUNDING_ERROR = 1e-6;

    private Octets() {}

    /** A payload: Bytes as they are, an Array as one byte for each element, nothing for a Nil, or else UTF-8 text. */
    public static byte[] of(Object value) {
        return of(value, Fault::new);
    }

    /** @param failure makes what is raised for an element that is no byte */
    static byte[] of(Object value, Function<String, RuntimeException> failure) {
        if (value instanceof BtArray array) {
            Limits.checkBytesValue(array.size());
            byte[] data = new byte[array.size()];
            for (int i = 0; i < data.length; i++) {
                data[i] = (byte) unsigned(array.get(i), 0, 255, "a byte", failure);
            }
            return data;
        }
        byte[] data = value instanceof Nil ? new byte[0] : content(value);
        Limits.checkBytesValue(data.length);
        return data;
    }

    /** What is hashed or stored for a value: Bytes as they are, and the text of anything else as UTF-8. */
    public static byte[] content(Object value) {
        return value instanceof Bytes bytes ? bytes.data() : Values.text(value).getBytes(UTF_8);
    }

    /** An immutable value with the same {@link #content}. */
    public static Object frozen(Object value) {
        return value instanceof Bytes ? value : Values.text(value);
    }

    /** A number for a binary field. Text that spells none is refused, since 0 would mean something to a device. */
    public static int unsigned(Object value, int least, int most, String what) {
        return unsigned(value, least, most, what, Fault::new);
    }

    private static int unsigned(
            Object value, int least, int most, String what, Function<String, RuntimeException> failure) {
        long number = Values.toInt(withoutRoundingError(value));
        boolean isNumber = value instanceof Number
                || value instanceof Boolean
                || value instanceof Nil
                || (Values.isString(value) && NumberSyntax.parseInt(value.toString()) != null);
        if (!isNumber || number < least || number > most) {
            throw failure.apply(what + " must be a number from " + least + " to " + most + ", found "
                    + (isNumber ? Values.display(value) : Values.typeName(value)));
        }
        return (int) number;
    }

    /** The Int that a Float such as {@code 0.29 * 100} stands for, and any other value as it is. */
    static Object withoutRoundingError(Object value) {
        return value instanceof Double number && Math.abs(number - Math.rint(number)) <= ROUNDING_ERROR
                ? (Object) Math.round(number)
                : value;
    }

    /** The text that the bytes spell, or null if they are not valid UTF-8. */
    public static @Nullable String text(byte[] data) {
        return text(data, UTF_8);
    }

    /** The text, or null if the bytes are not valid in that charset. */
    public static @Nullable String text(byte[] data, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(data)).toString();
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    /** Where {@code data[from..to)} ends once a last UTF-8 character that is still incomplete is left out. */
    public static int endOfCharacters(byte[] data, int from, int to) {
        for (int lead = to - 1; lead >= Math.max(from, to - 3); lead--) {
            int length = Integer.numberOfLeadingZeros(~data[lead] << 24 | 1);
            if (length != 1) {
                return length <= 4 && lead + length > to ? lead : to;
            }
        }
        return to;
    }

    /** One Int for each byte. */
    public static BtArray toArray(byte[] data) {
        Limits.checkArray(data.length);
        BtArray array = new BtArray(data.length);
        for (byte b : data) {
            array.push(Tag.INT, b & 0xff);
        }
        return array;
    }

    /** A fault if the JVM knows no charset of that name. */
    public static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new Fault(
                    "there is no charset '" + name + "'; usual ones are utf-8, utf-16, windows-1252 and iso-8859-1");
        }
    }
}
