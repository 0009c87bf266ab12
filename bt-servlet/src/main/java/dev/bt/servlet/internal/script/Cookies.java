package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The cookies that a request carried, and the {@code Set-Cookie} headers that change them. */
final class Cookies {
    private static final String SET_COOKIE = "Set-Cookie";
    static final String OPTION_NAMES = "max_age path domain secure http_only same_site";
    private static final OptionKeys OPTIONS = OptionKeys.of(OPTION_NAMES);
    private static final List<String> SAME_SITE = List.of("Lax", "Strict", "None");

    /** A browser vouches for where such a cookie came from, but only if its name was spelled so. */
    private static final Pattern GUARDED_PREFIX = Pattern.compile("__(?:Host|Secure|Http)-", Pattern.CASE_INSENSITIVE);

    private final Snapshot request;
    private final String contextPath;
    private final Map<String, String> received = new LinkedHashMap<>();
    private final Set<String> sessionCookies = new HashSet<>();
    private final List<Header> explicit = new ArrayList<>();

    Cookies(Snapshot request, SiteContext siteContext) {
        this.request = request;
        this.contextPath = siteContext.contextPath();
        sessionCookies.add(siteContext.sessionCookie());
        for (String pair :
                Objects.requireNonNullElse(request.header("Cookie"), "").split(";", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                // Not strip(), which would also take the Unicode spaces that a browser counts as part of a name.
                String sent = pair.substring(0, equals).trim();
                String name = Percent.decode(sent);
                if (!GUARDED_PREFIX.matcher(name).lookingAt()
                        || GUARDED_PREFIX.matcher(sent).lookingAt()) {
                    receive(name, pair.substring(equals + 1).strip());
                }
            }
        }
    }

    private void receive(String name, String raw) {
        boolean isQuoted = raw.length() > 1 && raw.startsWith("\"") && raw.endsWith("\"");
        String value = isQuoted ? raw.substring(1, raw.length() - 1) : raw;
        // A container's own configuration can rename the cookie without the webapp's knowing.
        if (value.equals(request.sessionId) || sessionCookies.contains(name)) {
            sessionCookies.add(name);
        } else {
            // Browsers send the cookie with the most specific path first.
            received.putIfAbsent(name, Percent.decode(value));
        }
    }

    ScriptObject received() {
        ScriptObject jar = ScriptValues.newObject();
        received.forEach(jar::put);
        return jar;
    }

    /** Sends what differs between the request's cookies and the script's final {@code web.cookie}. */
    void sendChanges(ScriptObject jar, Answer answer) {
        for (int i = 0; i < jar.size(); i++) {
            String name = jar.keyAt(i);
            String value = ScriptValues.text(jar.valueAt(i));
            if (!value.equals(received.get(name)) && !sessionCookies.contains(name)) {
                answer.add(header(name, value, ScriptValues.newObject()));
            }
        }
        for (String name : received.keySet()) {
            if (!jar.has(name) && !name.isEmpty()) {
                answer.add(header(name, "", ScriptValues.newObject().put("max_age", 0L)));
            }
        }
    }

    void set(String name, String value, ScriptObject options) {
        if (sessionCookies.contains(name)) {
            throw new Fault("the cookie '" + name + "' belongs to the container's session");
        }
        OPTIONS.check(options, "set_cookie()");
        explicit.add(header(name, value, options));
    }

    void sendExplicit(Answer answer) {
        explicit.forEach(answer::add);
    }

    private Header header(String name, String value, ScriptObject options) {
        if (name.isEmpty()) {
            throw new Fault("a cookie needs a name");
        }
        StringBuilder text =
                new StringBuilder(Percent.COOKIE.encode(name)).append('=').append(Percent.COOKIE.encode(value));
        Object maxAge = options.getOrEmpty("max_age");
        if (!(maxAge instanceof Nil)) {
            text.append("; Max-Age=").append(Math.max(0, ScriptValues.toInt(maxAge)));
        }
        text.append("; Path=").append(attribute(options, "path", contextPath.isEmpty() ? "/" : contextPath));
        String domain = attribute(options, "domain", "");
        if (!domain.isEmpty()) {
            text.append("; Domain=").append(domain);
        }
        String sameSite = sameSite(attribute(options, "same_site", "Lax"));
        text.append("; SameSite=").append(sameSite);
        Object secure = options.getOrEmpty("secure");
        // Browsers drop a cross-site cookie that is not secure.
        if (secure instanceof Nil ? request.isSecure || sameSite.equals("None") : ScriptValues.isTruthy(secure)) {
            text.append("; Secure");
        }
        if (ScriptValues.isTruthy(options.getOrEmpty("http_only"))) {
            text.append("; HttpOnly");
        }
        return Header.checked(SET_COOKIE, text.toString());
    }

    private static String attribute(ScriptObject options, String name, String otherwise) {
        String text = options.textOr(name, otherwise);
        if (text.contains(";")) {
            throw new Fault("the '" + name + "' of a cookie cannot hold ';'");
        }
        return text;
    }

    private static String sameSite(String given) {
        for (String known : SAME_SITE) {
            if (known.equalsIgnoreCase(given)) {
                return known;
            }
        }
        throw new Fault("the 'same_site' of a cookie must be 'Lax', 'Strict' or 'None', but is '" + given + "'");
    }
}
