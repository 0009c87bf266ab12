package dev.bt.internal.lib.http;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Pools;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Settings;
import java.util.function.Supplier;

/** One engine's HTTP clients. */
public final class HttpService implements AutoCloseable {
    private final Pools<String, Transport> pools;
    private final Supplier<Transport> newTransport;

    private HttpService(Platform platform) {
        Settings settings = platform.settings();
        newTransport = () -> new Transport(settings);
        pools = new Pools<>(
                settings.isOn(HttpSettings.HTTP_CLIENT_POOL),
                settings.number(HttpSettings.HTTP_CLIENT_POOL_LIMIT),
                settings.number(HttpSettings.HTTP_CLIENT_IDLE_TTL_MS),
                settings.number(HttpSettings.HTTP_SLOW_MS));
    }

    static HttpService of(Platform platform) {
        return platform.service(HttpService.class, HttpService::new);
    }

    Pools<String, Transport> pools() {
        return pools;
    }

    /** A call that keeps cookies has its own connections, since a server may tie a login to one. */
    Pools<String, Transport>.Lease lease(Request request) {
        return request.storesCookies
                ? pools.bypass(newTransport)
                : pools.lease(request.redirects + " " + request.proxy, newTransport);
    }

    /** The section {@code http} of {@code BT.stats()}. */
    public static BtObject stats(Platform platform) {
        Settings settings = platform.settings();
        BtObject config = new BtObject()
                .put("enabled", settings.value(HttpSettings.HTTP_CLIENT_POOL))
                .put("pool_limit", settings.value(HttpSettings.HTTP_CLIENT_POOL_LIMIT))
                .put("idle_ttl_ms", settings.value(HttpSettings.HTTP_CLIENT_IDLE_TTL_MS))
                .put("slow_ms", settings.value(HttpSettings.HTTP_SLOW_MS));
        return of(platform).pools.stats(new BtObject()).put("config", config);
    }

    @Override
    public void close() {
        pools.close();
    }
}
