package dev.bt.internal.render.html;

import org.jspecify.annotations.Nullable;

/** Follows CSS just far enough to know whether a point is inside {@code url(...)}. */
final class StyleScanner {
    private static final String URL = "url";
    private static final String IMPORT = "@import";
    private static final String OTHER_WORD = "-";

    /** In {@link #closer}: a comment. */
    private static final char COMMENT = '*';

    /** The character that ends the string, address or comment that is open, else 0. */
    private char closer;

    /** The last character if it changes the meaning of the next, else 0. */
    private char undecided;

    private String word = "";

    /** An imported sheet can restyle and read the page, so its address is no place for any URL. */
    private boolean inImport;

    private @Nullable UrlScanner url;

    StyleScanner copy() {
        StyleScanner copy = new StyleScanner();
        copy.closer = closer;
        copy.undecided = undecided;
        copy.word = word;
        copy.inImport = inImport;
        copy.url = url == null ? null : url.copy();
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(closer)
                .append(undecided)
                .append(inImport ? 'i' : '-')
                .append(word)
                .append(' ');
        if (url != null) {
            url.describe(key);
        }
    }

    Place place() {
        if (url == null || undecided != 0 || inImport) {
            return Place.STYLE;
        }
        return url.inQuery() ? Place.QUERY : Place.STYLE_URL;
    }

    @Nullable
    UrlScanner url() {
        return url;
    }

    /** Takes the next character, and tells whether it lets a value choose what a URL must not leave to it. */
    boolean step(char c, Origin origin) {
        char before = undecided;
        undecided = 0;
        if (closer == COMMENT) {
            undecided = c == '*' ? c : 0;
            closer = before == '*' && c == '/' ? 0 : closer;
        } else if (before == '\\') {
            return false;
        } else if (c == '\\') {
            undecided = c;
        } else if (closer == 0) {
            code(before, c);
        } else if (c == closer || (closer != ')' && (c == '\n' || c == '\r' || c == '\f'))) {
            closer = 0;
            url = null;
        } else if (url != null && closer == ')' && url.isAtStart() && (c == '"' || c == '\'')) {
            closer = c;
        } else if (url != null) {
            return url.step(c, origin);
        }
        return false;
    }

    private void code(char before, char c) {
        if (c >= 0x80 || Character.isLetterOrDigit(c) || "-_@#".indexOf(c) >= 0) {
            String longer = word + HtmlScanner.lowerCase(c);
            word = URL.startsWith(longer) || IMPORT.startsWith(longer) ? longer : OTHER_WORD;
            return;
        }
        inImport = (inImport || word.equals(IMPORT)) && c != ';';
        if (c == '(' && word.equals(URL)) {
            closer = ')';
            url = new UrlScanner("img", UrlScanner.Shape.SINGLE);
        } else if (c == '"' || c == '\'' || (c == COMMENT && before == '/')) {
            closer = c;
        } else if (c == '/') {
            undecided = c;
        }
        word = "";
    }
}
