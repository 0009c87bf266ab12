package dev.bt.internal.lib.http;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.client.Pools;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.HeaderSyntax;
import dev.bt.spi.value.Fault;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One {@code send}, with its redirects. It is made on the script's thread, and may be performed on any. */
final class HttpCall {
    static final String KIND = "reqwest";

    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Run run;
    private final Request request;
    private final @Nullable CookieJar cookies;
    private Target target;

    HttpCall(Request original, Run run) {
        this.run = run;
        request = original.copy();
        cookies = request.storesCookies ? new CookieJar() : null;
        target = Target.parse(request.url).withQuery(request.query);
        if (!HeaderSyntax.isToken(request.method)) {
            throw new Fault("'" + request.method + "' is not an HTTP method");
        }
        request.headers.forEach(HttpCall::checkHeader);
        // The body's real length decides how it is framed.
        request.headers.remove("Content-Length");
        request.headers.remove("Transfer-Encoding");
        request.headers.putIfAbsent("Accept", "*/*");
        request.body = request.body == null ? null : request.body.settled(run);
        if (request.body instanceof OutgoingBody.Raw raw && raw.type() != null) {
            request.headers.putIfAbsent("Content-Type", raw.type());
        } else if (request.body instanceof OutgoingBody.Multipart) {
            // Only the generated one names the boundary.
            request.headers.remove("Content-Type");
        }
    }

    private static void checkHeader(String name, String value) {
        if (!HeaderSyntax.isToken(name)) {
            throw new Fault("'" + name + "' is not a valid header name");
        }
        if (!HeaderSyntax.isValue(value)) {
            throw new Fault("the value of the header " + name + " holds a line break or another control character");
        }
    }

    ReplyObject perform() {
        HttpService service = HttpService.of(run.platform());
        Call call = new Call(run, KIND, request.timeoutMillis);
        String method = request.method;
        Target first = target;
        try (Pools<?, Transport>.Lease lease = service.lease(request)) {
            return call.perform(started -> follow(lease.pool(), started));
        } finally {
            service.pools().reportIfSlow(call, () -> method + " " + first);
        }
    }

    private ReplyObject follow(Transport transport, Call call) {
        Map<String, String> environment = run.platform().environment();
        for (long followed = 0; ; followed++) {
            if (target.hasCredentials()) {
                request.headers.putIfAbsent("Authorization", target.basicAuthorization());
            }
            ReplyObject response =
                    transport.send(withCookies(), target, Proxies.choose(target, request.proxy, environment), call);
            String location = response.header("location");
            if (location == null || request.redirects == 0 || !REDIRECTS.contains(response.status())) {
                return response;
            }
            if (followed == request.redirects) {
                throw call.failure(target + " redirects once more than the " + followed + " allowed", null);
            }
            if (cookies != null) {
                for (String header : response.cookies()) {
                    cookies.store(header, target);
                }
            }
            redirect(response.status(), location, call);
        }
    }

    private Request withCookies() {
        if (cookies == null) {
            return request;
        }
        Request step = request.copy();
        String header = cookies.header(step.headers.remove("Cookie"), target);
        if (header != null) {
            step.headers.put("Cookie", header);
        }
        return step;
    }

    private void redirect(int status, String location, Call call) {
        Target next;
        try {
            next = target.resolve(location);
        } catch (Fault | Thrown invalid) {
            call.check();
            throw call.failure(target + " redirects to nowhere: " + invalid.getMessage(), null);
        }
        if (!next.origin().equals(target.origin())) {
            request.headers.keySet().removeIf(HttpCall::isForOneOrigin);
        }
        if (status == 303 || (status <= 302 && request.method.equals("POST"))) {
            request.method = request.method.equals("HEAD") ? "HEAD" : "GET";
            request.body = null;
            request.headers.remove("Content-Type");
            request.headers.remove("Content-Encoding");
        }
        target = next;
    }

    private static boolean isForOneOrigin(String header) {
        return header.equalsIgnoreCase("Authorization")
                || header.equalsIgnoreCase("Proxy-Authorization")
                || header.equalsIgnoreCase("Cookie")
                || header.equalsIgnoreCase("Host");
    }
}
