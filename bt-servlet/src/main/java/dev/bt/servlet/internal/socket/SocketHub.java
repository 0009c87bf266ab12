package dev.bt.servlet.internal.socket;

import dev.bt.servlet.internal.answer.Upgrade;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.LastingConnections;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptWorker;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** What the WebSockets of one webapp share. It loads no class of Jakarta WebSocket, which a container may lack. */
public final class SocketHub {
    private static final String CONTAINER = "jakarta.websocket.server.ServerContainer";
    private static final int HEAP_SHARE = 8;
    private static final int CONTROL_THREADS = 16;
    private static final int IDLE_THREAD_SECONDS = 5;

    /** Begins sends, which never block. A script's own thread will not do: its interrupt would close the channel. */
    final ExecutorService writers;

    /** Sends pings and closes, which Jakarta WebSocket offers only as calls that block. */
    final ExecutorService controls;

    final ExpiryQueue pings;
    final Rooms rooms = new Rooms();
    final int messageLimit;
    final int patienceMillis;

    /** The memory of all messages that wait. One that many sockets share counts once. */
    final AtomicLong held = new AtomicLong();

    private final long mostHeld = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
    private final Set<SocketLink> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong lastId = new AtomicLong();
    private final ServletContext context;
    private final LastingConnections lasting;

    public SocketHub(ScriptRuntime platform, ServletContext context, LastingConnections lasting) {
        this.context = context;
        this.lasting = lasting;
        messageLimit = platform.settings().number(EngineSettings.NET_MESSAGE_LIMIT);
        patienceMillis = platform.settings().number(WebSettings.WEB_TRANSFER_TIMEOUT_MS);
        pings = new ExpiryQueue(platform, Math.max(1, patienceMillis / SocketLink.MOST_UNANSWERED_PINGS));
        writers = pool(platform, "bt-socket-writer", Runtime.getRuntime().availableProcessors());
        controls = pool(platform, "bt-socket-control", CONTROL_THREADS);
    }

    private static ExecutorService pool(ScriptRuntime platform, String name, int size) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                size,
                size,
                IDLE_THREAD_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> platform.newThread(name, work),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    public static SocketHub of(ScriptRun run) {
        return Objects.requireNonNull(run.platform().startedService(SocketHub.class));
    }

    /** Checks the arguments of {@code web.socket}, and gives the answer that will open the socket. */
    public Upgrade offer(Object worker, Object data) {
        Object container = context.getAttribute(CONTAINER);
        if (container == null) {
            throw new Fault("socket() needs Jakarta WebSocket, which this container lacks; add tomcat-embed-websocket,"
                    + " or Jetty's module ee10-websocket-jakarta");
        }
        if (!(worker instanceof ScriptWorker handlers)) {
            throw new Fault(
                    "socket() needs a Worker, as defworker('_chat.bt') gives, found " + ScriptValues.typeName(worker));
        }
        SocketData copy = new SocketData(data);
        return (request, response) -> {
            SocketLink link = new SocketLink(this, lastId.incrementAndGet(), handlers, copy);
            // Jetty upgrades no response that has another status, and a refusal sets its own.
            response.setStatus(HttpServletResponse.SC_OK);
            lasting.add(link);
            open.add(link);
            link.awaitOpening();
            boolean isUpgraded = false;
            try {
                ContainerSocket.upgrade(container, request, response, link);
                isUpgraded = response.getStatus() == HttpServletResponse.SC_SWITCHING_PROTOCOLS;
            } finally {
                if (!isUpgraded) {
                    link.hangUp();
                }
            }
            if (!isUpgraded && !response.isCommitted()) {
                throw Refusal.malformed("The WebSocket handshake is not valid");
            }
        };
    }

    void forget(SocketLink link) {
        open.remove(link);
        lasting.remove(link);
    }

    /** Closes the sockets that are furthest behind until the waiting messages fit. The caller holds no lock. */
    void shed() {
        if (held.get() <= mostHeld) {
            return;
        }
        record Debt(SocketLink link, long bytes) {}
        synchronized (open) {
            Iterator<Debt> worstFirst = open.stream()
                    .map(link -> new Debt(link, link.held()))
                    .filter(debt -> debt.bytes() > 0)
                    .sorted(Comparator.comparingLong(Debt::bytes).reversed())
                    .iterator();
            while (held.get() > mostHeld && worstFirst.hasNext()) {
                worstFirst.next().link().abort(Closing.OVERLOADED);
            }
        }
    }

    /** Follows the closing of all sockets, and gives their last frames a moment to leave. */
    public void stop() {
        writers.shutdown();
        controls.shutdown();
        try {
            controls.awaitTermination(ContainerSocket.CONTROL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
