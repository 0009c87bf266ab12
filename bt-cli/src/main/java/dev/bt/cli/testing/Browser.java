package dev.bt.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value of {@code browser()}: one visitor, who reaches the site over HTTP. */
public final class Browser extends LibraryValue {
    private static final String OPTIONS = "headers form files json body";
    private static final Pattern ABSOLUTE = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*://");
    private static final Pattern NEEDS_ENCODING = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]+|%(?!\\p{XDigit}{2})");

    private final HttpClient client;
    private final String site;
    private final VisitorCookies cookies = new VisitorCookies();

    Browser(HttpClient client, String site) {
        this.client = client;
        this.site = site;
    }

    @Builtin(name = "get", doc = "As `request('GET', path, options)`.")
    public ScriptObject get(ScriptRun run, String path, @Takes(keys = OPTIONS) @Nullable ScriptObject options) {
        return request(run, "GET", path, options);
    }

    @Builtin(name = "post", doc = "Sends the object `form` as a browser sends a form. The rest is as for `request`.")
    public ScriptObject post(
            ScriptRun run,
            String path,
            @Nullable ScriptObject form,
            @Takes(keys = OPTIONS) @Nullable ScriptObject options) {
        ScriptObject all = ScriptValues.newObject();
        for (int i = 0; options != null && i < options.size(); i++) {
            all.put(options.keyAt(i), options.valueAt(i));
        }
        return request(run, "POST", path, form == null || form.size() == 0 ? all : all.put("form", form));
    }

    @Builtin(
            name = "request",
            doc = """
            Calls the site, and gives `{status, headers, body, bytes, json}`. It follows no redirect. Header names are \
            in lower case, and `json` is `empty` unless the body is JSON. `options` may have `headers`, and one kind of \
            body: `json`, any value; `body`, text or Bytes; or `form` and `files`, where each file is \
            `{filename, content, type}`.""",
            example =
                    "browser().request('PUT', '/api/orders/1', {json: {count: 2}, headers: {Authorization: 'Bearer key'}})")
    public ScriptObject request(
            ScriptRun run, String method, String path, @Takes(keys = OPTIONS) @Nullable ScriptObject options) {
        ScriptObject given = options != null ? options : ScriptValues.newObject();
        OptionKeys.of(OPTIONS).check(given, "a request");
        HttpResponse<byte[]> response =
                send(build(method.toUpperCase(Locale.ROOT), address(path), given), run.deadline());
        cookies.keep(response.uri(), response.headers().allValues("Set-Cookie"));
        return describe(response);
    }

    private URI address(String path) {
        String local = path.startsWith(site + "/") ? path.substring(site.length()) : path;
        if (ABSOLUTE.matcher(local).lookingAt()) {
            throw new Fault(
                    "browser() reaches only the site under test; give a path such as /cart, not '" + path + "'");
        }
        String encoded = NEEDS_ENCODING
                .matcher(local.replaceFirst("(?s)#.*", ""))
                .replaceAll(part -> Percent.COMPONENT.encode(part.group()));
        return URI.create(site + (encoded.startsWith("/") ? "" : "/") + encoded);
    }

    private HttpRequest build(String method, URI address, ScriptObject options) {
        RequestContent content = RequestContent.of(options);
        ScriptObject headers = RequestContent.objectIn(options, "headers");
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(address).method(method, content.publisher());
            if (content.type() != null) {
                request.header("Content-Type", content.type());
            }
            String cookie = cookies.headerFor(address);
            if (!cookie.isEmpty()) {
                request.header("Cookie", cookie);
            }
            for (int i = 0; i < headers.size(); i++) {
                request.setHeader(headers.keyAt(i), ScriptValues.text(headers.valueAt(i)));
            }
            return request.build();
        } catch (IllegalArgumentException e) {
            throw new Fault("the request cannot be sent: " + e.getMessage());
        }
    }

    private HttpResponse<byte[]> send(HttpRequest request, Deadline deadline) {
        Future<HttpResponse<byte[]>> response = client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        try (Deadline.Wait ignored = deadline.beginWait();
                Deadline.Registration ignoredToo = deadline.onCancel(() -> response.cancel(true))) {
            return response.get();
        } catch (InterruptedException e) {
            throw deadline.interrupted();
        } catch (ExecutionException | CancellationException e) {
            deadline.check();
            throw new Fault("the site gave no answer: " + e.getMessage());
        }
    }

    private static ScriptObject describe(HttpResponse<byte[]> response) {
        ScriptObject headers = ScriptValues.newObject();
        response.headers()
                .map()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", values)));
        String body = new String(response.body(), UTF_8);
        return ScriptValues.newObject()
                .put("status", (long) response.statusCode())
                .put("headers", headers)
                .put("body", body)
                .put("bytes", ScriptValues.bytes(response.body()))
                .put("json", Objects.requireNonNullElse(ScriptValues.parseJson(body), Nil.EMPTY));
    }

    @Override
    public String typeName() {
        return "Browser";
    }

    @Override
    public String text() {
        return typeName();
    }
}
