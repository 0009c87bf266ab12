package dev.bt.internal.lib.base64;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.lib.bytes.Base64Mode;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.LibraryValue;
import org.jspecify.annotations.Nullable;

/** Text or Bytes waiting to be encoded or decoded. */
public final class Base64Value extends LibraryValue {
    private final Object content;

    private Base64Value(Object content) {
        this.content = content;
    }

    @Builtin(name = "base64", constructor = true, doc = """
            Holds text or Bytes for encoding or decoding. The methods' `mode` is 0 for standard Base64, 1 without \
            padding, 2 for the URL-safe alphabet and 3 for that without padding.""", example = "print base64('hi').encode()", prints = "aGk=")
    public static Base64Value of(@Default("") Object value) {
        return new Base64Value(Octets.frozen(value));
    }

    @Builtin(
            name = "encode",
            doc = "The content in Base64, on one line.",
            example = "print base64('hi').encode(1)",
            prints = "aGk")
    public String encode(@Default("0") long mode) {
        return Base64Mode.numbered(mode).encode(Octets.content(content));
    }

    @Builtin(name = "decode", doc = """
            The text that the content encodes. Malformed input throws `{kind: 'base64', message, code}`, and so does \
            binary data, which needs `bytes(text, 'base64')`.""", example = "print base64('aGk=').decode()", prints = "hi")
    public String decode(@Default("0") long mode) {
        String text = Octets.text(Base64Mode.numbered(mode).decode(Octets.content(content)));
        if (text == null) {
            throw Thrown.outside(
                    "base64",
                    "decode() found data that is not UTF-8 text; use bytes(text, 'base64') for binary data",
                    null);
        }
        return text;
    }

    @Builtin(
            name = "to_string",
            doc = "The content as text.",
            example = "print base64('hi').to_string()",
            prints = "hi")
    public String content() {
        return Values.text(content);
    }

    @Override
    public String typeName() {
        return "Base64";
    }

    @Override
    public String text() {
        return "base64";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Base64Value value && content.equals(value.content);
    }

    @Override
    public int hashCode() {
        return content.hashCode();
    }
}
