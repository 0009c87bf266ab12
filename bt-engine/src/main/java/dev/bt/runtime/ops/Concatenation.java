package dev.bt.runtime.ops;

import dev.bt.runtime.Limits;
import dev.bt.runtime.Tag;
import dev.bt.runtime.Values;

/** A chain of {@code +} that starts with a string literal, which goes through one builder. */
public final class Concatenation {
    private static final int ROOM = 16;

    private Concatenation() {}

    /** A builder with room for all the chain's literals, which have that length, and a little more. */
    public static StringBuilder start(int literalLength) {
        return new StringBuilder(literalLength + ROOM);
    }

    public static StringBuilder append(StringBuilder text, long number) {
        return number == (int) number ? text.append((int) number) : text.append(number);
    }

    public static StringBuilder append(StringBuilder text, Object ref, long bits) {
        if (ref == Tag.INT) {
            return append(text, bits);
        }
        String more = Values.text(ref, bits);
        Limits.checkStringGrowth(text.length(), more.length());
        return text.append(more);
    }

    public static StringBuilder appendLiteral(StringBuilder text, String literal) {
        return text.append(literal);
    }

    public static StringBuilder appendCharacter(StringBuilder text, int literal) {
        return text.append((char) literal);
    }

    public static String finish(StringBuilder text) {
        return text.toString();
    }
}
