package dev.bt.internal.render;

import dev.bt.internal.render.html.HtmlContext;
import dev.bt.internal.value.Values;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Template text such as <code>checked="${on}"</code>. Whether it really is an attribute shows only where it is written:
 * elsewhere, and in a template that is not escaped, it is ordinary text around a value.
 */
public final class BooleanAttribute {
    private static final Set<String> NAMES = Set.of(
            "allowfullscreen",
            "alpha",
            "async",
            "autofocus",
            "autoplay",
            "checked",
            "controls",
            "default",
            "defer",
            "disabled",
            "disablepictureinpicture",
            "disableremoteplayback",
            "formnovalidate",
            "hidden",
            "inert",
            "ismap",
            "itemscope",
            "loop",
            "multiple",
            "muted",
            "nomodule",
            "novalidate",
            "open",
            "playsinline",
            "readonly",
            "required",
            "reversed",
            "selected",
            "shadowrootclonable",
            "shadowrootdelegatesfocus",
            "shadowrootserializable");

    private record Finding(HtmlContext context, boolean isAttribute) {}

    private final String space;
    private final TemplateText opening;
    private final TemplateText closing;
    private final TemplateText bare;
    private final TemplateText separator = new TemplateText(" ");
    private final boolean touchesNext;

    /** Requests race on it, and losing one costs only another scan. */
    private @Nullable Finding latest;

    private BooleanAttribute(String opening, int nameStart, int nameEnd, String quote, boolean touchesNext) {
        this.space = opening.substring(0, nameStart);
        this.opening = new TemplateText(opening);
        this.closing = new TemplateText(quote);
        this.bare = new TemplateText(opening.substring(0, nameEnd) + (touchesNext ? " " : ""));
        this.touchesNext = touchesNext;
    }

    /** The attribute whose whole value is a tag between these texts, or null. {@code after} may be empty. */
    public static @Nullable BooleanAttribute between(String before, String after) {
        String quote = before.endsWith("\"") ? "\"" : before.endsWith("'") ? "'" : "";
        int equals = beforeSpace(before, before.length() - quote.length()) - 1;
        if (equals < 0 || before.charAt(equals) != '=' || !after.startsWith(quote)) {
            return null;
        }
        int nameEnd = beforeSpace(before, equals);
        int nameStart = nameEnd;
        while (nameStart > 0 && Character.isLetter(before.charAt(nameStart - 1))) {
            nameStart--;
        }
        int next = quote.length();
        boolean touchesNext = next < after.length()
                && !Character.isWhitespace(after.charAt(next))
                && !after.startsWith(">", next)
                && !after.startsWith("/>", next);
        if (!NAMES.contains(before.substring(nameStart, nameEnd).toLowerCase(Locale.ROOT))
                || (touchesNext && quote.isEmpty())) {
            return null;
        }
        int start = beforeSpace(before, nameStart);
        return new BooleanAttribute(before.substring(start), nameStart - start, nameEnd - start, quote, touchesNext);
    }

    private static int beforeSpace(String text, int end) {
        int start = end;
        while (start > 0 && Character.isWhitespace(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    /** The text before the tag, without the part that belongs to the attribute. */
    public String restOfBefore(String before) {
        return before.substring(0, before.length() - opening.length());
    }

    public String restOfAfter(String after) {
        return after.substring(closing.length());
    }

    /** Tells whether it is an attribute here, and if it is not, writes the text before the value. */
    public boolean begin(Output output) {
        HtmlContext now = output.context();
        Finding known = latest;
        if (now != null && (known == null || !known.context.equals(now))) {
            known = new Finding(now, now.advance(space).exit().awaitsAttribute());
            latest = known;
        }
        boolean isAttribute = now != null && known != null && known.isAttribute;
        if (!isAttribute) {
            output.write(opening);
        }
        return isAttribute;
    }

    public void end(boolean isAttribute, Object ref, long bits, Output output) {
        HtmlContext now = output.context();
        if (!isAttribute) {
            output.insert(ref, bits);
            output.write(closing);
        } else if (Values.isTruthy(ref, bits)) {
            output.write(bare);
        } else if (touchesNext || (now != null && now.inAttribute())) {
            // The space also ended an attribute without quotes.
            output.write(separator);
        }
    }
}
