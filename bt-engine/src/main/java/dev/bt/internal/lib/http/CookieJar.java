package dev.bt.internal.lib.http;

import dev.bt.spi.text.HeaderSyntax;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hc.client5.http.cookie.MalformedCookieException;
import org.apache.hc.client5.http.impl.cookie.BasicClientCookie;
import org.apache.hc.client5.http.impl.cookie.LaxExpiresHandler;
import org.apache.hc.client5.http.psl.PublicSuffixMatcherLoader;
import org.apache.hc.core5.net.InetAddressUtils;
import org.jspecify.annotations.Nullable;

/**
 * The cookies of one chain of redirects, by the rules of RFC 6265. The HTTP library's own store rewrites the quotes of
 * values, and drops a cookie for one attribute that it cannot read.
 */
final class CookieJar {
    private record Key(String name, String domain, String path) {}

    /** An expired one is kept, since it also withdraws the script's own cookie of that name. */
    private record Cookie(Key key, String pair, boolean coversSubdomains, boolean isSecure, boolean isExpired) {
        boolean isFor(Target target) {
            String path = key.path();
            return (target.host().equals(key.domain()) || (coversSubdomains && isBelow(target, key.domain())))
                    && (target.path().equals(path) || target.path().startsWith(path.endsWith("/") ? path : path + "/"))
                    && (!isSecure || target.scheme().equals("https"));
        }
    }

    private final Map<Key, Cookie> cookies = new LinkedHashMap<>();

    /** Takes in one {@code Set-Cookie} header. */
    void store(String header, Target from) {
        String[] pieces = header.split(";", -1);
        Map<String, String> attributes = new HashMap<>();
        for (int i = 1; i < pieces.length; i++) {
            String[] attribute = pieces[i].split("=", 2);
            attributes.put(
                    attribute[0].strip().toLowerCase(Locale.ROOT), attribute.length > 1 ? attribute[1].strip() : "");
        }
        String domain = attributes.getOrDefault("domain", "").toLowerCase(Locale.ROOT);
        domain = domain.startsWith(".") ? domain.substring(1) : domain;
        if (pieces[0].isBlank() || !HeaderSyntax.isValue(pieces[0]) || !maySetFor(domain, from)) {
            return;
        }
        String path = attributes.getOrDefault("path", "");
        if (!path.startsWith("/")) {
            int lastSlash = from.path().lastIndexOf('/');
            path = lastSlash > 0 ? from.path().substring(0, lastSlash) : "/";
        }
        Key key = new Key(nameOf(pieces[0]), domain.isEmpty() ? from.host() : domain, path);
        cookies.put(
                key,
                new Cookie(
                        key,
                        pieces[0].strip(),
                        !domain.isEmpty(),
                        attributes.containsKey("secure"),
                        isExpired(attributes)));
    }

    private static boolean maySetFor(String domain, Target from) {
        return domain.isEmpty()
                || domain.equals(from.host())
                || (isBelow(from, domain)
                        && !PublicSuffixMatcherLoader.getDefault().matches(domain));
    }

    private static boolean isBelow(Target target, String domain) {
        return target.host().endsWith("." + domain) && !InetAddressUtils.isIPv4(target.host());
    }

    private static boolean isExpired(Map<String, String> attributes) {
        String maxAge = attributes.getOrDefault("max-age", "");
        if (maxAge.matches("-?[0-9]+")) {
            return maxAge.matches("-.*|0+");
        }
        BasicClientCookie dated = new BasicClientCookie("dated", "");
        try {
            LaxExpiresHandler.INSTANCE.parse(dated, attributes.getOrDefault("expires", ""));
        } catch (MalformedCookieException noDate) {
            return false;
        }
        return dated.isExpired(Instant.now());
    }

    private static String nameOf(String pair) {
        return pair.substring(0, Math.max(0, pair.indexOf('='))).strip();
    }

    /** The {@code Cookie} header: the script's own, with what the servers have set since. Null if there is none. */
    @Nullable
    String header(@Nullable String own, Target target) {
        List<Cookie> applying = cookies.values().stream()
                .filter(cookie -> cookie.isFor(target))
                .sorted(Comparator.comparingInt(cookie -> -cookie.key().path().length()))
                .toList();
        if (applying.isEmpty()) {
            return own;
        }
        Set<String> replaced = new HashSet<>();
        applying.forEach(cookie -> replaced.add(cookie.key().name()));
        List<String> pairs = new ArrayList<>();
        for (String pair : own == null ? new String[0] : own.split(";", -1)) {
            if (!pair.isBlank() && !replaced.contains(nameOf(pair))) {
                pairs.add(pair.strip());
            }
        }
        applying.stream().filter(cookie -> !cookie.isExpired()).forEach(cookie -> pairs.add(cookie.pair()));
        return pairs.isEmpty() ? null : String.join("; ", pairs);
    }
}
