package dev.bt.internal.lib.regex.sets;

/** The code points on either side of a UTF-16 offset, with {@link CodePointSet#EDGE} outside the text. */
public final class Neighbours {
    private Neighbours() {}

    /** It is kept within the 35 bytes that HotSpot inlines anywhere. */
    public static int ahead(String text, int at) {
        if (at < text.length()) {
            char unit = text.charAt(at);
            return unit < Character.MIN_SURROGATE ? unit : text.codePointAt(at);
        }
        return CodePointSet.EDGE;
    }

    public static int behind(String text, int at) {
        return at > 0 ? text.codePointBefore(at) : CodePointSet.EDGE;
    }
}
