package dev.bt.internal.lib.url;

import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Nil;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An absolute URL, taken apart and normalised as browsers do. */
public final class ParsedUrl {
    private static final Shape PARTS = Shape.of(
            List.of("scheme", "username", "password", "host", "port", "path", "query", "fragment", "origin", "url"));
    private static final Map<String, Long> DEFAULT_PORTS =
            Map.of("http", 80L, "ws", 80L, "https", 443L, "wss", 443L, "ftp", 21L);

    private final String scheme;
    private final boolean isFile;
    private final boolean isWeb;
    private final String path;
    private String username = "";
    private String password = "";
    private @Nullable String host;
    private @Nullable Long port;
    private @Nullable String query;
    private @Nullable String fragment;

    public ParsedUrl(String text) {
        String rest = text.trim().replace("\t", "").replace("\n", "").replace("\r", "");
        scheme = schemeOf(rest);
        isFile = scheme.equals("file");
        isWeb = isFile || DEFAULT_PORTS.containsKey(scheme);
        rest = rest.substring(scheme.length() + 1);
        int hash = rest.indexOf('#');
        if (hash >= 0) {
            fragment = Percent.FRAGMENT.encode(rest.substring(hash + 1));
            rest = rest.substring(0, hash);
        }
        int question = rest.indexOf('?');
        if (question >= 0) {
            query = (isWeb ? Percent.WEB_QUERY : Percent.QUERY).encode(rest.substring(question + 1));
            rest = rest.substring(0, question);
        }
        rest = afterAuthority(isWeb ? rest.replace('\\', '/') : rest);
        if (isWeb || rest.startsWith("/")) {
            path = resolved(rest.startsWith("/") ? rest.substring(1) : rest);
        } else {
            path = Percent.OPAQUE.encode(rest);
        }
    }

    /** The message leaves the URL out, since it may hold a password. */
    static Thrown invalid(String why) {
        return Thrown.outside("url", "the text is not a valid absolute URL: " + why, null);
    }

    static boolean needsHost(String scheme) {
        return DEFAULT_PORTS.containsKey(scheme.toLowerCase(Locale.ROOT));
    }

    private static String schemeOf(String text) {
        String scheme = text.substring(0, Math.max(0, text.indexOf(':')));
        boolean isValid = !scheme.isEmpty();
        for (int i = 0; isValid && i < scheme.length(); i++) {
            char c = scheme.charAt(i);
            isValid = c < 0x80 && (Character.isLetter(c) || (i > 0 && "0123456789+-.".indexOf(c) >= 0));
        }
        if (!isValid) {
            throw invalid("it does not start with a scheme such as 'https:'");
        }
        return scheme.toLowerCase(Locale.ROOT);
    }

    /** Reads the user, host and port, if there are any, and gives what follows them. */
    private String afterAuthority(String text) {
        int start = 0;
        if (isWeb && !isFile) {
            while (text.startsWith("/", start)) {
                start++;
            }
        } else if (text.startsWith("//")) {
            start = 2;
        } else {
            host = isFile ? "" : null;
            return text;
        }
        int end = text.indexOf('/', start);
        end = end < 0 ? text.length() : end;
        String authority = text.substring(start, end);
        if (isFile) {
            String name = authority.isEmpty() ? "" : Hosts.canonical(authority, true);
            host = name.equals("localhost") ? "" : name;
        } else {
            readAuthority(authority);
        }
        return text.substring(end);
    }

    private void readAuthority(String authority) {
        int at = authority.lastIndexOf('@');
        if (at >= 0) {
            String[] credentials = authority.substring(0, at).split(":", 2);
            username = Percent.USER.encode(credentials[0]);
            password = credentials.length > 1 ? Percent.USER.encode(credentials[1]) : "";
        }
        String place = authority.substring(at + 1);
        int colon = place.indexOf(':', place.startsWith("[") ? place.indexOf(']') : 0);
        host = Hosts.canonical(colon < 0 ? place : place.substring(0, colon), isWeb);
        if (host.isEmpty() && !authority.isEmpty()) {
            throw invalid("it has no host");
        }
        if (colon >= 0 && colon + 1 < place.length()) {
            String digits = place.substring(colon + 1);
            Long number = Character.isDigit(digits.charAt(0)) ? NumberSyntax.parseInt(digits) : null;
            if (number == null || number > 0xffff) {
                throw invalid("its port is not a number from 0 to 65535");
            }
            port = number.equals(DEFAULT_PORTS.get(scheme)) ? null : number;
        }
    }

    /** The absolute path of these segments, with dots applied. */
    private static String resolved(String segments) {
        StringBuilder path = new StringBuilder();
        for (int start = 0, end; start <= segments.length(); start = end + 1) {
            Budget.poll();
            end = segments.indexOf('/', start);
            end = end < 0 ? segments.length() : end;
            String segment = segments.substring(start, end);
            String dots = segment.indexOf('%') < 0
                    ? segment
                    : segment.replace("%2e", ".").replace("%2E", ".");
            if (dots.equals("..")) {
                path.setLength(Math.max(0, path.lastIndexOf("/")));
            }
            if (!dots.equals(".") && !dots.equals("..")) {
                path.append('/').append(Percent.PATH.encode(segment));
            } else if (end == segments.length()) {
                path.append('/');
            }
        }
        return path.toString();
    }

    String query() {
        return query == null ? "" : query;
    }

    public BtObject toObject() {
        String place = host + (port == null ? "" : ":" + port);
        String credentials = password.isEmpty() ? username : username + ":" + password;
        // Without a host, a path that starts with two slashes would read back as one.
        String authority = host == null
                ? (path.startsWith("//") ? "/." : "")
                : "//" + (credentials.isEmpty() ? "" : credentials + "@") + place;
        return BtObject.of(
                PARTS,
                scheme,
                username,
                password.isEmpty() ? Nil.EMPTY : password,
                host == null || host.isEmpty() ? Nil.EMPTY : host,
                port == null ? Nil.EMPTY : port,
                path,
                query == null ? Nil.EMPTY : query,
                fragment == null ? Nil.EMPTY : fragment,
                isWeb && !isFile ? scheme + "://" + place : "null",
                scheme + ":" + authority + path + (query == null ? "" : "?" + query)
                        + (fragment == null ? "" : "#" + fragment));
    }
}
