package dev.bt.servlet.internal.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptObject;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** All that a script can learn of its request without asking the host. It holds no servlet object. */
public final class Snapshot {
    /** The attribute of the container's session that holds ours. */
    public static final String SESSION_ATTRIBUTE = "dev.bt.session";

    /** Where Spring Security offers its token. */
    public static final String HOST_CSRF_ATTRIBUTE = "_csrf";

    /** One end of the connection. */
    public record Address(@Nullable String ip, int port) {}

    /** What {@code web.error} shows. */
    public record Failure(int status, String id, String message) {}

    public final String method;
    public final String protocol;
    public final String scheme;
    public final boolean isSecure;
    public final Address local;
    public final Address remote;

    /** The client's query, followed by any that a forward or include has added. */
    public final String query;

    public final @Nullable String contentType;
    public final @Nullable Principal principal;
    public final @Nullable String user;
    public final @Nullable String sessionId;
    public final @Nullable String storedSession;
    public final boolean hasHostCsrf;
    public final @Nullable ScriptObject attributes;

    /** What the container reports in an error dispatch. */
    public final @Nullable Failure failure;

    /** Names and values in turn. */
    private final List<String> headers = new ArrayList<>();

    /** Copies the request, or throws a {@link Refusal} if its headers pass a limit. */
    public Snapshot(HttpServletRequest request, Settings settings) {
        copyHeaders(request, settings);
        DispatcherType dispatch = request.getDispatcherType();
        method = request.getMethod();
        protocol = request.getProtocol();
        scheme = request.getScheme();
        isSecure = request.isSecure();
        local = new Address(request.getLocalAddr(), request.getLocalPort());
        remote = new Address(request.getRemoteAddr(), request.getRemotePort());
        query = query(request, dispatch);
        // Jetty's getContentType() throws for a charset that the JDK does not know.
        contentType = request.getHeader("Content-Type");
        principal = request.getUserPrincipal();
        user = request.getRemoteUser();
        sessionId = request.getRequestedSessionId();
        storedSession = storedSession(request.getSession(false));
        Object hostCsrf = request.getAttribute(HOST_CSRF_ATTRIBUTE);
        hasHostCsrf = hostCsrf != null && !(hostCsrf instanceof String);
        attributes = HostAttributes.of(request);
        failure = dispatch == DispatcherType.ERROR
                        && request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status
                ? new Failure(status, "", status == 404 ? Refusal.notFound().reason() : "The request failed")
                : null;
    }

    private void copyHeaders(HttpServletRequest request, Settings settings) {
        int bytes = 0;
        for (Enumeration<String> names = request.getHeaderNames(); names.hasMoreElements(); ) {
            String name = names.nextElement();
            for (Enumeration<String> values = request.getHeaders(name); values.hasMoreElements(); ) {
                String value = values.nextElement();
                headers.add(name);
                headers.add(value);
                bytes += name.length() + value.length();
            }
            require(headers.size() / 2, WebSettings.WEB_HEADER_COUNT_LIMIT, "Web request header count", settings);
        }
        require(bytes, WebSettings.WEB_HEADER_BYTES_LIMIT, "Web request header size", settings);
    }

    private static void require(int amount, Setting limit, String what, Settings settings) {
        if (amount > settings.number(limit)) {
            throw Refusal.tooLarge(what, settings.number(limit), limit);
        }
    }

    private static String query(HttpServletRequest request, DispatcherType dispatch) {
        String own = Objects.requireNonNullElse(request.getQueryString(), "");
        if (dispatch == DispatcherType.REQUEST) {
            return own;
        }
        StringJoiner all = new StringJoiner("&");
        if (request.getAttribute(RequestDispatcher.FORWARD_QUERY_STRING) instanceof String first
                && !first.equals(own)) {
            all.add(first);
        }
        if (!own.isEmpty()) {
            all.add(own);
        }
        if (request.getAttribute(RequestDispatcher.INCLUDE_QUERY_STRING) instanceof String added) {
            all.add(added);
        }
        return all.toString();
    }

    private static @Nullable String storedSession(@Nullable HttpSession session) {
        try {
            return session != null && session.getAttribute(SESSION_ATTRIBUTE) instanceof String stored ? stored : null;
        } catch (IllegalStateException invalidatedJustNow) {
            return null;
        }
    }

    /** All values of a header, joined, or null if it was not sent. */
    public @Nullable String header(String name) {
        String separator = name.equalsIgnoreCase("cookie") ? "; " : ", ";
        String joined = null;
        for (int i = 0; i < headers.size(); i += 2) {
            if (headers.get(i).equalsIgnoreCase(name)) {
                joined = joined == null ? headers.get(i + 1) : joined + separator + headers.get(i + 1);
            }
        }
        // Containers give one character for each byte.
        return joined == null ? null : new String(joined.getBytes(ISO_8859_1), UTF_8);
    }

    /** The headers under their lower-case names. */
    public ScriptObject headers() {
        ScriptObject object = ScriptValues.newObject();
        for (int i = 0; i < headers.size(); i += 2) {
            String name = headers.get(i).toLowerCase(Locale.ROOT);
            if (!object.has(name)) {
                object.put(name, Objects.requireNonNull(header(name)));
            }
        }
        return object;
    }
}
