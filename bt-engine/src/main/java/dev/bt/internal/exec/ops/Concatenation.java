package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.PROBED;

import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.GrowingText;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;

/**
 * A chain of {@code +} with a string literal in it, which makes one String and none on the way. There is a method for
 * each number of pieces, since HotSpot turns a plain Java concatenation into one allocation of the exact size.
 */
public final class Concatenation {
    /** How many pieces may follow the head in one call. */
    public static final int MOST_PIECES = 5;

    private Concatenation() {}

    /** The text of the first operand, taken before a later one can change it. A long text stays free to grow. */
    @Performs(op = Op.TEXT_HEAD, takes = PROBED, gives = Gives.STRING)
    public static Object head(Object ref, long bits) {
        return ref instanceof GrowingText ? ref : Values.text(ref, bits);
    }

    @Performs(op = Op.TEXT_PIECE, takes = PROBED, gives = Gives.STRING)
    public static String piece(Object ref, long bits) {
        return Values.text(ref, bits);
    }

    @Performs(
            op = Op.JOIN_TEXT,
            takes = {BOXED, BOXED, BOXED},
            gives = Gives.STRING)
    public static Object join(Object head, String a, String b) {
        return head instanceof String start && isCopied(start, (long) a.length() + b.length())
                ? start + a + b
                : GrowingText.extensible(head).append(a).append(b).grown();
    }

    @Performs(
            op = Op.JOIN_TEXT,
            takes = {BOXED, BOXED, BOXED, BOXED},
            gives = Gives.STRING)
    public static Object join(Object head, String a, String b, String c) {
        return head instanceof String start && isCopied(start, (long) a.length() + b.length() + c.length())
                ? start + a + b + c
                : GrowingText.extensible(head).append(a).append(b).append(c).grown();
    }

    @Performs(
            op = Op.JOIN_TEXT,
            takes = {BOXED, BOXED, BOXED, BOXED, BOXED},
            gives = Gives.STRING)
    public static Object join(Object head, String a, String b, String c, String d) {
        return head instanceof String start && isCopied(start, (long) a.length() + b.length() + c.length() + d.length())
                ? start + a + b + c + d
                : GrowingText.extensible(head)
                        .append(a)
                        .append(b)
                        .append(c)
                        .append(d)
                        .grown();
    }

    @Performs(
            op = Op.JOIN_TEXT,
            takes = {BOXED, BOXED, BOXED, BOXED, BOXED, BOXED},
            gives = Gives.STRING)
    public static Object join(Object head, String a, String b, String c, String d, String e) {
        return head instanceof String start
                        && isCopied(start, (long) a.length() + b.length() + c.length() + d.length() + e.length())
                ? start + a + b + c + d + e
                : GrowingText.extensible(head)
                        .append(a)
                        .append(b)
                        .append(c)
                        .append(d)
                        .append(e)
                        .grown();
    }

    private static boolean isCopied(String start, long more) {
        Limits.checkString(start.length() + more);
        return start.length() < GrowingText.SHORTEST;
    }
}
