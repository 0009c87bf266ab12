package dev.bt.internal.lib.http;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a script has asked for. It is changed only between being copied and being handed on. */
final class Request {
    static final long DEFAULT_TIMEOUT_MILLIS = 30_000;
    static final long DEFAULT_REDIRECTS = 10;

    final String url;
    final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String method = "GET";
    String query = "";
    String proxy = "";

    @Nullable
    OutgoingBody body;

    long timeoutMillis = DEFAULT_TIMEOUT_MILLIS;
    long redirects = DEFAULT_REDIRECTS;
    boolean storesCookies;

    Request(String url) {
        this.url = url;
    }

    Request copy() {
        Request copy = new Request(url);
        copy.headers.putAll(headers);
        copy.method = method;
        copy.query = query;
        copy.proxy = proxy;
        copy.body = body;
        copy.timeoutMillis = timeoutMillis;
        copy.redirects = redirects;
        copy.storesCookies = storesCookies;
        return copy;
    }
}
