package dev.bt.internal.render.html;

import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows an attribute's value, or the text of a script or style in SVG: decodes its character references and hands it
 * to the language it is written in.
 */
final class ContentScanner {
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

    private boolean inAttribute = true;
    private @Nullable StyleScanner style;
    private @Nullable UrlScanner url;
    private @Nullable ScriptScanner script;
    private @Nullable HtmlScanner document;

    /** A character reference that has not ended yet, from its ampersand. */
    private final StringBuilder reference = new StringBuilder();

    /** An escape in a {@code javascript:} URL that has not ended yet, from its percent sign. */
    private String percent = "";

    private ContentScanner() {}

    /** A scanner for the text of an SVG element, or null if that is only text. */
    static @Nullable ContentScanner ofElement(String element) {
        ContentScanner scanner = new ContentScanner();
        scanner.inAttribute = false;
        scanner.script = element.equals("script") ? new ScriptScanner() : null;
        scanner.style = element.equals("style") ? new StyleScanner() : null;
        return scanner.script == null && scanner.style == null ? null : scanner;
    }

    static ContentScanner ofAttribute(String element, String name) {
        ContentScanner scanner = new ContentScanner();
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
        } else if (name.equals("style")) {
            scanner.style = new StyleScanner();
        }
        return scanner;
    }

    ContentScanner copy() {
        ContentScanner copy = new ContentScanner();
        copy.inAttribute = inAttribute;
        copy.percent = percent;
        copy.style = style == null ? null : style.copy();
        copy.url = url == null ? null : url.copy();
        copy.script = script == null ? null : script.copy();
        copy.document = document == null ? null : document.copy();
        copy.reference.append(reference);
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(reference).append(' ').append(percent).append(' ');
        if (style != null) {
            style.describe(key.append('s'));
        }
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
        if ((inReference() && References.decode(reference, ' ') != null) || (url != null && url.inDocument())) {
            return Place.FORBIDDEN;
        }
        if (script != null) {
            // In code, a number has no escape that would keep it from spelling a character.
            boolean spells = References.isNumeric(reference) && script.place() == Place.SCRIPT;
            return spells ? Place.FORBIDDEN : script.place();
        }
        if (document != null) {
            return document.place() == Place.TEXT && !inReference() ? Place.NESTED_TEXT : Place.FORBIDDEN;
        }
        if (style != null) {
            return inReference() && style.place() == Place.STYLE_URL ? Place.QUERY : style.place();
        }
        return url != null && (url.inQuery() || inReference()) ? Place.QUERY : Place.ATTRIBUTE;
    }

    boolean isSettled() {
        UrlScanner address = url();
        return script == null && document == null && (address == null || address.isSettled()) && !inReference();
    }

    private boolean inReference() {
        return !reference.isEmpty();
    }

    /** Whether the last characters begin a reference or an escape. */
    boolean isPartial() {
        return inReference() || !percent.isEmpty();
    }

    @Nullable
    UrlScanner url() {
        return style != null ? style.url() : url;
    }

    @Nullable
    ScriptScanner script() {
        return script;
    }

    @Nullable
    HtmlScanner document() {
        return document;
    }

    /** Takes the next character, and tells whether it lets a value choose what a URL must not leave to it. */
    boolean step(char c, Origin origin) {
        boolean dangerous = false;
        if (inReference()) {
            boolean complete = !inAttribute && References.needsNoSemicolon(reference);
            if (!complete && References.continues(reference, c)) {
                reference.append(c);
                return false;
            }
            String meant = References.decode(reference, complete ? ';' : c);
            boolean takesSemicolon = c == ';' && reference.length() > 1;
            String written = takesSemicolon ? reference + ";" : reference.toString();
            if (meant == null && script != null && percent.isEmpty() && References.mayBeOtherName(reference)) {
                script.stepTextOrLetter(written);
            } else {
                for (char decoded : (meant == null ? written : meant).toCharArray()) {
                    dangerous |= stepDecoded(decoded, origin);
                }
            }
            reference.setLength(0);
            if (takesSemicolon) {
                return dangerous;
            }
        }
        if (c != '&' || (style == null && isSettled())) {
            return stepDecoded(c, origin) || dangerous;
        }
        reference.append(c);
        // The reference may spell a colon or slash, and once it has begun nothing can be put before it.
        UrlScanner address = url();
        return dangerous || (origin == Origin.TEMPLATE && address != null && address.awaitsDanger());
    }

    /** Ends the reference that is open, if any, where markup interrupts the text. */
    void interrupt() {
        if (inReference() && script != null) {
            script.giveUp();
        }
        reference.setLength(0);
    }

    /** As {@link #step}, for a character that is no part of a reference. */
    boolean stepDecoded(char c, Origin origin) {
        if (script != null && url != null) {
            stepScriptUrl(script, c);
        } else if (script != null) {
            script.step(c);
        } else if (style != null) {
            return style.step(c, origin);
        } else if (document != null) {
            document.step(c, origin);
        } else if (url != null) {
            boolean dangerous = url.step(c, origin);
            script = url.inScript() ? new ScriptScanner() : null;
            return dangerous;
        }
        return false;
    }

    /** The browser drops a URL's tabs and line breaks, and percent-decodes the rest, before it runs it. */
    private void stepScriptUrl(ScriptScanner code, char c) {
        if (c == '\t' || c == '\n' || c == '\r') {
            return;
        }
        if (percent.isEmpty() || !HexFormat.isHexDigit(c)) {
            percent.chars().forEach(kept -> code.step((char) kept));
            percent = c == '%' ? "%" : "";
            if (c != '%') {
                code.step(c);
            }
        } else if (percent.length() == 1) {
            percent += c;
        } else {
            int decoded = HexFormat.fromHexDigits(percent.substring(1) + c);
            percent = "";
            if (decoded >= 0x80 && code.place() != Place.SCRIPT_STRING) {
                // It may be part of a space or line break.
                code.giveUp();
            }
            code.step((char) decoded);
        }
    }
}
