package dev.bt.internal.render;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Encoded;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Text;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * The result of a {@code +} chain or {@code join} on its way to the output, with the parts kept apart so that each
 * is escaped as what it is. It lives only until it is written, and no variable ever holds one.
 */
public final class Pieces extends Text {
    private final List<Object> parts = new ArrayList<>();
    private boolean hasTemplateText;

    private Pieces() {}

    /** {@code left + right}, where at least one is a String. */
    public static Pieces concat(Object left, Object right) {
        return (left instanceof Pieces started ? started : new Pieces().add(left)).add(right);
    }

    public static Pieces join(BtArray elements, Object separator) {
        Limits.checkArray(2L * elements.size());
        Pieces pieces = new Pieces();
        for (int i = 0; i < elements.size(); i++) {
            if (i > 0) {
                pieces.add(separator);
            }
            pieces.add(elements.get(i));
        }
        return pieces;
    }

    private Pieces add(Object part) {
        if (part instanceof Pieces more) {
            parts.addAll(more.parts);
            hasTemplateText |= more.hasTemplateText;
        } else if (part instanceof BtArray || part instanceof Fields) {
            // The text is taken now, since a later operand may change the container.
            parts.add(Encoded.json(Values.text(part)));
        } else {
            parts.add(part);
            hasTemplateText |= part instanceof TemplateText || part instanceof Markup.Rendered;
        }
        return this;
    }

    List<Object> parts() {
        return parts;
    }

    boolean hasTemplateText() {
        return hasTemplateText;
    }

    @Override
    public String toString() {
        StringBuilder whole = new StringBuilder();
        for (Object part : parts) {
            String text = Values.text(part);
            Limits.checkString((long) whole.length() + text.length());
            whole.append(text);
        }
        return whole.toString();
    }
}
