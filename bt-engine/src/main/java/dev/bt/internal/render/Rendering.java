package dev.bt.internal.render;

import dev.bt.internal.render.html.HtmlContext;
import dev.bt.internal.render.html.Place;

/** What a template is and what becomes of its text, which together decide how its values are escaped. */
public record Rendering(Kind kind, Use use) {
    /** Where the template is written. */
    public enum Kind {
        /** A backtick string in a script or a raw template file. It is never escaped, and gives plain text. */
        PLAIN,
        /** A template file, which is escaped in a web request. */
        FILE,
        /** A template file that has turned escaping off. */
        RAW_FILE,
        /** A backtick string in a template file, which is escaped when the file is. */
        IN_FILE,
        /** An {@code html} string, or a backtick string in one. It is always escaped. */
        HTML,
        /** A file that {@code render} renders, or its content. It is always escaped, as are the files within it. */
        COMPONENT
    }

    /** What its text is for. */
    public enum Use {
        VALUE,
        /** It is the value of a tag. */
        INSERTED,
        PRINTED
    }

    public static Rendering ofComponent(boolean isRaw, Use use) {
        return new Rendering(isRaw ? Kind.RAW_FILE : Kind.COMPONENT, use);
    }

    private boolean isAlwaysMarkup() {
        return kind == Kind.HTML || kind == Kind.COMPONENT;
    }

    boolean escapes(boolean filesAreEscaped) {
        return isAlwaysMarkup() || (filesAreEscaped && (kind == Kind.FILE || kind == Kind.IN_FILE));
    }

    /** Whether its text carries on from this context, and is not a value that starts between tags. */
    boolean continuesIn(HtmlContext context) {
        if (use != Use.INSERTED) {
            return use == Use.PRINTED;
        }
        // In script a tag's value is data, and in an attribute so is markup.
        boolean isMarkup = isAlwaysMarkup() || context.place() == Place.NESTED_TEXT;
        return !context.place().isScript() && !(isMarkup && context.inAttribute());
    }

    boolean isFile() {
        return kind == Kind.FILE || kind == Kind.RAW_FILE;
    }
}
