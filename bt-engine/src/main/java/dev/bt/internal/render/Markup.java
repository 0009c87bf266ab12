package dev.bt.internal.render;

import dev.bt.internal.render.html.Entities;
import dev.bt.internal.render.html.HtmlContext;
import dev.bt.internal.value.Text;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A string that is known to be HTML, so that a template inserts it without escaping it again. */
public abstract class Markup extends Text {
    /** A library value that templates insert as markup. */
    public interface Holder {
        Markup markup();
    }

    Markup() {}

    /** Marks HTML as trusted. */
    public static Markup of(String html) {
        return new Trusted(html);
    }

    /** The markup that shows this text. */
    public static Markup escaping(String text) {
        return new Escaped(text);
    }

    /** The bytes of a template's text, which the caller must not change, or null if they would have to be made. */
    public static byte @Nullable [] readyUtf8(Object value) {
        return value instanceof Rendered text
                        && text.growing == null
                        && text.utf8.remaining() == text.utf8.array().length
                ? text.utf8.array()
                : null;
    }

    /** The text of two templates, of which the second was rendered to follow the first. */
    public static Markup extended(Markup head, Markup rest) {
        return ((Rendered) head).followedBy((Rendered) rest);
    }

    static final class Trusted extends Markup {
        private final String html;

        Trusted(String html) {
            this.html = html;
        }

        @Override
        public String toString() {
            return html;
        }
    }

    /** Most of these go straight into a template, which escapes as it copies, so the escaped String is made late. */
    static final class Escaped extends Markup {
        final String text;
        private @Nullable String html;

        Escaped(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            if (html == null) {
                html = Entities.escapeAsValue(text);
            }
            return html;
        }
    }

    /** Stands for the text of a template that is more than a value may hold. It can only be printed or inserted. */
    static final class TooLarge extends Markup {
        /** The file that has it, or null if that is the output's own, since it has been printed. */
        final @Nullable SetAside aside;

        final Utf8Buffer.Filed place;
        final @Nullable HtmlContext entry;
        final @Nullable HtmlContext exit;

        TooLarge(
                @Nullable SetAside aside,
                Utf8Buffer.Filed place,
                @Nullable HtmlContext entry,
                @Nullable HtmlContext exit) {
            this.aside = aside;
            this.place = place;
            this.entry = entry;
            this.exit = exit;
        }

        @Override
        public String toString() {
            throw Fault.limit("A template gave " + (place.end() - place.start())
                    + " bytes, which can be printed but cannot be used as a value: a single"
                    + " value may take at most a sixteenth of the heap");
        }
    }

    /** The text of a template, which is fit for the context that it was rendered in. */
    static final class Rendered extends Markup {
        final ByteBuffer utf8;
        final HtmlContext entry;

        /** Null if the template was not escaped, and so was not followed. */
        final @Nullable HtmlContext exit;

        private @Nullable String html;

        /** The shared bytes that this is a prefix of, positioned after the longest such text. */
        private @Nullable ByteBuffer growing;

        Rendered(ByteBuffer utf8, HtmlContext entry, @Nullable HtmlContext exit) {
            this.utf8 = utf8;
            this.entry = entry;
            this.exit = exit;
        }

        private Rendered followedBy(Rendered rest) {
            int size = utf8.remaining();
            int more = rest.utf8.remaining();
            Limits.checkStringGrowth(size, more);
            ByteBuffer shared = growing;
            if (shared != null) {
                // Markup passes between runs without a copy.
                synchronized (shared) {
                    if (shared.position() == size && shared.remaining() >= more) {
                        return rest.appendedTo(shared, entry);
                    }
                }
            }
            return rest.appendedTo(ByteBuffer.allocate(size + size / 2 + more).put(utf8.duplicate()), entry);
        }

        private Rendered appendedTo(ByteBuffer shared, HtmlContext start) {
            Rendered whole =
                    new Rendered(shared.put(utf8.duplicate()).duplicate().flip(), start, exit);
            whole.growing = shared;
            return whole;
        }

        @Override
        public String toString() {
            if (html == null) {
                html = new String(
                        utf8.array(), utf8.arrayOffset() + utf8.position(), utf8.remaining(), StandardCharsets.UTF_8);
            }
            return html;
        }
    }
}
