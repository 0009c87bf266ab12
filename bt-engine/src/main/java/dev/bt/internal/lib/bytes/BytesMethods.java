package dev.bt.internal.lib.bytes;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The methods of Bytes. */
@MethodsOf(Bytes.class)
public final class BytesMethods {
    private BytesMethods() {}

    @Builtin(name = "len", doc = "The number of bytes.", example = "print bytes('é').len()", prints = "2")
    public static int length(Bytes bytes) {
        return bytes.data().length;
    }

    @Builtin(
            name = "is_empty",
            doc = "Whether there are no bytes.",
            example = "print bytes().is_empty()",
            prints = "true")
    public static boolean isEmpty(Bytes bytes) {
        return bytes.data().length == 0;
    }

    @Builtin(
            name = "get",
            doc = "The byte at `index`, or `empty`. A negative index counts from the end.",
            example = "print bytes([1, 2, 3]).get(-1)",
            prints = "3")
    public static Object get(Bytes bytes, @Default("0") long index) {
        return bytes.at(index < 0 ? index + bytes.data().length : index);
    }

    @Builtin(
            name = "slice",
            doc = "The bytes from `start` up to, but not including, `end`. Negative positions count from the end.",
            example = "print bytes([1, 2, 3]).slice(1)",
            prints = "0203")
    public static Bytes slice(Bytes bytes, @Default("0") long start, @Default(Default.END) long end) {
        byte[] data = bytes.data();
        int from = Values.position(start, data.length);
        return new Bytes(Arrays.copyOfRange(data, from, Math.max(from, Values.position(end, data.length))));
    }

    @Builtin(
            name = "append",
            doc = "New Bytes with `data` added: Bytes, text or an Array of numbers.",
            example = "print bytes([1]).append([255])",
            prints = "01ff")
    public static Bytes append(Bytes bytes, Object data) {
        byte[] head = bytes.data();
        byte[] tail = Octets.of(data);
        Limits.checkBytesValue((long) head.length + tail.length);
        byte[] joined = Arrays.copyOf(head, head.length + tail.length);
        System.arraycopy(tail, 0, joined, head.length, tail.length);
        return new Bytes(joined);
    }

    @Builtin(
            name = "to_array",
            doc = "An Array with one Int for each byte.",
            example = "print bytes('AB').to_array()",
            prints = "[65,66]")
    public static BtArray toArray(Bytes bytes) {
        return Octets.toArray(bytes.data());
    }

    @Builtin(
            name = "to_hex",
            doc = "Two lower-case hex digits for each byte, with `separator` between bytes.",
            example = "print bytes([1, 171]).to_hex(' ')",
            prints = "01 ab")
    public static String toHex(Bytes bytes, @Default("") String separator) {
        Limits.checkString(bytes.data().length * (2L + separator.length()));
        return HexFormat.ofDelimiter(separator).formatHex(bytes.data());
    }

    @Builtin(name = "to_string", doc = "The same as `to_hex`.", example = "print bytes('A').to_string()", prints = "41")
    public static String asString(Bytes bytes, @Default("") String separator) {
        return toHex(bytes, separator);
    }

    @Builtin(
            name = "to_base64",
            doc =
                    "The bytes in Base64. `mode` can be `no_pad`, `url_safe` or `url_safe_no_pad`, or 1, 2 or 3 for those.",
            example = "print bytes([255]).to_base64('url_safe_no_pad')",
            prints = "_w")
    public static String toBase64(Bytes bytes, @Default("standard") Object mode) {
        return Base64Mode.of(mode).encode(bytes.data());
    }

    @Builtin(
            name = "to_text",
            doc =
                    "The bytes read as UTF-8, or `null` if they are not valid UTF-8. With a `charset`, such as"
                            + " `windows-1252`, they are read in that, and invalid ones throw `{kind: 'bytes', message, code}`.",
            example = "print bytes([72, 105]).to_text()",
            prints = "Hi")
    public static Object toText(Bytes bytes, @Nullable String charset) {
        String text = charset == null ? Octets.text(bytes.data()) : Octets.text(bytes.data(), Octets.charset(charset));
        if (text == null && charset != null) {
            throw Thrown.outside(
                    "bytes",
                    "the bytes are not " + charset + " text; name their charset, as in to_text('windows-1252')",
                    null);
        }
        return text == null ? Nil.NULL : text;
    }

    @Builtin(name = "clone", doc = "Equal Bytes.", example = "print bytes('a').clone() == bytes('a')", prints = "true")
    public static Bytes copy(Bytes bytes) {
        return bytes;
    }
}
