package dev.bt.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;

/** One visitor over HTTP/1.1. It keeps cookies by name and follows no redirect. */
public final class Client {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final String base;
    private final Map<String, String> cookies;

    /** @param base what goes before each path, such as {@code http://127.0.0.1:8080/shop} */
    public Client(String base) {
        this(base, new ConcurrentSkipListMap<>());
    }

    private Client(String base, Map<String, String> cookies) {
        this.base = base;
        this.cookies = cookies;
    }

    /** The same visitor at another address, as behind a load balancer. */
    public Client at(String otherBase) {
        return new Client(otherBase, cookies);
    }

    /** The cookies that the next request will carry. A test may change them. */
    public Map<String, String> cookies() {
        return cookies;
    }

    public Reply get(String path) {
        return request("GET", path).send();
    }

    public Reply post(String path, String contentType, String body) {
        return request("POST", path)
                .header("Content-Type", contentType)
                .body(body)
                .send();
    }

    public Reply postForm(String path, String... namesAndValues) {
        StringJoiner form = new StringJoiner("&");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            form.add(URLEncoder.encode(namesAndValues[i], UTF_8) + "="
                    + URLEncoder.encode(namesAndValues[i + 1], UTF_8));
        }
        return post(path, "application/x-www-form-urlencoded", form.toString());
    }

    public Request request(String method, String path) {
        return new Request(method, path);
    }

    private Reply receive(HttpResponse<byte[]> response) {
        for (String header : response.headers().allValues("Set-Cookie")) {
            HttpCookie cookie = HttpCookie.parse(header).get(0);
            if (cookie.hasExpired()) {
                cookies.remove(cookie.getName());
            } else {
                cookies.put(cookie.getName(), cookie.getValue());
            }
        }
        return new Reply(response.statusCode(), response.headers(), response.body());
    }

    /** A request that is being put together. */
    public final class Request {
        private final String method;
        private final HttpRequest.Builder builder;

        private Request(String method, String path) {
            this.method = method;
            builder = HttpRequest.newBuilder(URI.create(base + path))
                    .timeout(Await.PATIENCE)
                    .method(method, BodyPublishers.noBody());
            if (!cookies.isEmpty()) {
                builder.header(
                        "Cookie",
                        cookies.entrySet().stream()
                                .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
                                .collect(joining("; ")));
            }
        }

        public Request header(String name, String value) {
            builder.header(name, value);
            return this;
        }

        public Request body(String text) {
            return body(text.getBytes(UTF_8));
        }

        public Request body(byte[] content) {
            builder.method(method, BodyPublishers.ofByteArray(content));
            return this;
        }

        public Reply send() {
            return sendAsync().join();
        }

        public CompletableFuture<Reply> sendAsync() {
            return HTTP.sendAsync(builder.build(), BodyHandlers.ofByteArray()).thenApply(Client.this::receive);
        }
    }
}
