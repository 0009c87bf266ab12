package dev.bt.cli.testing;

import java.net.HttpCookie;
import java.net.URI;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The cookies of one visitor. The JDK's manager would send those that have a {@code Max-Age} as no browser does. */
final class VisitorCookies {
    private record Key(String path, String name) {
        boolean appliesTo(String target) {
            return target.equals(path) || target.startsWith(path.endsWith("/") ? path : path + "/");
        }
    }

    private final Map<Key, HttpCookie> cookies = new LinkedHashMap<>();

    void keep(URI from, List<String> headers) {
        String folder =
                from.getRawPath().substring(0, Math.max(1, from.getRawPath().lastIndexOf('/')));
        for (String header : headers) {
            try {
                HttpCookie cookie = HttpCookie.parse(header).get(0);
                cookies.put(new Key(Objects.requireNonNullElse(cookie.getPath(), folder), cookie.getName()), cookie);
            } catch (IllegalArgumentException malformed) {
                // A browser drops it too.
            }
        }
    }

    /** The value of the {@code Cookie} header, which is "" if there is none to send. */
    String headerFor(URI target) {
        cookies.values().removeIf(HttpCookie::hasExpired);
        return cookies.entrySet().stream()
                .filter(cookie -> cookie.getKey().appliesTo(target.getRawPath()))
                .sorted(Comparator.comparingInt(
                        cookie -> -cookie.getKey().path().length()))
                .map(cookie -> cookie.getKey().name() + "=" + cookie.getValue().getValue())
                .collect(Collectors.joining("; "));
    }
}
