package dev.bt.internal.render.html;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the content of an HTML element that holds no tags, such as {@code script}, up to its end tag. */
final class RawTextScanner {
    static final Set<String> ELEMENTS = Set.of(
            "iframe", "noembed", "noframes", "noscript", "plaintext", "script", "style", "textarea", "title", "xmp");

    private static final String COMMENT_OPEN = "<!--";
    private static final String SCRIPT_OPEN = "<script";

    private final String element;
    private final String endTag;
    private @Nullable ScriptScanner script;
    private @Nullable StyleScanner style;

    /** The content as markup, which it is for a browser without scripting or for the script that uses a template. */
    private @Nullable HtmlScanner markup;

    /** The last characters, while they could become one of the strings that matter here. */
    private final StringBuilder partial = new StringBuilder();

    /** In a script, {@code <!--} and then {@code <script} make the browser pass over one end tag. */
    private boolean inComment;

    private boolean inInnerScript;
    private int dashes;

    /** Whether the element may be SVG's or MathML's, whose content has tags and character references. */
    private final boolean mayBeForeign;

    private boolean afterAmpersand;
    private boolean unsure;

    RawTextScanner(String element, @Nullable HtmlScanner markup, boolean mayBeForeign) {
        this.element = element;
        this.endTag = "</".concat(element);
        this.markup = markup;
        this.mayBeForeign = mayBeForeign;
        this.script = markup == null && element.equals("script") ? new ScriptScanner() : null;
        this.style = element.equals("style") ? new StyleScanner() : null;
    }

    RawTextScanner copy() {
        RawTextScanner copy = new RawTextScanner(element, markup == null ? null : markup.copy(), mayBeForeign);
        copy.script = script == null ? null : script.copy();
        copy.style = style == null ? null : style.copy();
        copy.partial.append(partial);
        copy.inComment = inComment;
        copy.inInnerScript = inInnerScript;
        copy.dashes = dashes;
        copy.afterAmpersand = afterAmpersand;
        copy.unsure = unsure;
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(endTag).append(partial).append(' ').append(dashes);
        key.append(inComment ? 'c' : '-').append(inInnerScript ? 'i' : '-').append(afterAmpersand ? '&' : '-');
        if (script != null) {
            script.describe(key);
        }
        if (style != null) {
            style.describe(key);
        }
        if (markup != null) {
            markup.describe(key.append('m'));
        }
    }

    String element() {
        return element;
    }

    Place place() {
        if (script != null) {
            return script.place();
        }
        if (style != null) {
            return isPartial() ? Place.STYLE : style.place();
        }
        if (markup != null) {
            return markup.place();
        }
        return isPartial() ? Place.NAME : Place.TEXT;
    }

    boolean isPartial() {
        return !partial.isEmpty() || afterAmpersand;
    }

    boolean inComment() {
        return inComment;
    }

    /** Whether it has met a tag that the browser may or may not take for one. */
    boolean isUnsure() {
        return unsure;
    }

    @Nullable
    ScriptScanner script() {
        return script;
    }

    @Nullable
    StyleScanner style() {
        return style;
    }

    @Nullable
    HtmlScanner markup() {
        return markup;
    }

    /** Whether this character would end the name of the element's end tag. */
    boolean endsAt(char c) {
        return HtmlScanner.endsTagName(c)
                && !inInnerScript
                && endTag.contentEquals(partial)
                && !element.equals("plaintext");
    }

    /** Takes the next character, and tells whether it lets a value choose what a URL must not leave to it. */
    boolean step(char c, Origin origin) {
        if (inComment && HtmlScanner.endsTagName(c)) {
            inInnerScript = SCRIPT_OPEN.contentEquals(partial) || (inInnerScript && !endTag.contentEquals(partial));
        }
        if (mayBeForeign) {
            compareWithForeign(c);
        }
        match(c);
        followComment(c);
        if (script != null) {
            script.step(c);
        }
        return (style != null && style.step(c, origin)) || (markup != null && markup.step(c, origin));
    }

    private void compareWithForeign(char c) {
        boolean opensMarkup = partial.length() > 1 || (partial.length() == 1 && HtmlScanner.opensMarkup(c));
        // Content that is followed as markup anyway has its two readings compared at its end.
        unsure |= opensMarkup && !endTag.startsWith(partial.toString() + HtmlScanner.lowerCase(c)) && markup == null;
        if (script != null) {
            if (afterAmpersand && (c == '#' || Entities.isAlphanumeric(c))) {
                script.giveUp();
            }
            afterAmpersand = c == '&' && !afterAmpersand;
        }
    }

    private void match(char c) {
        if (c == '<') {
            partial.setLength(0);
            partial.append(c);
        } else if (!partial.isEmpty()) {
            String text = partial.append(HtmlScanner.lowerCase(c)).toString();
            boolean escapes =
                    element.equals("script") && (COMMENT_OPEN.startsWith(text) || SCRIPT_OPEN.startsWith(text));
            if (!endTag.startsWith(text) && !escapes) {
                partial.setLength(0);
            }
        }
    }

    private void followComment(char c) {
        if (COMMENT_OPEN.contentEquals(partial)) {
            partial.setLength(0);
            inComment = true;
            dashes = 2;
            return;
        }
        if (c == '>' && dashes == 2) {
            inComment = false;
            inInnerScript = false;
        }
        dashes = inComment && c == '-' ? Math.min(2, dashes + 1) : 0;
    }
}
