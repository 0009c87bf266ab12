package dev.bt.internal.render.html;

/** What a browser would take a value for, were it written at some point of a page. */
public enum Place {
    /** Between tags, or in a {@code textarea} or {@code title}. */
    TEXT,
    COMMENT,
    /** Inside a tag, but in no attribute's value. */
    NAME,
    /** An attribute's value that is only text, or a URL before its query. */
    ATTRIBUTE,
    /** A URL after its {@code ?}. */
    QUERY,
    /** The text of the page that a {@code srcdoc} attribute holds. */
    NESTED_TEXT,
    STYLE,
    /** Inside {@code url(...)} in a style, before the query. */
    STYLE_URL,
    /** Script, where an expression could stand. */
    SCRIPT,
    /** Between the quotes or backticks of a string in script. */
    SCRIPT_STRING,
    /** A regex or a comment in script, where any punctuation may have a meaning. */
    SCRIPT_PATTERN,
    /** Somewhere that no encoding makes safe. */
    FORBIDDEN,
    /** After markup that a browser may read in more than one way. */
    UNSURE_MARKUP,
    /** After script that may be read in more than one way. */
    UNSURE_SCRIPT;

    public boolean isScript() {
        return this == SCRIPT || this == SCRIPT_STRING || this == SCRIPT_PATTERN;
    }
}
