package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Settings;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** The figures of {@code BT.stats().net}, and the limits that they are held to. */
public final class NetCounters {
    final AtomicLong webServices = new AtomicLong();
    final AtomicLong eventServices = new AtomicLong();
    final AtomicLong queued = new AtomicLong();
    final AtomicLong sent = new AtomicLong();
    final AtomicLong rejected = new AtomicLong();
    final Semaphore tcpSockets;
    final Semaphore udpSockets;
    final Semaphore webSockets;
    volatile boolean hasServedWeb;

    private NetCounters(Platform platform) {
        tcpSockets = new Semaphore(platform.settings().number(NetSettings.NET_CONNECTION_LIMIT));
        webSockets = new Semaphore(platform.settings().number(NetSettings.NET_CONNECTION_LIMIT));
        udpSockets = new Semaphore(platform.settings().number(NetSettings.NET_CONNECTION_LIMIT));
    }

    static NetCounters of(Platform platform) {
        return platform.service(NetCounters.class, NetCounters::new);
    }

    public static BtObject stats(Platform platform) {
        NetCounters counters = of(platform);
        Settings settings = platform.settings();
        return new BtObject()
                .put("runtime_started", counters.hasServedWeb)
                .put("web_services", counters.webServices.get())
                .put("event_services", counters.eventServices.get())
                .put("event_queue_bounded", true)
                .put("event_queue_limit", settings.value(NetSettings.NET_EVENT_QUEUE))
                .put("event_queue_queued", counters.queued.get())
                .put("event_queue_sent", counters.sent.get())
                .put("event_queue_rejected", counters.rejected.get())
                .put("connection_limit", settings.value(NetSettings.NET_CONNECTION_LIMIT))
                .put("message_limit", settings.value(EngineSettings.NET_MESSAGE_LIMIT))
                .put("write_queue_limit", settings.value(NetSettings.NET_WRITE_QUEUE))
                .put("idle_ttl_ms", settings.value(NetSettings.NET_IDLE_TTL_MS));
    }
}
