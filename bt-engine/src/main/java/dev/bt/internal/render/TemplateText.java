package dev.bt.internal.render;

import dev.bt.internal.render.html.HtmlContext;
import dev.bt.internal.value.Text;
import org.jspecify.annotations.Nullable;

/**
 * A run of a template's own text, encoded when the template is compiled. It remembers where it leads from the contexts
 * that it was last written in, so that it is scanned once and not for every page.
 */
public final class TemplateText extends Text {
    /** What to write in the context {@code entry}, and the context after it. */
    private record Transition(HtmlContext entry, Utf8Buffer.Literal literal, HtmlContext exit) {}

    private final String text;
    private final Utf8Buffer.Literal literal;

    // Requests race on these. A Transition is immutable, and losing one costs only another scan.
    private @Nullable Transition latest;
    private @Nullable Transition earlier;

    public TemplateText(String text) {
        this.text = text;
        this.literal = new Utf8Buffer.Literal(text);
    }

    void writeTo(Utf8Buffer buffer) {
        buffer.append(literal);
    }

    /** Writes it where the page stands at {@code entry}, and gives the context after. */
    HtmlContext writeTo(Utf8Buffer buffer, HtmlContext entry) {
        Transition known = latest;
        Transition transition = known != null && known.entry.equals(entry) ? known : find(entry);
        buffer.append(transition.literal);
        return transition.exit;
    }

    private Transition find(HtmlContext entry) {
        Transition known = earlier;
        if (known != null && known.entry.equals(entry)) {
            return known;
        }
        HtmlContext.Advance advance = entry.advance(text);
        Utf8Buffer.Literal written = advance.text().equals(text) ? literal : new Utf8Buffer.Literal(advance.text());
        Transition found = new Transition(entry, written, advance.exit());
        earlier = latest;
        latest = found;
        return found;
    }

    @Override
    public String toString() {
        return text;
    }
}
