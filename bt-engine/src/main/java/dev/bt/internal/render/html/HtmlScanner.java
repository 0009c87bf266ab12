package dev.bt.internal.render.html;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the tags, attributes and comments of HTML, one character at a time. */
final class HtmlScanner {
    private enum State {
        TEXT,
        TAG_OPEN,
        END_TAG_OPEN,
        TAG_NAME,
        END_TAG_NAME,
        IN_TAG,
        AFTER_SLASH,
        ATTRIBUTE_NAME,
        AFTER_ATTRIBUTE_NAME,
        BEFORE_VALUE,
        VALUE,
        RAW_TEXT,
        /** After {@code <!}. */
        DECLARATION_OPEN,
        /** A doctype or processing instruction. */
        DECLARATION,
        COMMENT
    }

    /** The elements whose name changes how their attributes or content are read. Others are all alike. */
    private static final Set<String> DISTINCT_ELEMENTS =
            Set.of("animate", "img", "meta", "script", "set", "style", "textarea", "title");

    private static final int LONGEST_NAME = 64;
    private static final char UNQUOTED = ' ';

    private State state = State.TEXT;
    private String element = "";
    private char quote = UNQUOTED;

    /** The name being read, the type of a script, or the dashes that may open or close a comment. */
    private final StringBuilder partial = new StringBuilder();

    private boolean inScriptType;
    private @Nullable AttributeScanner attribute;
    private @Nullable RawTextScanner rawText;

    HtmlScanner copy() {
        HtmlScanner copy = new HtmlScanner();
        copy.state = state;
        copy.element = element;
        copy.quote = quote;
        copy.partial.append(partial);
        copy.inScriptType = inScriptType;
        copy.attribute = attribute == null ? null : attribute.copy();
        copy.rawText = rawText == null ? null : rawText.copy();
        return copy;
    }

    /** Appends text that is equal for two scanners only if they would read all that follows alike. */
    void describe(StringBuilder key) {
        key.append(state).append(' ').append(element).append(quote).append(inScriptType ? 't' : '-');
        key.append(partial.length()).append(' ').append(partial);
        if (attribute != null) {
            attribute.describe(key);
        }
        if (rawText != null) {
            rawText.describe(key);
        }
    }

    boolean inText() {
        return state == State.TEXT;
    }

    boolean isBeforeValue() {
        return state == State.BEFORE_VALUE;
    }

    boolean isQuoted() {
        return quote != UNQUOTED;
    }

    @Nullable
    AttributeScanner attribute() {
        return attribute;
    }

    @Nullable
    ScriptScanner script() {
        return attribute != null ? attribute.script() : rawText != null ? rawText.script() : null;
    }

    Place place() {
        if (attribute != null) {
            return attribute.place();
        }
        if (rawText != null) {
            return rawText.place();
        }
        return switch (state) {
            case TEXT, DECLARATION -> Place.TEXT;
            case COMMENT -> Place.COMMENT;
            default -> Place.NAME;
        };
    }

    /** Whether the last characters begin an end tag or a reference, which a value must not complete. */
    boolean isPartial() {
        return (attribute != null && attribute.inReference()) || (rawText != null && rawText.isPartial());
    }

    /** Whether an encoded value leaves this scanner as it is. */
    boolean isSettled() {
        if (attribute != null) {
            return state == State.VALUE && !inScriptType && attribute.isSettled();
        }
        return place() == Place.TEXT || (place() == Place.STYLE && !isPartial());
    }

    /** Takes the next character, and tells whether it makes a value part of a URL that runs code. */
    boolean step(char c, Origin origin) {
        if (attribute != null) {
            return value(attribute, c, origin);
        }
        if (rawText != null) {
            if (rawText.step(c)) {
                rawText = null;
                inTag(c);
            }
            return false;
        }
        switch (state) {
            case TEXT -> state = c == '<' ? State.TAG_OPEN : state;
            case TAG_OPEN, END_TAG_OPEN -> tagOpen(c);
            case TAG_NAME, END_TAG_NAME -> tagName(c);
            case ATTRIBUTE_NAME, AFTER_ATTRIBUTE_NAME -> attributeName(c);
            case DECLARATION_OPEN, DECLARATION -> declaration(c);
            case COMMENT -> comment(c);
            default -> inTag(c);
        }
        return false;
    }

