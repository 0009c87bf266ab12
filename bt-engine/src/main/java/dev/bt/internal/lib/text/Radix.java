package dev.bt.internal.lib.text;

import dev.bt.internal.value.NumberSyntax;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Whole numbers in bases from 2 to 36. */
final class Radix {
    private static final int LARGEST_BYTE = 255;

    private Radix() {}

    static int checked(long radix, String method) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) {
            throw new Fault(method + "() needs a radix from 2 to 36, found " + radix);
        }
        return (int) radix;
    }

    static String text(long number, int radix) {
        boolean showsBits = radix == 2 || radix == 8 || radix == 16;
        return showsBits ? Long.toUnsignedString(number, radix) : Long.toString(number, radix);
    }

    /** The Int that the text between two offsets spells, or null. */
    static @Nullable Long parse(String text, int from, int to, int radix) {
        for (int i = from; i < to; i++) {
            // The JDK would take the digits of other scripts too.
            if (text.charAt(i) > 'z') {
                return null;
            }
        }
        try {
            return Long.parseLong(text, from, to, radix);
        } catch (NumberFormatException malformed) {
            return null;
        }
    }

    /** The UTF-8 text whose bytes are listed with white space between them, or null. */
    static @Nullable String decode(String list, int radix) {
        ByteBuffer bytes = ByteBuffer.allocate(list.length() / 2 + 1);
        int start = 0;
        for (int end = 0; end <= list.length(); end++) {
            Budget.poll(end);
            if (end == list.length() || NumberSyntax.isWhiteSpace(list.charAt(end))) {
                if (start < end) {
                    Long value = parse(list, start, end, radix);
                    if (value == null || list.charAt(start) == '-' || value > LARGEST_BYTE) {
                        return null;
                    }
                    bytes.put(value.byteValue());
                }
                start = end + 1;
            }
        }
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(bytes.flip()).toString();
        } catch (CharacterCodingException malformed) {
            return null;
        }
    }
}
