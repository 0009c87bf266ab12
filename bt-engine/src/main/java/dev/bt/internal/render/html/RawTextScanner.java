package dev.bt.internal.render.html;

import org.jspecify.annotations.Nullable;

/** Follows the content of an element that holds no tags, such as {@code script}, up to its end tag. */
final class RawTextScanner {
    private static final String COMMENT_OPEN = "<!--";
    private static final String SCRIPT_OPEN = "<script";

    private final String endTag;
    private final Place place;
    private final @Nullable ScriptScanner script;

    /** The last characters, while they could become one of the strings that matter here. */
    private final StringBuilder partial = new StringBuilder();

    /** In a script, {@code <!--} and then {@code <script} make the browser pass over one end tag. */
    private boolean inComment;

    private boolean inInnerScript;
    private int dashes;

    private RawTextScanner(String endTag, Place place, @Nullable ScriptScanner script) {
        this.endTag = endTag;
        this.place = place;
        this.script = script;
    }

    /** A scanner for the element's content, or null if that is ordinary HTML. */
    static @Nullable RawTextScanner of(String element) {
        return switch (element) {
            case "script" -> new RawTextScanner("</script", Place.SCRIPT, new ScriptScanner());
            case "style" -> new RawTextScanner("</style", Place.STYLE, null);
            case "textarea", "title" -> new RawTextScanner("</".concat(element), Place.TEXT, null);
            default -> null;
        };
    }

    RawTextScanner copy() {
        RawTextScanner copy = new RawTextScanner(endTag, place, script == null ? null : script.copy());
        copy.partial.append(partial);
        copy.inComment = inComment;
        copy.inInnerScript = inInnerScript;
        copy.dashes = dashes;
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(endTag).append(partial).append(' ').append(dashes);
        key.append(inComment ? 'c' : '-').append(inInnerScript ? 'i' : '-');
        if (script != null) {
            script.describe(key);
        }
    }

    Place place() {
        if (script != null) {
            return script.place();
        }
        return place == Place.TEXT && isPartial() ? Place.NAME : place;
    }

    boolean isPartial() {
        return !partial.isEmpty();
    }

    @Nullable
    ScriptScanner script() {
        return script;
    }

    /** Takes the next character, and tells whether it ends the name of the end tag. */
    boolean step(char c) {
        if (isPartial() && HtmlScanner.endsTagName(c)) {
            if (endTag.contentEquals(partial)) {
                if (!inInnerScript) {
                    return true;
                }
                inInnerScript = false;
            } else if (inComment && SCRIPT_OPEN.contentEquals(partial)) {
                inInnerScript = true;
            }
        }
        match(c);
        if (script != null) {
            script.step(c);
            followComment(script, c);
        }
        return false;
    }

    private void match(char c) {
        if (c == '<') {
            partial.setLength(0);
            partial.append(c);
        } else if (isPartial()) {
            String text = partial.append(HtmlScanner.lowerCase(c)).toString();
            if (!endTag.startsWith(text)
                    && (script == null || !(COMMENT_OPEN.startsWith(text) || SCRIPT_OPEN.startsWith(text)))) {
                partial.setLength(0);
            }
        }
    }

    private void followComment(ScriptScanner code, char c) {
        if (COMMENT_OPEN.contentEquals(partial)) {
            code.htmlCommentOpened();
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
