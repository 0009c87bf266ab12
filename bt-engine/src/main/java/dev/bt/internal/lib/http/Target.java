package dev.bt.internal.lib.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.lib.url.ParsedUrl;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.HostText;
import dev.bt.spi.text.Percent;
import java.util.Base64;
import java.util.regex.Pattern;

/**
 * An absolute HTTP URL, encoded for the wire. Its text holds no password and no query, so it is fit for messages.
 *
 * @param port -1 for the scheme's own
 */
record Target(String scheme, String user, String password, String host, int port, String path, String query) {
    private static final Pattern HAS_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:");

    static Target parse(String url) {
        BtObject parts = new ParsedUrl(url).toObject();
        String scheme = parts.textOr("scheme", "");
        if (!scheme.equals("http") && !scheme.equals("https")) {
            throw Thrown.outside("url", "the URL must start with http:// or https://", null);
        }
        return new Target(
                scheme,
                Percent.decode(parts.textOr("username", "")),
                Percent.decode(parts.textOr("password", "")),
                parts.textOr("host", ""),
                parts.get("port") instanceof Long port ? port.intValue() : -1,
                parts.textOr("path", ""),
                parts.textOr("query", ""));
    }

    static String joinQueries(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "&" + second;
    }

    Target withQuery(String more) {
        return new Target(scheme, user, password, host, port, path, joinQueries(query, more));
    }

    /** Where a {@code Location} header leads from here. */
    Target resolve(String location) {
        if (HAS_SCHEME.matcher(location).lookingAt()) {
            return parse(location);
        }
        if (location.startsWith("//")) {
            return parse(scheme + ":" + location);
        }
        String base = switch (location.isEmpty() ? '#' : location.charAt(0)) {
            case '/' -> "";
            case '?' -> path;
            case '#' -> pathAndQuery();
            default -> path.substring(0, path.lastIndexOf('/') + 1);
        };
        return parse(origin() + base + location);
    }

    String origin() {
        return scheme + "://" + host + (port < 0 ? "" : ":" + port);
    }

    String bareHost() {
        return HostText.bare(host);
    }

    String pathAndQuery() {
        return query.isEmpty() ? path : path + "?" + query;
    }

    boolean hasCredentials() {
        return !user.isEmpty() || !password.isEmpty();
    }

    String basicAuthorization() {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return origin() + path;
    }
}
