package dev.bt.internal.render;

import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Markup joined with markup. The parts stay apart, since each was escaped for a place of its own, and the part before
 * it may have left the page in another. Adding to the end takes constant time.
 */
public final class JoinedMarkup extends Markup {
    /** Shared with the markup that this one extends, and with the one that extends it. */
    private final Markup[] parts;

    /** How many of the shared parts are taken. Markup passes between runs without a copy. */
    private final AtomicInteger taken;

    private final int count;
    private final int length;
    private @Nullable String html;

    private JoinedMarkup(Markup[] parts, AtomicInteger taken, int count, int length) {
        this.parts = parts;
        this.taken = taken;
        this.count = count;
        this.length = length;
    }

    /** {@code left + right} if each is markup or {@code ''} and one is markup; otherwise null. */
    public static @Nullable Markup concat(Object left, Object right) {
        Markup first = markupOf(left);
        if (first == null) {
            return isNothing(left) ? markupOf(right) : null;
        }
        Markup second = markupOf(right);
        return second != null ? joined(first, second) : isNothing(right) ? first : null;
    }

    /** The elements with the separator between them, if there is markup among them and all else is {@code ''}. */
    public static @Nullable Markup join(BtArray elements, Object separator) {
        boolean hasMarkup = false;
        for (int i = 0; i < elements.size(); i++) {
            boolean isMarkup = markupOf(elements.ref(i)) != null;
            if (!isMarkup && !isNothing(elements.ref(i))) {
                return null;
            }
            hasMarkup |= isMarkup;
        }
        if (!hasMarkup || (markupOf(separator) == null && !isNothing(separator))) {
            return null;
        }
        Markup whole = Markup.of("");
        for (int i = 0; i < elements.size(); i++) {
            Budget.poll(i);
            whole = followedBy(i > 0 ? followedBy(whole, separator) : whole, elements.ref(i));
        }
        return whole;
    }

    private static Markup followedBy(Markup start, Object markupOrNothing) {
        Markup more = markupOf(markupOrNothing);
        return more == null ? start : joined(start, more);
    }

    private static @Nullable Markup markupOf(Object value) {
        // The test for a class comes first since every + on strings gets here, and one for an interface is slow.
        return value instanceof Markup markup
                ? markup
                : value instanceof LibraryValue && value instanceof Markup.Holder holder ? holder.markup() : null;
    }

    private static boolean isNothing(Object value) {
        return value instanceof String text && text.isEmpty();
    }

    private static Markup joined(Markup left, Markup right) {
        if (left.length() == 0 || right.length() == 0) {
            return left.length() == 0 ? right : left;
        }
        Limits.checkStringGrowth(left.length(), right.length());
        List<Markup> before = partsOf(left);
        List<Markup> more = partsOf(right);
        int count = before.size() + more.size();
        Markup[] parts;
        AtomicInteger taken;
        if (left instanceof JoinedMarkup start
                && count <= start.parts.length
                && start.taken.compareAndSet(start.count, count)) {
            parts = start.parts;
            taken = start.taken;
        } else {
            Limits.checkArray(count);
            parts = before.toArray(new Markup[count + count / 2]);
            taken = new AtomicInteger(count);
        }
        for (int i = 0; i < more.size(); i++) {
            parts[before.size() + i] = more.get(i);
        }
        return new JoinedMarkup(parts, taken, count, left.length() + right.length());
    }

    static List<Markup> partsOf(Markup markup) {
        return markup instanceof JoinedMarkup joined
                ? Arrays.asList(joined.parts).subList(0, joined.count)
                : List.of(markup);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public String toString() {
        if (html == null) {
            Limits.checkString(length);
            html = String.join("", partsOf(this));
        }
        return html;
    }
}
