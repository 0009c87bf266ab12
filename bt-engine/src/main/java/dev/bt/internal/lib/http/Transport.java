package dev.bt.internal.lib.http;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicScheme;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.pool.PoolReusePolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** An Apache client with its connections. It sends one message at a time, and never sends it again by itself. */
final class Transport implements AutoCloseable {
    private static final String PROXY = "dev.bt.proxy";
    private static final URI ROOT = URI.create("/");

    /** Beside one for each request that may be waiting. */
    private static final int CONNECTIONS = 256;

    /**
     * The call's cut ends the wait. To the pool, a disabled timeout means no wait at all, which fails a call whose
     * connection another thread is just handing over.
     */
    private static final Timeout WAIT_FOR_CONNECTION = Timeout.ofMilliseconds(Long.MAX_VALUE);

    private final CloseableHttpClient client;

    Transport(Settings settings) {
        client = HttpClientBuilder.create()
                .setConnectionManager(connections(CONNECTIONS + EngineSettings.waitingLimit(settings)))
                .setRoutePlanner(new DefaultRoutePlanner(null) {
                    @Override
                    protected @Nullable HttpHost determineProxy(HttpHost target, HttpContext context) {
                        return (HttpHost) context.getAttribute(PROXY);
                    }
                })
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setConnectionRequestTimeout(WAIT_FOR_CONNECTION)
                        .setAuthenticationEnabled(false)
                        .setProtocolUpgradeEnabled(false)
                        .build())
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableDefaultUserAgent()
                .disableAuthCaching()
                .disableConnectionState()
                .disableCookieManagement()
                .build();
    }

    /** The library's timeouts are for each read, so they are off, and one cut ends the whole call instead. */
    private static HttpClientConnectionManager connections(int most) {
        // Reading the trusted certificates is slow, so it waits for the first HTTPS request.
        TlsSocketStrategy tls = (socket, host, port, attachment, context) ->
                DefaultClientTlsStrategy.createSystemDefault().upgrade(socket, host, port, attachment, context);
        PoolingHttpClientConnectionManager manager = new PoolingHttpClientConnectionManager(
                new DefaultHttpClientConnectionOperator(
                        socksProxy -> KeptConnection.newSocket(),
                        null,
                        new Resolver(),
                        scheme -> scheme.equals("https") ? tls : null),
                PoolConcurrencyPolicy.STRICT,
                PoolReusePolicy.LIFO,
                TimeValue.NEG_ONE_MILLISECOND,
                noSocketYet -> new KeptConnection());
        manager.setMaxTotal(most);
        manager.setDefaultMaxPerRoute(most);
        manager.setDefaultSocketConfig(
                SocketConfig.custom().setSoTimeout(Timeout.DISABLED).build());
        manager.setDefaultConnectionConfig(ConnectionConfig.custom()
                .setConnectTimeout(Timeout.DISABLED)
                // With no retries, only this keeps a connection that the peer has closed from failing a call.
                .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
                .build());
        return manager;
    }

    ReplyObject send(Request request, Target target, @Nullable Target proxy, Call call) {
        HttpUriRequestBase message = new HttpUriRequestBase(request.method, ROOT);
        Resolver.CALL.set(call);
        try (Cutoff cutoff = call.cutoff(message::cancel)) {
            message.setScheme(target.scheme());
            message.setAuthority(new URIAuthority(target.bareHost(), target.port()));
            message.setPath(target.pathAndQuery());
            request.headers.forEach(message::addHeader);
            if (request.body != null) {
                message.setEntity(ReplyBodies.of(request.body));
            }
            ReplyObject response =
                    receive(client.executeOpen(hostOf(target), message, contextFor(proxy)), message, call);
            // A body that ends with its connection looks whole when it was cut.
            call.check();
            return response;
        } catch (Fault fault) {
            throw fault;
        } catch (IOException | RuntimeException e) {
            call.check();
            String reason =
                    Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
            throw call.failure(request.method + " " + target + " failed: " + reason, null);
        } finally {
            Resolver.CALL.remove();
        }
    }

    private static ReplyObject receive(ClassicHttpResponse answer, HttpUriRequestBase message, Call call)
            throws IOException {
        byte[] content;
        try {
            content = ReplyBodies.read(answer.getEntity(), call);
        } catch (IOException | RuntimeException | Error e) {
            // Closing the answer instead would read the rest of its body.
            message.cancel();
            throw e;
        }
        answer.close();
        Map<String, String> headers = new LinkedHashMap<>();
        for (Header header : answer.getHeaders()) {
            headers.merge(header.getName().toLowerCase(Locale.ROOT), header.getValue(), (a, b) -> a + ", " + b);
        }
        List<String> cookies = Arrays.stream(answer.getHeaders("Set-Cookie"))
                .map(Header::getValue)
                .toList();
        // A range of a packed body cannot be unpacked by itself.
        if (content.length > 0 && answer.getCode() != HttpStatus.SC_PARTIAL_CONTENT) {
            content = ReplyBodies.unpack(content, headers, call);
        }
        return new ReplyObject(answer.getCode(), headers, cookies, content);
    }

    private static HttpHost hostOf(Target target) {
        int usualPort = target.scheme().equals("https") ? 443 : 80;
        return new HttpHost(target.scheme(), target.bareHost(), target.port() < 0 ? usualPort : target.port());
    }

    private static HttpClientContext contextFor(@Nullable Target proxy) {
        HttpClientContext context = HttpClientContext.create();
        if (proxy != null) {
            context.setAttribute(PROXY, hostOf(proxy));
            if (proxy.hasCredentials()) {
                // Waiting to be challenged would send the request twice.
                BasicScheme basic = new BasicScheme();
                basic.initPreemptive(new UsernamePasswordCredentials(
                        proxy.user(), proxy.password().toCharArray()));
                context.resetAuthExchange(hostOf(proxy), basic);
            }
        }
        return context;
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }
}
