package dev.bt.internal.render.html;

import java.util.List;

/** Follows a URL, or a list of them, to notice a scheme that runs code, a change of host and the start of the query. */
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
        /** After a slash that starts the URL, where a second one would start a host. */
        FIRST_SLASH,
        /** After the template's own {@code //} or {@code https:}. */
        HOST,
        PATH,
        QUERY,
        /** The content of a {@code data:} URL that is shown as a page. */
        DOCUMENT,
        /** After a {@code javascript:} that the template wrote itself. */
        SCRIPT
    }

    private static final String DATA = "data";
    private static final List<String> CODE_SCHEMES = List.of("javascript", "vbscript", "livescript", DATA);
    private static final List<String> WEB_SCHEMES = List.of("http", "https");
    private static final List<String> FRAMES = List.of("embed", "frame", "iframe", "object");
    private static final List<String> PASSIVE_FAMILIES = List.of("image/", "audio/", "video/", "font/");
    private static final List<String> PASSIVE_TYPES =
            List.of("text/plain", "text/csv", "application/json", "application/pdf", "application/octet-stream");
    private static final int LONGEST_MEDIA_TYPE = 40;
    private static final String LIST_SEPARATORS = " ,;='\"";

    private final String element;
    private Shape shape;
    private Part part = Part.SCHEME;
    private final StringBuilder start = new StringBuilder();

    /** Whether a value supplied any of the current part. */
    private boolean tainted;

    /** How far the template has written the host. */
    private enum Host {
        EMPTY,
        /** It has no dot yet, as in {@code cdn}. */
        FIRST_LABEL,
        /** It ends in a dot or hyphen, or a value has added to it. */
        UNFINISHED,
        COMPLETE,
        PORT
    }

    private Host host = Host.EMPTY;

    /** Whether the next character is the first of a value that follows some of the host. */
    private boolean startsValue;

    UrlScanner(String element, Shape shape) {
        this.element = element;
        this.shape = shape;
    }

    UrlScanner copy() {
        UrlScanner copy = new UrlScanner(element, shape);
        copy.part = part;
        copy.start.append(start);
        copy.tainted = tainted;
        copy.host = host;
        copy.startsValue = startsValue;
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(element).append(shape).append(part).append(host).append(tainted ? 't' : '-');
        key.append(startsValue ? 'v' : '-').append(start).append(' ');
    }

    boolean inQuery() {
        return part == Part.QUERY;
    }

    boolean inDocument() {
        return part == Part.DOCUMENT;
    }

    boolean followsFirstSlash() {
        return part == Part.FIRST_SLASH;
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

    /** Whether a colon or slash now would let a value choose a scheme that runs code, or make a path a host. */
    boolean awaitsDanger() {
        return tainted && (followsFirstSlash() || (part == Part.SCHEME && CODE_SCHEMES.contains(start.toString())));
    }

    /** Notes that a value may come here. Even an empty one matters, since it brings two slashes together. */
    void expectValue() {
        tainted |= followsFirstSlash();
        startsValue = part == Part.HOST && host != Host.EMPTY;
    }

    /** Whether this value, escaped for its place, leads where {@code 0} would. */
    boolean isOrdinary(String value) {
        char first = value.charAt(0);
        if (shape != Shape.SINGLE || first <= ' ' || first == '&') {
            return false;
        }
        if (followsFirstSlash()) {
            return !isSlash(first);
        }
        boolean loneSlash = isSlash(first) && (value.length() == 1 || value.charAt(1) <= ' ' || value.charAt(1) == '&');
        return isAtStart() && !loneSlash && !beginsAny(CODE_SCHEMES, Character.toLowerCase(first));
    }

    /** Takes the next character, and tells whether it lets a value choose a scheme that runs code, or another host. */
    boolean step(char c, Origin origin) {
        boolean ignored = c == '\t'
                || c == '\n'
                || c == '\r'
                || (c <= ' ' && start.isEmpty() && part != Part.FIRST_SLASH && part != Part.HOST);
        if (ignored && part != Part.PATH && part != Part.QUERY) {
            return false;
        }
        if (shape == Shape.REFRESH) {
            shape = Character.isDigit(c) || c == '.' ? Shape.LIST : Shape.SINGLE;
            part = Part.PATH;
        }
        boolean dangerous = switch (part) {
            case SCHEME -> scheme(Character.toLowerCase(c), origin);
            case MEDIA_TYPE -> mediaType(Character.toLowerCase(c), origin);
            case FIRST_SLASH -> afterFirstSlash(c, origin);
            case HOST -> host(c, origin);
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
        boolean begunByTemplate = !tainted && !start.isEmpty();
        tainted |= origin == Origin.VALUE;
        String scheme = start.toString();
        if (scheme.isEmpty() && isSlash(c)) {
            part = Part.FIRST_SLASH;
            return false;
        }
        if (c == ':' && WEB_SCHEMES.contains(scheme)) {
            enter(origin == Origin.TEMPLATE ? Part.HOST : Part.PATH);
            return begunByTemplate && origin == Origin.VALUE;
        }
        if (c != ':' || !CODE_SCHEMES.contains(scheme)) {
            String longer = start.append(c).toString();
            if (!beginsAny(CODE_SCHEMES, longer) && !beginsAny(WEB_SCHEMES, longer)) {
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

    private boolean afterFirstSlash(char c, Origin origin) {
        // Both slashes are the template's, or both are of a value that is the whole URL.
        boolean meant = tainted == (origin == Origin.VALUE);
        enter(isSlash(c) && meant && origin == Origin.TEMPLATE ? Part.HOST : Part.PATH);
        return isSlash(c) && !meant;
    }

    private boolean host(char c, Origin origin) {
        boolean byValue = origin == Origin.VALUE;
        boolean complete = host == Host.COMPLETE || host == Host.PORT;
        // The rest of the host may still be to come from the template, as in '${name}.example.com'.
        boolean cutsShort =
                byValue && !complete && !startsValue && (element.equals("script") || element.equals("base"));
        startsValue = false;
        if (isSlash(c) && host == Host.EMPTY) {
            return false;
        }
        if (isSlash(c) || c == '?' || c == '#') {
            enter(Part.PATH);
            return cutsShort;
        }
        if (c == ':' && (complete || !byValue)) {
            host = Host.PORT;
        } else if (byValue && complete) {
            return host != Host.PORT || c < '0' || c > '9';
        } else if (byValue || c == '.' || c == '-' || c == '@') {
            host = !byValue && c == '-' && host == Host.FIRST_LABEL ? host : Host.UNFINISHED;
        } else if (host != Host.PORT) {
            host = host == Host.EMPTY || host == Host.FIRST_LABEL ? Host.FIRST_LABEL : Host.COMPLETE;
        }
        return false;
    }

    static boolean isSlash(char c) {
        return c == '/' || c == '\\';
    }

    private static boolean beginsAny(List<String> schemes, char first) {
        for (String scheme : schemes) {
            if (scheme.charAt(0) == first) {
                return true;
            }
        }
        return false;
    }

    private static boolean beginsAny(List<String> schemes, String prefix) {
        for (String scheme : schemes) {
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
        boolean isPage = FRAMES.contains(element) && (start.indexOf("html") >= 0 || start.indexOf("xml") >= 0);
        enter(isPage && !dangerous ? Part.DOCUMENT : Part.PATH);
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
        host = Host.EMPTY;
    }
}
