package dev.bt.internal.lib.url;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Encoded;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.TextBuilder;
import org.jspecify.annotations.Nullable;

/** A URL, or text on its way into or out of one. */
public final class Url extends LibraryValue {
    private final String text;

    private Url(String text) {
        this.text = text;
    }

    @Builtin(
            name = "url",
            constructor = true,
            doc = "Holds text to encode, decode or parse. Given an Object, it holds the URL that `build` makes of it.",
            example = "print url('a b').encode()",
            prints = "a%20b")
    public static Url of(@Default("") Object value) {
        return new Url(value instanceof BtObject parts ? assemble(parts) : Values.text(value));
    }

    @Builtin(
            name = "encode",
            doc = "The text with all but letters, digits and `-_.~` percent-encoded, fit for any part of a URL.",
            example = "print url('thé & cake').encode()",
            prints = "th%C3%A9%20%26%20cake")
    public Encoded encode() {
        return Encoded.percent(Percent.COMPONENT.encode(text));
    }

    @Builtin(
            name = "decode",
            doc = "The text with its percent-encoding undone. A `+` stays.",
            example = "print url('th%C3%A9+1').decode()",
            prints = "thé+1")
    public String decode() {
        return Percent.decode(text);
    }

    @Builtin(
            name = "parse",
            doc = """
            The parts of an absolute URL, normalised and still percent-encoded: `{scheme, username, password, host, \
            port, path, query, fragment, origin, url}`. A missing part is `empty`, and so is a default port. Any \
            other text throws `{kind: 'url', message, code}`.""",
            example = "print url('HTTP://Shop.example:80/a/../b').parse().url",
            prints = "http://shop.example/b")
    public BtObject parse() {
        return new ParsedUrl(text).toObject();
    }

    @Builtin(
            name = "query",
            doc = "The decoded fields of an absolute URL's query. A repeated name keeps its last value.",
            example = "print url('http://shop.example/?q=green+tea').query()",
            prints = "{\"q\":\"green tea\"}")
    public BtObject query() {
        BtObject fields = new BtObject();
        Percent.decodeForm(new ParsedUrl(text).query(), fields::put);
        return fields;
    }

    @Builtin(
            name = "build",
            doc = """
            A URL from `{scheme, username, password, host, port, path, query, fragment}`, all optional. It encodes \
            the user, the password, the fragment and a query given as an Object. It also accepts a result of `parse`. \
            Without a scheme and a host the URL is relative, such as `?page=2`.""",
            example = "print url.build({host: 'shop.example', query: {q: 'a&b'}})",
            prints = "http://shop.example/?q=a%26b")
    public String build(@Default(Default.EMPTY) Object parts) {
        return parts instanceof BtObject object ? assemble(object) : text;
    }

    private static String assemble(BtObject parts) {
        // The parts that parse() gives are encoded already.
        boolean isParsed = parts.has("origin") && parts.has("url");
        StringBuilder url =
                new StringBuilder(parts.textOr("host", "").isEmpty() ? withoutHost(parts) : withHost(parts, isParsed));
        url.append(prefixed(
                "?", parts.get("query") instanceof BtObject fields ? queryOf(fields) : parts.textOr("query", "")));
        url.append(
                prefixed("#", (isParsed ? Percent.FRAGMENT : Percent.COMPONENT).encode(parts.textOr("fragment", ""))));
        Limits.checkString(url.length());
        return url.toString();
    }

    private static String withHost(BtObject parts, boolean isParsed) {
        Percent user = isParsed ? Percent.USER : Percent.COMPONENT;
        String username = user.encode(parts.textOr("username", ""));
        String credentials =
                username.isEmpty() ? "" : username + prefixed(":", user.encode(parts.textOr("password", ""))) + "@";
        return parts.textOr("scheme", "http") + "://" + credentials + parts.textOr("host", "")
                + prefixed(":", parts.textOr("port", "")) + rooted(parts.textOr("path", ""));
    }

    private static String withoutHost(BtObject parts) {
        String scheme = parts.textOr("scheme", "");
        String path = parts.textOr("path", "");
        if (scheme.equalsIgnoreCase("file")) {
            return scheme + "://" + rooted(path);
        }
        if (ParsedUrl.needsHost(scheme)
                || !parts.textOr("port", "").isEmpty()
                || !parts.textOr("username", "").isEmpty()) {
            throw ParsedUrl.invalid("it has no host");
        }
        // A browser must not take the start of the path for a host or a scheme.
        path = Percent.PATH.encode(path).replace("\\", "%5C");
        path = path.startsWith("//") ? "/." + path : path;
        if (!scheme.isEmpty()) {
            return scheme + ":" + path;
        }
        int colon = path.indexOf(':');
        return colon >= 0 && path.lastIndexOf('/', colon) < 0 ? "./" + path : path;
    }

    private static String rooted(String path) {
        return path.startsWith("/") ? path : "/" + path;
    }

    private static String queryOf(BtObject fields) {
        TextBuilder query = TextBuilder.open();
        for (int i = 0; i < fields.size(); i++) {
            query.append(i == 0 ? "" : "&")
                    .append(Percent.COMPONENT.encode(fields.keyAt(i)))
                    .append('=')
                    .append(Percent.COMPONENT.encode(Values.text(fields.valueAt(i))));
        }
        return query.finish();
    }

    private static String prefixed(String prefix, String part) {
        return part.isEmpty() ? "" : prefix + part;
    }

    @Override
    public String typeName() {
        return "Url";
    }

    @Builtin(
            name = "to_string",
            doc = "The text as it was given.",
            example = "print url('a b').to_string()",
            prints = "a b")
    @Override
    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Url url && text.equals(url.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
