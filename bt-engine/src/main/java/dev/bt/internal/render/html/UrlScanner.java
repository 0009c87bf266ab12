package dev.bt.internal.render.html;

import java.util.List;

/** Follows a URL, or a list of them, to notice a scheme that runs code and the start of the query. */
final class UrlScanner {
    /** How the attribute holds its URLs. */
    enum Shape {
        SINGLE,
        /** Several, with descriptors or separators between them. */
        LIST,
        /** The content of a {@code meta}: if it starts with a delay, a URL may follow. */
        REFRESH
    }

    private enum Part {
        SCHEME,
        MEDIA_TYPE,
        PATH,
        QUERY,
        /** After a {@code javascript:} that the template wrote itself. */
        SCRIPT
    }

    private static final String DATA = "data";
    private static final List<String> CODE_SCHEMES = List.of("javascript", "vbscript", "livescript", DATA);
    private static final List<String> PASSIVE_FAMILIES = List.of("image/", "audio/", "video/", "font/");
    private static final List<String> PASSIVE_TYPES =
            List.of("text/plain", "text/csv", "application/json", "application/pdf", "application/octet-stream");
    private static final int LONGEST_MEDIA_TYPE = 40;
    private static final String LIST_SEPARATORS = " ,;='\"";

    private final String element;
    private Shape shape;
    private Part part = Part.SCHEME;
    private final StringBuilder start = new StringBuilder();

    /** Whether a value supplied any of the scheme or media type. */
    private boolean tainted;

    UrlScanner(String element, Shape shape) {
        this.element = element;
        this.shape = shape;
    }

    UrlScanner copy() {
        UrlScanner copy = new UrlScanner(element, shape);
        copy.part = part;
        copy.start.append(start);
        copy.tainted = tainted;
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(shape).append(part).append(tainted ? 't' : '-');
        key.append(start).append(' ');
    }

    boolean inQuery() {
        return part == Part.QUERY;
    }

    boolean inScript() {
        return part == Part.SCRIPT;
    }

    /** Whether no value can change how the rest is read. */
    boolean isSettled() {
        return part == Part.QUERY || (shape == Shape.SINGLE && part == Part.PATH);
    }

    boolean isAtStart() {
        return shape == Shape.SINGLE && part == Part.SCHEME && start.isEmpty();
    }

    /** Whether a colon now would let a value choose a scheme that runs code. */
    boolean awaitsDangerousColon() {
        return tainted && part == Part.SCHEME && CODE_SCHEMES.contains(start.toString());
    }

    /** Takes the next character, and tells whether it makes a value part of a URL that runs code. */
    boolean step(char c, Origin origin) {
        boolean ignored = c == '\t' || c == '\n' || c == '\r' || (c <= ' ' && start.isEmpty());
        if (ignored && (part == Part.SCHEME || part == Part.MEDIA_TYPE)) {
            return false;
        }
        if (shape == Shape.REFRESH) {
            shape = Character.isDigit(c) || c == '.' ? Shape.LIST : Shape.SINGLE;
            part = Part.PATH;
        }
        boolean dangerous = switch (part) {
            case SCHEME -> scheme(Character.toLowerCase(c), origin);
            case MEDIA_TYPE -> mediaType(Character.toLowerCase(c), origin);
            default -> false;
        };
        if (part == Part.PATH && c == '?' && origin == Origin.TEMPLATE) {
            part = Part.QUERY;
        }
        if (shape == Shape.LIST && (c <= ' ' || (part == Part.PATH && LIST_SEPARATORS.indexOf(c) >= 0))) {
            enter(Part.SCHEME);
        }
        return dangerous;
    }

    private boolean scheme(char c, Origin origin) {
        tainted |= origin == Origin.VALUE;
        String scheme = start.toString();
        if (c != ':' || !CODE_SCHEMES.contains(scheme)) {
            start.append(c);
            if (!beginsCodeScheme(start.toString())) {
                enter(Part.PATH);
            }
            return false;
        }
        if (scheme.equals(DATA) && !element.equals("script")) {
            start.setLength(0);
            part = Part.MEDIA_TYPE;
            return false;
        }
        boolean dangerous = tainted;
        enter(dangerous ? Part.PATH : Part.SCRIPT);
        return dangerous;
    }

    /** Whether a URL, escaped for an attribute, is harmless for starting with this character. */
    static boolean rulesOutCode(char first) {
        for (String scheme : CODE_SCHEMES) {
            if (scheme.charAt(0) == Character.toLowerCase(first)) {
                return false;
            }
        }
        return first > ' ' && first != '&';
    }

    private static boolean beginsCodeScheme(String prefix) {
        for (String scheme : CODE_SCHEMES) {
            if (scheme.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private boolean mediaType(char c, Origin origin) {
        boolean ended = c == ';' || c == ',';
        if (!ended) {
            tainted |= origin == Origin.VALUE;
            if (start.length() < LONGEST_MEDIA_TYPE) {
                start.append(c);
            }
            return false;
        }
        boolean dangerous = tainted && !isPassive(start.toString());
        enter(Part.PATH);
        return dangerous;
    }

    private boolean isPassive(String type) {
        // An SVG image runs its scripts everywhere but in an img.
        if (type.length() == LONGEST_MEDIA_TYPE || (type.contains("xml") && !element.equals("img"))) {
            return false;
        }
        return PASSIVE_TYPES.contains(type) || PASSIVE_FAMILIES.contains(type.substring(0, type.indexOf('/') + 1));
    }

    private void enter(Part next) {
        part = next;
        start.setLength(0);
        tainted = false;
    }
}
