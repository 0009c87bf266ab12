package dev.bt.internal.lib.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.util.HexFormat;

/** The function {@code bytes}. */
public final class BytesConstructor {
    private BytesConstructor() {}

    @Builtin(
            name = "bytes",
            constructor = true,
            doc = """
            An immutable sequence of bytes, from text (as UTF-8) or an Array of numbers from 0 to 255. `mode` can \
            name the spelling of a String: `hex`, `base64`, `base64_url` or `utf8`. An Object with one of the keys \
            `hex`, `base64`, `text` or `data` works too. `b[i]` reads a byte and `for` walks them. Malformed \
            data throws `{kind, message, code}`, with the kind `base64` for Base64 and otherwise `bytes`.""",
            example = "print bytes('48 69', 'hex').to_text()",
            prints = "Hi")
    public static Bytes bytes(@Default(Default.EMPTY) Object value, @Default("") String mode) {
        return new Bytes(
                switch (mode) {
                    case "" -> value instanceof BtObject description ? described(description) : listed(value);
                    case "utf8", "text" -> utf8(value);
                    case "hex" -> hex(spelled(value, mode));
                    case "base64" -> Base64Mode.STANDARD.decode(utf8(spelled(value, mode)));
                    case "base64_url" -> Base64Mode.URL_SAFE.decode(utf8(spelled(value, mode)));
                    default ->
                        throw new Fault("bytes() has no mode '" + mode + "'; use hex, base64, base64_url or utf8");
                });
    }

    private static byte[] described(BtObject description) {
        if (description.has("hex")) {
            return hex(Values.text(description.getOrEmpty("hex")));
        } else if (description.has("base64")) {
            return Base64Mode.of(description.getOrEmpty("mode")).decode(utf8(description.getOrEmpty("base64")));
        } else if (description.has("text")) {
            return utf8(description.getOrEmpty("text"));
        }
        return listed(description.getOrEmpty("data"));
    }

    private static byte[] listed(Object value) {
        return Octets.of(value, message -> Thrown.outside("bytes", message, null));
    }

    private static byte[] utf8(Object value) {
        return Values.text(value).getBytes(UTF_8);
    }

    private static String spelled(Object value, String mode) {
        if (!Values.isString(value)) {
            throw Thrown.outside(
                    "bytes",
                    "bytes() needs a String in the mode '" + mode + "', found " + Values.typeName(value),
                    null);
        }
        return value.toString();
    }

    private static byte[] hex(String text) {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (HexFormat.isHexDigit(c)) {
                digits.append(c);
            } else if (!NumberSyntax.isWhiteSpace(c) && "_-:,".indexOf(c) < 0) {
                throw Thrown.outside(
                        "bytes",
                        "bytes() needs hex digits, found '" + Character.toString(text.codePointAt(i)) + "'",
                        null);
            }
        }
        if (digits.length() % 2 != 0) {
            throw Thrown.outside("bytes", "bytes() needs an even number of hex digits, found " + digits.length(), null);
        }
        Limits.checkBytesValue(digits.length() / 2);
        return HexFormat.of().parseHex(digits);
    }
}
