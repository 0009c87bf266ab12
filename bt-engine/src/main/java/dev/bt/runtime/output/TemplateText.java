package dev.bt.runtime.output;

import dev.bt.runtime.Text;
import dev.bt.runtime.html.HtmlContext;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A run of a template's own text, encoded when the template is compiled. It remembers where it leads from the contexts
 * that it was last written in, so that it is scanned once and not for every page.
 */
public final class TemplateText extends Text {
    /** What to write in the context {@code entry}, and the context after it. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are never changed, and transitions are never compared.
    record Transition(HtmlContext entry, byte[] utf8, long firstWord, long secondWord, HtmlContext exit) {}

    final byte[] utf8;
    private final String text;

    // Requests race on these. A Transition is immutable, and losing one costs only another scan.
    private @Nullable Transition latest;
    private @Nullable Transition earlier;

    public TemplateText(String text) {
        this.text = text;
        this.utf8 = text.getBytes(StandardCharsets.UTF_8);
    }

    Transition from(HtmlContext entry) {
        Transition known = latest;
        return known != null && known.entry.equals(entry) ? known : find(entry);
    }

    private Transition find(HtmlContext entry) {
        Transition known = earlier;
        if (known != null && known.entry.equals(entry)) {
            return known;
        }
        HtmlContext.Advance advance = entry.advance(text);
        byte[] written = advance.text().equals(text) ? utf8 : advance.text().getBytes(StandardCharsets.UTF_8);
        Transition found = new Transition(
                entry, written, Utf8Buffer.word(written, 0), Utf8Buffer.word(written, Long.BYTES), advance.exit());
        earlier = latest;
        latest = found;
        return found;
    }

    @Override
    public String toString() {
        return text;
    }
}
