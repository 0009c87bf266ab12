package dev.bt.internal.render.html;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one attribute's value: decodes its character references and hands it to the language it is written in. */
final class AttributeScanner {
    private static final Set<String> URLS = Set.of(
            "action",
            "background",
            "cite",
            "codebase",
            "data",
            "formaction",
            "href",
            "icon",
            "longdesc",
            "manifest",
            "poster",
            "src",
            "usemap",
            "xml:base");
    private static final Set<String> URL_LISTS = Set.of("srcset", "imagesrcset", "ping");

    /** Through these an SVG animation can set a link's target. */
    private static final Set<String> ANIMATED = Set.of("from", "to", "by", "values");

    private boolean style;
    private @Nullable UrlScanner url;
    private @Nullable ScriptScanner script;
    private @Nullable HtmlScanner document;

    /** A character reference that has not ended yet, from its ampersand. */
    private final StringBuilder reference = new StringBuilder();

    private AttributeScanner() {}

    static AttributeScanner of(String element, String name) {
        AttributeScanner scanner = new AttributeScanner();
        if (name.startsWith("on")) {
            scanner.script = new ScriptScanner();
        } else if (name.equals("srcdoc")) {
            scanner.document = new HtmlScanner();
        } else if (URLS.contains(name) || name.endsWith(":href")) {
            scanner.url = new UrlScanner(element, UrlScanner.Shape.SINGLE);
        } else if (URL_LISTS.contains(name)
                || (ANIMATED.contains(name) && (element.equals("animate") || element.equals("set")))) {
            scanner.url = new UrlScanner(element, UrlScanner.Shape.LIST);
        } else if (name.equals("content") && element.equals("meta")) {
            scanner.url = new UrlScanner(element, UrlScanner.Shape.REFRESH);
        } else {
            scanner.style = name.equals("style");
        }
        return scanner;
    }

    AttributeScanner copy() {
        AttributeScanner copy = new AttributeScanner();
        copy.style = style;
        copy.url = url == null ? null : url.copy();
        copy.script = script == null ? null : script.copy();
        copy.document = document == null ? null : document.copy();
        copy.reference.append(reference);
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(style ? 's' : '-').append(reference).append(' ');
        if (url != null) {
            url.describe(key.append('u'));
        }
        if (script != null) {
            script.describe(key.append('j'));
        }
        if (document != null) {
            document.describe(key.append('d'));
        }
    }

    Place place() {
        if (inReference() && Entities.decodeReference(reference, ' ') >= 0) {
            return Place.FORBIDDEN;
        }
        if (script != null) {
            return script.place();
        }
        if (document != null) {
            return document.place() == Place.TEXT && !inReference() ? Place.NESTED_TEXT : Place.FORBIDDEN;
        }
        if (url != null && (url.inQuery() || inReference())) {
            return Place.QUERY;
        }
        return style ? Place.STYLE : Place.ATTRIBUTE;
    }

    boolean isSettled() {
        return script == null && document == null && (url == null || url.isSettled()) && !inReference();
    }

    boolean inReference() {
        return !reference.isEmpty();
    }

    boolean isAtUrlStart() {
        return url != null && url.isAtStart() && !inReference();
    }

    boolean inScriptUrl() {
        return url != null && url.inScript();
    }

    @Nullable
    ScriptScanner script() {
        return script;
    }

    /** Takes the next character, and tells whether it makes a value part of a URL that runs code. */
    boolean step(char c, Origin origin) {
        boolean dangerous = false;
        if (inReference()) {
            if (Entities.continuesReference(reference, c)) {
                reference.append(c);
                return false;
            }
            int decoded = Entities.decodeReference(reference, c);
            String meant = decoded >= 0 ? String.valueOf((char) decoded) : reference.toString();
            reference.setLength(0);
            for (int i = 0; i < meant.length(); i++) {
                dangerous |= stepDecoded(meant.charAt(i), origin);
            }
            if (decoded >= 0 && c == ';') {
                return dangerous;
            }
        }
        if (c != '&' || isSettled()) {
            return stepDecoded(c, origin) || dangerous;
        }
        reference.append(c);
        // The reference may spell a colon, and once it has begun nothing can be put before it.
        return dangerous || (origin == Origin.TEMPLATE && url != null && url.awaitsDangerousColon());
    }

    private boolean stepDecoded(char c, Origin origin) {
        if (script != null) {
            script.step(c);
        } else if (document != null) {
            document.step(c, origin);
        } else if (url != null) {
            boolean dangerous = url.step(c, origin);
            script = url.inScript() ? new ScriptScanner() : null;
            return dangerous;
        }
        return false;
    }
}
