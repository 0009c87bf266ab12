package dev.bt.internal.lib.html;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.Takes;
import dev.bt.internal.render.Markup;
import dev.bt.internal.render.html.Entities;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.TextBuilder;
import org.jspecify.annotations.Nullable;

/** Text that is to be escaped or stripped, or that a template is to trust. */
public final class Html extends LibraryValue implements Markup.Holder {
    private final String text;

    private Html(String text) {
        this.text = text;
    }

    @Builtin(
            name = "html",
            constructor = true,
            doc = """
                Wraps the text of `value`. A template inserts the wrapper as markup, without escaping it, so \
                insert it only for HTML that you trust.""",
            example = "br = '<br>'\nprint html`${br} ${html(br)}`",
            prints = "&lt;br&gt; <br>")
    public static Html html(@Takes(Takes.Role.MARKUP) @Default("") String value) {
        return new Html(value);
    }

    @Builtin(name = "escape", doc = """
                Replaces `&`, `<`, `>`, `"` and `'` with entities. The result is markup, which a template does \
                not escape again.""", example = "print html('Q&A <new>').escape()", prints = "Q&amp;A &lt;new&gt;")
    public Markup escape() {
        return Markup.escaping(text);
    }

    @Builtin(
            name = "unescape",
            doc = "Undoes one `escape()`. Other entities, such as `&nbsp;`, stay as they are.",
            example = "print html('&lt;b&gt;&nbsp;').unescape()",
            prints = "<b>&nbsp;")
    public String unescape() {
        return Entities.unescape(text);
    }

    @Builtin(name = "strip", doc = """
                Drops everything from each `<` to the next `>`. The result is plain text that still needs \
                escaping: this does not make HTML safe.""", example = "print html('<p>Hi <b>you</b></p>').strip()", prints = "Hi you")
    public String strip() {
        TextBuilder kept = TextBuilder.open();
        int from = 0;
        for (int open = text.indexOf('<'); open >= 0; open = text.indexOf('<', from)) {
            int close = text.indexOf('>', open);
            if (close < 0) {
                break;
            }
            kept.append(text, from, open);
            from = close + 1;
        }
        return kept.append(text, from, text.length()).finish();
    }

    @Builtin(
            name = "to_string",
            doc = "The wrapped text, as a plain String.",
            example = "print html('<hr>').to_string()",
            prints = "<hr>")
    @Override
    public String text() {
        return text;
    }

    @Override
    public Markup markup() {
        return Markup.of(text);
    }

    @Override
    public String typeName() {
        return "Html";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Html html && text.equals(html.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
