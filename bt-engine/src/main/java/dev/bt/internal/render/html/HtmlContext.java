package dev.bt.internal.render.html;

import org.jspecify.annotations.Nullable;

/** An immutable point in a page: all that matters, of the text so far, for reading the text that follows. */
public final class HtmlContext {
    /** Between tags, where a page starts. */
    public static final HtmlContext TEXT = new HtmlContext(new HtmlScanner());

    /** Turns a scheme or media type that a value chose into an unknown one. */
    private static final String DEFUSE = "-blocked";

    /** Between two slashes, it keeps them from starting a host and leaves the path as it is. */
    private static final String STAY_ON_HOST = ".";

    private final HtmlScanner scanner;
    private final String key;
    private final Place place;
    private final boolean settled;
    private final boolean onlyNeedsEntities;

    /** The URL that a value would be part of, unless it would complete a reference or an end tag first. */
    private final @Nullable UrlScanner url;

    /** Whether this is in script, and all values lead to the same context. */
    private final boolean inPlainScript;

    /** Where any value leads from here, when its content cannot matter. Racing threads store equal contexts. */
    private @Nullable HtmlContext afterOrdinaryValue;

    private HtmlContext(HtmlScanner scanner) {
        StringBuilder description = new StringBuilder();
        scanner.describe(description);
        this.scanner = scanner;
        this.key = description.toString();
        this.place = scanner.place();
        boolean delicate = scanner.isPartial() || scanner.awaitsSectionEnd();
        this.url = delicate ? null : scanner.url();
        this.inPlainScript = place.isScript() && !delicate;
        this.settled = scanner.isSettled();
        this.onlyNeedsEntities = settled && (place == Place.TEXT || (place == Place.ATTRIBUTE && scanner.isQuoted()));
    }

    private static HtmlContext at(HtmlScanner scanner) {
        UrlScanner url = scanner.url();
        if (url != null) {
            url.expectValue();
        }
        return scanner.isInitial() ? TEXT : new HtmlContext(scanner);
    }

    public Place place() {
        return place;
    }

    /** Whether plain text is safe here once its five special characters are entities, and leaves the context as is. */
    public boolean onlyNeedsEntities() {
        return onlyNeedsEntities;
    }

    /** Whether a whole number needs no encoding here, and leaves the context as it is. */
    public boolean takesNumbers() {
        return settled;
    }

    public boolean inAttribute() {
        return scanner.attribute() != null;
    }

    public boolean inQuotes() {
        return scanner.isQuoted();
    }

    /** Whether a letter here would start the name of an attribute. */
    public boolean awaitsAttribute() {
        return scanner.awaitsAttribute();
    }

    public boolean isBetweenTags() {
        return scanner.isBetweenTags();
    }

    /** Whether the browser decodes character references in what is written here as script or style. */
    public boolean decodesReferences() {
        return inAttribute() || scanner.inForeignText();
    }

    /** Part of a URL, with a dot before it if its first slash would turn the template's path into a host. */
    public String keepingHost(String part) {
        if (url == null || !url.followsFirstSlash()) {
            return part;
        }
        String visible = part.trim();
        return !visible.isEmpty() && UrlScanner.isSlash(visible.charAt(0)) ? STAY_ON_HOST.concat(part) : part;
    }

    /** Whether markup whose values were escaped for {@code entry} keeps each of them in its place when written here. */
    public boolean readsAlike(String html, HtmlContext entry) {
        ContentScanner attribute = scanner.attribute();
        HtmlScanner document = attribute == null ? null : attribute.document();
        HtmlScanner actual = (document == null ? scanner : document).copy();
        HtmlScanner assumed = entry.scanner.copy();
        for (int i = 0; i < html.length(); i++) {
            actual.step(html.charAt(i), Origin.TEMPLATE);
            assumed.step(html.charAt(i), Origin.TEMPLATE);
            if (actual.place() != assumed.place() && !actual.isInert()) {
                return false;
            }
        }
        return true;
    }

    HtmlScanner scanner() {
        return scanner;
    }

    /** A template's text as it is to be written, and the context after it. */
    public record Advance(String text, HtmlContext exit) {}

    /** Reads a template's own text, and mends it where the values before it would change its meaning. */
    public Advance advance(String text) {
        // Only an empty value leaves 'name=' open, and the browser would take the next attribute as its value.
        boolean valueMissing = scanner.isBeforeValue() && !text.isEmpty() && HtmlScanner.isSpace(text.charAt(0));
        String whole = valueMissing ? "\"\"".concat(text) : text;
        HtmlScanner next = scanner.copy();
        StringBuilder mended = new StringBuilder();
        int copied = 0;
        for (int at = scan(next, whole, 0, Origin.TEMPLATE); at >= 0; at = scan(next, whole, at + 1, Origin.TEMPLATE)) {
            mended.append(whole, copied, at).append(UrlScanner.isSlash(whole.charAt(at)) ? STAY_ON_HOST : DEFUSE);
            copied = at;
        }
        return new Advance(mended.isEmpty() ? whole : mended + whole.substring(copied), at(next));
    }

    /** The context after trusted text that is written as it is. */
    public HtmlContext afterMarkup(String html) {
        if (scanner.inText() && html.indexOf('<') < 0) {
            return this;
        }
        HtmlScanner next = scanner.copy();
        int at = -1;
        do {
            at = scan(next, html, at + 1, Origin.TEMPLATE);
        } while (at >= 0);
        return at(next);
    }

    /** The context after a value that is encoded for this one, or null if a URL must not take it. */
    public @Nullable HtmlContext afterValue(String encoded) {
        if (settled || encoded.isEmpty()) {
            return this;
        }
        if (inPlainScript || (url != null && url.isOrdinary(encoded))) {
            HtmlContext after = afterOrdinaryValue;
            if (after == null) {
                after = afterScanning("0");
                afterOrdinaryValue = after;
            }
            return after;
        }
        return afterScanning(encoded);
    }

    private @Nullable HtmlContext afterScanning(String encoded) {
        HtmlScanner next = scanner.copy();
        return scan(next, encoded, 0, Origin.VALUE) < 0 ? at(next) : null;
    }

    /** Gives the index of the character that would let a value choose what a URL must not leave to it, or -1. */
    private static int scan(HtmlScanner scanner, String text, int from, Origin origin) {
        for (int i = from; i < text.length(); i++) {
            if (scanner.inText()) {
                i = text.indexOf('<', i);
                if (i < 0) {
                    break;
                }
            }
            if (scanner.step(text.charAt(i), origin)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof HtmlContext context && key.equals(context.key));
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }
}
