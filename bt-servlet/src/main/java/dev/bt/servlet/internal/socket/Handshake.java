package dev.bt.servlet.internal.socket;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may become a WebSocket. */
public final class Handshake {
    public static final String OPTION_NAMES = "origins";

    private static final String VERSION = "13";
    private static final String ANY_ORIGIN = "*";
    private static final Pattern ORIGIN = Pattern.compile("([a-z][a-z0-9+.-]*)://([^/?#*\\s]+)/?");

    private Handshake() {}

    /** True of every request that {@link #refusal} lets pass. */
    public static boolean isAsked(HttpServletRequest request) {
        String upgrade = request.getHeader("Upgrade");
        return upgrade != null && isAsked(request.getMethod(), upgrade.split(",", 2)[0]);
    }

    private static boolean isAsked(String method, @Nullable String upgrade) {
        return method.equals("GET") && "websocket".equalsIgnoreCase(upgrade);
    }

    /** Why the request is turned down, or null. The headers that belong to a refusal are set on the answer. */
    public static @Nullable Refusal refusal(Snapshot request, @Nullable ScriptObject options, Answer answer) {
        List<String> listed = options == null ? List.of() : listedOrigins(options);
        if (!isAsked(request.method, request.header("Upgrade"))
                || !VERSION.equals(request.header("Sec-WebSocket-Version"))) {
            answer.set(new Header("Upgrade", "websocket"));
            answer.set(new Header("Sec-WebSocket-Version", VERSION));
            return new Refusal(426, "This address takes only WebSocket connections");
        }
        // Browsers always send an origin. Other clients have no visitor's cookies to misuse.
        String sent = request.header("Origin");
        if (sent == null || listed.contains(ANY_ORIGIN)) {
            return null;
        }
        String origin = normal(sent);
        return origin != null && (listed.contains(origin) || isOwn(origin, request))
                ? null
                : new Refusal(403, "A page of another origin may not open this WebSocket");
    }

    /** Behind a proxy that ends TLS, a request from the site's own HTTPS page looks plain. */
    private static boolean isOwn(String origin, Snapshot request) {
        String host = request.header("Host");
        return host != null
                && (origin.equals(normal("https://" + host))
                        || (!request.isSecure && origin.equals(normal("http://" + host))));
    }

    private static List<String> listedOrigins(ScriptObject options) {
        OptionKeys.of(OPTION_NAMES).check(options, "socket()");
        Object given = options.get("origins");
        if (given == null) {
            return List.of();
        }
        if (!(given instanceof ScriptArray list)) {
            throw new Fault("socket() needs an Array for 'origins', found " + ScriptValues.typeName(given));
        }
        List<String> origins = new ArrayList<>();
        for (int at = 0; at < list.size(); at++) {
            String text = ScriptValues.text(list.get(at));
            String origin = text.equals(ANY_ORIGIN) ? text : normal(text);
            if (origin == null) {
                throw new Fault("socket() needs origins such as 'https://example.com', found '" + text + "'");
            }
            origins.add(origin);
        }
        return origins;
    }

    /** An origin as browsers write it, or null if the text is none. */
    private static @Nullable String normal(String text) {
        Matcher parts = ORIGIN.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        String usualPort = parts.group(1).equals("https") ? ":443$" : ":80$";
        return parts.group(1) + "://" + parts.group(2).replaceFirst(usualPort, "");
    }
}
