package dev.bt.internal.lib.bytes;

import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import java.util.Arrays;
import java.util.Base64;

/** The four spellings of Base64, in the order of their numbers in scripts. */
public enum Base64Mode {
    STANDARD,
    NO_PAD,
    URL_SAFE,
    URL_SAFE_NO_PAD;

    public static Base64Mode numbered(long number) {
        return number > 0 && number <= 3 ? values()[(int) number] : STANDARD;
    }

    static Base64Mode of(Object nameOrNumber) {
        if (!Values.isString(nameOrNumber)) {
            return numbered(Values.toInt(nameOrNumber));
        }
        return switch (nameOrNumber.toString()) {
            case "standard_no_pad", "no_pad" -> NO_PAD;
            case "url_safe" -> URL_SAFE;
            case "url_safe_no_pad" -> URL_SAFE_NO_PAD;
            default -> STANDARD;
        };
    }

    private boolean isUrlSafe() {
        return this == URL_SAFE || this == URL_SAFE_NO_PAD;
    }

    private Base64.Encoder encoder() {
        Base64.Encoder padded = isUrlSafe() ? Base64.getUrlEncoder() : Base64.getEncoder();
        return this == STANDARD || this == URL_SAFE ? padded : padded.withoutPadding();
    }

    public String encode(byte[] data) {
        Limits.checkString(data.length * 4L / 3);
        return encoder().encodeToString(data);
    }

    /** Accepts only what {@link #encode} would have written. */
    public byte[] decode(byte[] encoded) {
        byte[] data;
        try {
            data = (isUrlSafe() ? Base64.getUrlDecoder() : Base64.getDecoder()).decode(encoded);
        } catch (IllegalArgumentException e) {
            throw Thrown.outside("base64", "the text is not valid base64: " + e.getMessage(), null);
        }
        if (!Arrays.equals(encoder().encode(data), encoded)) {
            throw Thrown.outside(
                    "base64",
                    "the text is not valid base64: its padding or last character does not fit this mode",
                    null);
        }
        return data;
    }
}
