package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.ONLY_INT;
import static dev.bt.internal.linkage.Operand.PROBED;
import static dev.bt.internal.linkage.Operand.SMALL_INT;

import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;

/** A chain of {@code +} that starts with a string literal, which goes through one builder. */
public final class Concatenation {
    private static final int ROOM = 16;

    private Concatenation() {}

    /** A builder with room for all the chain's literals, which have that length, and a little more. */
    @Performs(op = Op.START_TEXT, takes = SMALL_INT)
    public static StringBuilder start(int literalLength) {
        return new StringBuilder(literalLength + ROOM);
    }

    @Performs(
            op = Op.APPEND,
            takes = {BOXED, ONLY_INT})
    public static StringBuilder append(StringBuilder text, long number) {
        return number == (int) number ? text.append((int) number) : text.append(number);
    }

    @Performs(
            op = Op.APPEND,
            takes = {BOXED, PROBED})
    public static StringBuilder append(StringBuilder text, Object ref, long bits) {
        if (ref == Tag.INT) {
            return append(text, bits);
        }
        String more = Values.text(ref, bits);
        Limits.checkStringGrowth(text.length(), more.length());
        return text.append(more);
    }

    @Performs(
            op = Op.APPEND_LITERAL,
            takes = {BOXED, BOXED})
    public static StringBuilder appendLiteral(StringBuilder text, String literal) {
        return text.append(literal);
    }

    @Performs(
            op = Op.APPEND_CHARACTER,
            takes = {BOXED, SMALL_INT})
    public static StringBuilder appendCharacter(StringBuilder text, int literal) {
        return text.append((char) literal);
    }

    @Performs(op = Op.FINISH_TEXT, takes = BOXED, gives = Gives.STRING)
    public static String finish(StringBuilder text) {
        return text.toString();
    }
}
