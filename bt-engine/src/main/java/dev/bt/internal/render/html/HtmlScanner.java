package dev.bt.internal.render.html;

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
        /** After {@code <!--} or {@code <!---}, where {@code >} already ends the comment. */
        COMMENT_OPEN,
        COMMENT,
        CDATA,
        /** For good: what follows may be read in more than one way. */
        UNSURE
    }

    private static final String CDATA_OPEN = "[CDATA[";
    private static final int LONGEST_NAME = 64;
    private static final char UNQUOTED = ' ';

    private State state = State.TEXT;
    private OpenElements open = OpenElements.NONE;

    /** Whether this follows the content of a {@code noscript} or a template script, which do not nest. */
    private boolean nested;

    /** The name of the tag being read. It is empty in the end tag of raw text, which closes nothing else. */
    private String element = "";

    private boolean inEndTag;
    private char quote = UNQUOTED;

    /** The name or the {@link #type} being read, or the characters that may open or close a comment or CDATA. */
    private final StringBuilder partial = new StringBuilder();

    /** The value of the attribute that decides how the element's content is read. Of two, the first counts. */
    private @Nullable String type;

    private boolean inType;
    private @Nullable ContentScanner attribute;
    private @Nullable RawTextScanner rawText;

    /** The text of a script or style in SVG, which comments and CDATA sections may interrupt. */
    private @Nullable ContentScanner foreignCode;

    HtmlScanner copy() {
        HtmlScanner copy = new HtmlScanner();
        copy.state = state;
        copy.open = open;
        copy.nested = nested;
        copy.element = element;
        copy.inEndTag = inEndTag;
        copy.quote = quote;
        copy.partial.append(partial);
        copy.type = type;
        copy.inType = inType;
        copy.attribute = attribute == null ? null : attribute.copy();
        copy.rawText = rawText == null ? null : rawText.copy();
        copy.foreignCode = foreignCode == null ? null : foreignCode.copy();
        return copy;
    }

    /** Appends text that is equal for two scanners only if they would read all that follows alike. */
    void describe(StringBuilder key) {
        open.describe(key.append(state).append(' '));
        key.append(inEndTag ? '/' : ' ').append(element).append(quote).append(inType ? 't' : '-');
        key.append(type == null ? "-" : type.length() + " " + type);
        key.append(partial.length()).append(' ').append(partial);
        if (attribute != null) {
            attribute.describe(key);
        }
        if (rawText != null) {
            rawText.describe(key);
        }
        if (foreignCode != null) {
            foreignCode.describe(key.append('f'));
        }
    }

    /** Whether nothing but a {@code <} matters now. */
    boolean inText() {
        return state == State.TEXT && foreignCode == null;
    }

    /** Whether it is as at the start of a page. */
    boolean isInitial() {
        return inText() && open.isEmpty();
    }

    /** The scanner whose tags and attributes a value would land in. */
    private HtmlScanner innermost() {
        HtmlScanner markup = rawText == null ? null : rawText.markup();
        return markup == null ? this : markup;
    }

    boolean isBetweenTags() {
        return innermost().inText();
    }

    /** Whether text that is free of {@code <} cannot be code here, whatever it was escaped for. */
    boolean isInert() {
        HtmlScanner inner = innermost();
        return switch (inner.state) {
            case TAG_OPEN, END_TAG_OPEN, TAG_NAME, END_TAG_NAME, DECLARATION_OPEN -> true;
            case RAW_TEXT -> place() == Place.TEXT || place() == Place.NAME;
            default -> place() == Place.TEXT || place() == Place.COMMENT;
        };
    }

    boolean awaitsAttribute() {
        State inner = innermost().state;
        return inner == State.IN_TAG || inner == State.AFTER_SLASH || inner == State.AFTER_ATTRIBUTE_NAME;
    }

    boolean isBeforeValue() {
        return innermost().state == State.BEFORE_VALUE;
    }

    boolean isQuoted() {
        return innermost().quote != UNQUOTED;
    }

    @Nullable
    ContentScanner attribute() {
        return innermost().attribute;
    }

    /** Whether the text of a script or style has character references here. */
    boolean inForeignText() {
        return innermost().foreignCode != null && innermost().state == State.TEXT;
    }

    private @Nullable ContentScanner content() {
        return attribute != null ? attribute : foreignCode;
    }

    @Nullable
    ScriptScanner script() {
        HtmlScanner inner = innermost();
        ContentScanner content = inner.content();
        return content != null ? content.script() : inner.rawText != null ? inner.rawText.script() : null;
    }

    @Nullable
    UrlScanner url() {
        HtmlScanner inner = innermost();
        ContentScanner content = inner.content();
        StyleScanner style = inner.rawText == null ? null : inner.rawText.style();
        return content != null ? content.url() : style != null ? style.url() : null;
    }

    Place place() {
        if (attribute != null) {
            return attribute.place();
        }
        if (rawText != null) {
            return rawText.place();
        }
        return switch (state) {
            case TEXT, CDATA -> foreignCode == null ? Place.TEXT : foreignCode.place();
            case DECLARATION -> Place.TEXT;
            case COMMENT_OPEN, COMMENT -> Place.COMMENT;
            case UNSURE -> Place.UNSURE_MARKUP;
            default -> foreignCode == null ? Place.NAME : Place.UNSURE_MARKUP;
        };
    }

    /** Whether the last characters begin an end tag or a reference, which a value must not complete. */
    boolean isPartial() {
        ContentScanner content = content();
        return (content != null && content.isPartial())
                || (rawText != null
                        && (rawText.isPartial()
                                || (rawText.markup() != null && innermost().isPartial())));
    }

    /** Whether a value's dashes or brackets could make {@code -->} or {@code ]]>} with the template's next text. */
    boolean awaitsSectionEnd() {
        return state == State.CDATA
                || (rawText != null
                        && (rawText.inComment()
                                || (rawText.markup() != null && innermost().awaitsSectionEnd())));
    }

    /** Whether an encoded value leaves this scanner as it is. */
    boolean isSettled() {
        if (isPartial() || awaitsSectionEnd()) {
            return false;
        }
        HtmlScanner inner = innermost();
        if (inner.attribute != null) {
            return inner.state == State.VALUE && !inner.inType && inner.attribute.isSettled();
        }
        UrlScanner url = url();
        return url != null ? url.isSettled() : place() == Place.TEXT || place() == Place.STYLE;
    }

    /** Takes the next character, and tells whether it lets a value choose what a URL must not leave to it. */
    boolean step(char c, Origin origin) {
        if (attribute != null) {
            return value(attribute, c, origin);
        }
        if (rawText != null) {
            return rawText(rawText, c, origin);
        }
        switch (state) {
            case TEXT -> {
                return text(c, origin);
            }
            case CDATA -> {
                return cdata(c, origin);
            }
            case TAG_OPEN, END_TAG_OPEN -> tagOpen(c, origin);
            case TAG_NAME, END_TAG_NAME -> tagName(c);
            case ATTRIBUTE_NAME, AFTER_ATTRIBUTE_NAME -> attributeName(c);
            case DECLARATION_OPEN, DECLARATION -> declaration(c);
            case COMMENT_OPEN, COMMENT -> comment(c);
            case UNSURE -> {}
            default -> inTag(c);
        }
        return false;
    }

    private boolean text(char c, Origin origin) {
        if (c == '<') {
            state = State.TAG_OPEN;
            return false;
        }
        return foreignCode != null && foreignCode.step(c, origin);
    }

    private boolean rawText(RawTextScanner content, char c, Origin origin) {
        if (!content.endsAt(c)) {
            boolean dangerous = content.step(c, origin);
            if (content.isUnsure()) {
                giveUp();
            }
            return dangerous;
        }
        HtmlScanner markup = content.markup();
        boolean mayBeMarkup = content.element().equals("noscript") || open.isUnknown();
        if (markup != null && mayBeMarkup && (markup.state != State.END_TAG_NAME || !markup.open.equals(open))) {
            giveUp();
        } else {
            rawText = null;
            inEndTag = true;
            inTag(c);
        }
        return false;
    }

    private void giveUp() {
        state = State.UNSURE;
        open = OpenElements.UNKNOWN;
        rawText = null;
        foreignCode = null;
        partial.setLength(0);
    }

    private void tagOpen(char c, Origin origin) {
        boolean end = state == State.END_TAG_OPEN;
        if (!end && !opensMarkup(c)) {
            state = State.TEXT;
            if (foreignCode != null) {
                foreignCode.step('<', origin);
            }
            text(c, origin);
            return;
        }
        if (foreignCode != null) {
            foreignCode.interrupt();
        }
        if (isLetter(c)) {
            state = end ? State.END_TAG_NAME : State.TAG_NAME;
            remember(c);
        } else if (end) {
            state = c == '>' ? State.TEXT : State.DECLARATION;
        } else {
            state = c == '/' ? State.END_TAG_OPEN : c == '!' ? State.DECLARATION_OPEN : State.DECLARATION;
        }
    }

    private void tagName(char c) {
        if (!endsTagName(c)) {
            remember(c);
            return;
        }
        element = takePartial();
        inEndTag = state == State.END_TAG_NAME;
        inTag(c);
    }

    private void inTag(char c) {
        partial.setLength(0);
        if (c == '>') {
            endTag(state == State.AFTER_SLASH);
        } else if (c == '/') {
            state = State.AFTER_SLASH;
        } else if (isSpace(c)) {
            state = State.IN_TAG;
        } else {
            state = State.ATTRIBUTE_NAME;
            remember(c);
        }
    }

    private void endTag(boolean selfClosing) {
        state = State.TEXT;
        if (inEndTag) {
            open = element.isEmpty() ? open : open.afterEnd(element);
            if (foreignCode != null && open.isUnknown()) {
                giveUp();
            }
            foreignCode = null;
        } else if (foreignCode != null) {
            giveUp();
        } else if (!open.isForeign() && RawTextScanner.ELEMENTS.contains(element)) {
            beginRawText(selfClosing);
        } else {
            foreignCode = open.isForeign() && !selfClosing ? ContentScanner.ofElement(element) : null;
            open = open.afterStart(element, selfClosing, type == null || !element.equals("annotation-xml") ? "" : type);
        }
        element = "";
        inEndTag = false;
        type = null;
    }

    private void beginRawText(boolean selfClosing) {
        boolean holdsMarkup = element.equals("noscript") || (element.equals("script") && isTemplateType());
        if (open.isUnknown() && (selfClosing || element.equals("plaintext"))) {
            // HTML ignores the slash, and SVG does not.
            giveUp();
        } else if (!(nested && element.equals("noscript"))) {
            HtmlScanner markup = null;
            if (holdsMarkup && !nested) {
                markup = new HtmlScanner();
                markup.open = open;
                markup.nested = true;
            }
            rawText = new RawTextScanner(element, markup, open.isUnknown());
            state = State.RAW_TEXT;
        }
    }

    /** The browser does not run such a script. It is markup for the page's own scripts to use. */
    private boolean isTemplateType() {
        return type != null && (type.equals("text/html") || (type.startsWith("text/") && type.endsWith("template")));
    }

    private void attributeName(char c) {
        if (c == '=') {
            beginValue(takePartial());
        } else if (isSpace(c)) {
            state = State.AFTER_ATTRIBUTE_NAME;
        } else if (state == State.AFTER_ATTRIBUTE_NAME || endsTagName(c)) {
            type = namesType(partial.toString()) ? "" : type;
            inTag(c);
        } else {
            remember(c);
        }
    }

    private boolean namesType(String name) {
        return type == null
                && switch (element) {
                    case "script" -> name.equals("type");
                    case "annotation-xml" -> name.equals("encoding");
                    case "meta" -> name.equals("name") || name.equals("property");
                    default -> false;
                };
    }

    private void beginValue(String name) {
        state = State.BEFORE_VALUE;
        // A named meta is no refresh, and its content is prose.
        attribute = ContentScanner.ofAttribute(element.equals("meta") && type != null ? "" : element, name);
        inType = namesType(name);
    }

    private boolean value(ContentScanner value, char c, Origin origin) {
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
        if (quote != UNQUOTED ? c == quote : isSpace(c) || c == '>') {
            endValue();
            inTag(c == '>' ? c : ' ');
            return false;
        }
        if (inType) {
            remember(c);
        }
        return value.step(c, origin);
    }

    private void endValue() {
        type = inType ? takePartial() : type;
        attribute = null;
        inType = false;
        quote = UNQUOTED;
    }

    private void declaration(char c) {
        String opening = state == State.DECLARATION_OPEN ? takePartial() + c : "";
        if (opening.equals("--")) {
            state = State.COMMENT_OPEN;
        } else if (opening.equals(CDATA_OPEN) && !open.isEmpty()) {
            state = State.CDATA;
        } else if (opening.equals("-") || (!opening.isEmpty() && CDATA_OPEN.startsWith(opening))) {
            partial.append(opening);
        } else {
            state = c == '>' ? State.TEXT : State.DECLARATION;
        }
    }

    private boolean cdata(char c, Origin origin) {
        String brackets = takePartial();
        if (c == '>' && brackets.length() == 2) {
            state = State.TEXT;
            return false;
        }
        if (c == '>' && !open.isForeign()) {
            // In HTML it is a comment that ends here, and browsers disagree about where HTML begins.
            giveUp();
            return false;
        }
        // Brackets are held back until it is clear that they do not end the section.
        int held = c == ']' ? Math.min(2, brackets.length() + 1) : 0;
        partial.append("]".repeat(held));
        boolean dangerous = false;
        String text = brackets + c;
        for (int i = 0; foreignCode != null && i < text.length() - held; i++) {
            dangerous |= foreignCode.stepDecoded(text.charAt(i), origin);
        }
        return dangerous;
    }

    private void comment(char c) {
        String tail = takePartial();
        boolean opening = state == State.COMMENT_OPEN;
        state = opening && c == '-' && tail.isEmpty() ? State.COMMENT_OPEN : State.COMMENT;
        if (c == '>' && (opening || tail.startsWith("--"))) {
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

    private static boolean isLetter(char c) {
        return lowerCase(c) >= 'a' && lowerCase(c) <= 'z';
    }

    /** Whether a {@code <} before this character is more than text. */
    static boolean opensMarkup(char c) {
        return isLetter(c) || c == '/' || c == '!' || c == '?';
    }

    static boolean endsTagName(char c) {
        return isSpace(c) || c == '/' || c == '>';
    }

    static char lowerCase(char c) {
        return c >= 'A' && c <= 'Z' ? (char) (c + ('a' - 'A')) : c;
    }
}