    private void tagOpen(char c) {
        boolean end = state == State.END_TAG_OPEN;
        if (lowerCase(c) >= 'a' && lowerCase(c) <= 'z') {
            state = end ? State.END_TAG_NAME : State.TAG_NAME;
            remember(c);
        } else if (end) {
            state = c == '>' ? State.TEXT : State.DECLARATION;
        } else {
            state = switch (c) {
                case '/' -> State.END_TAG_OPEN;
                case '!' -> State.DECLARATION_OPEN;
                case '?' -> State.DECLARATION;
                case '<' -> State.TAG_OPEN;
                default -> State.TEXT;
            };
        }
    }

    private void tagName(char c) {
        if (!endsTagName(c)) {
            remember(c);
            return;
        }
        String name = takePartial();
        element = state == State.TAG_NAME && DISTINCT_ELEMENTS.contains(name) ? name : "";
        inTag(c);
    }

    private void inTag(char c) {
        partial.setLength(0);
        if (c == '>') {
            // In SVG '<title/>' is empty. In HTML it would swallow the page, so nobody writes it there.
            rawText = state == State.AFTER_SLASH ? null : RawTextScanner.of(element);
            state = rawText == null ? State.TEXT : State.RAW_TEXT;
            element = "";
        } else if (c == '/') {
            state = State.AFTER_SLASH;
        } else if (isSpace(c)) {
            state = State.IN_TAG;
        } else {
            state = State.ATTRIBUTE_NAME;
            remember(c);
        }
    }

    private void attributeName(char c) {
        if (c == '=') {
            beginValue(takePartial());
        } else if (isSpace(c)) {
            state = State.AFTER_ATTRIBUTE_NAME;
        } else if (state == State.AFTER_ATTRIBUTE_NAME || endsTagName(c)) {
            inTag(c);
        } else {
            remember(c);
        }
    }

    private void beginValue(String name) {
        state = State.BEFORE_VALUE;
        attribute = AttributeScanner.of(element, name);
        inScriptType = element.equals("script") && name.equals("type");
        if (element.equals("meta") && (name.equals("name") || name.equals("property"))) {
            // A named meta is no refresh, and its content is prose.
            element = "";
        }
    }

    private boolean value(AttributeScanner value, char c, Origin origin) {
        if (state == State.BEFORE_VALUE) {
            if (isSpace(c)) {
                return false;
            }
            state = State.VALUE;
            if (c == '"' || c == '\'') {
                quote = c;
                return false;
            }
        }
        if (isQuoted() ? c == quote : isSpace(c) || c == '>') {
            endValue();
            inTag(c == '>' ? c : ' ');
            return false;
        }
        if (inScriptType) {
            remember(c);
        }
        return value.step(c, origin);
    }

    private void endValue() {
        String type = takePartial();
        if (type.equals("text/html") || (type.startsWith("text/") && type.endsWith("template"))) {
            // The browser does not run it. It is markup for the page's own scripts to use.
            element = "";
        }
        attribute = null;
        inScriptType = false;
        quote = UNQUOTED;
    }

    private void declaration(char c) {
        if (state == State.DECLARATION_OPEN && c == '-') {
            // The dashes stay, since '<!-->' is a whole comment.
            state = partial.append(c).length() == 2 ? State.COMMENT : state;
        } else {
            partial.setLength(0);
            state = c == '>' ? State.TEXT : State.DECLARATION;
        }
    }

    private void comment(char c) {
        String tail = takePartial();
        if (c == '>' && tail.startsWith("--")) {
            state = State.TEXT;
        } else if (c == '-') {
            partial.append(tail.endsWith("-") ? "--" : "-");
        } else if (c == '!' && tail.equals("--")) {
            partial.append("--!");
        }
    }

    private void remember(char c) {
        if (partial.length() < LONGEST_NAME) {
            partial.append(lowerCase(c));
        }
    }

    private String takePartial() {
        String text = partial.toString();
        partial.setLength(0);
        return text;
    }

    static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r';
    }

    static boolean endsTagName(char c) {
        return isSpace(c) || c == '/' || c == '>';
    }

    static char lowerCase(char c) {
        return c >= 'A' && c <= 'Z' ? (char) (c + ('a' - 'A')) : c;
    }
}
