package dev.bt.internal.lib.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.lib.client.Names;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.websocket.AcceptedWire;
import dev.bt.internal.lib.websocket.ClientWire;
import dev.bt.internal.lib.websocket.WsWire;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A WebSocket that a listener has accepted or a script has opened. Its callbacks run on that script's event loop. */
public final class WsSocket extends Handle {
    private final Run run;
    private final EventQueue events;
    private final Semaphore room;

    /** Null in a client. */
    private final @Nullable Listening listener;

    private final WsWire wire;
    private final CompletableFuture<Boolean> opening = new CompletableFuture<>();
    private final CompletableFuture<Boolean> freeing = new CompletableFuture<>();
    private final Map<String, ScriptFn> callbacks = new HashMap<>();
    private boolean isBinary;

    private WsSocket(
            String address,
            Owner owner,
            Run run,
            @Nullable Listening listener,
            BiFunction<WsWire.Terms, WsWire.Receiver, WsWire> newWire) {
        super("ws", address, owner);
        this.run = run;
        this.listener = listener;
        events = listener == null ? EventQueue.of(run) : listener.events;
        room = NetCounters.of(run.platform()).webSockets;
        if (!room.tryAcquire()) {
            throw Sockets.tooMany();
        }
        Settings settings = run.settings();
        WsWire.Terms terms = new WsWire.Terms(
                run.platform(),
                settings.number(EngineSettings.NET_MESSAGE_LIMIT),
                settings.number(NetSettings.NET_WRITE_QUEUE),
                settings.number(NetSettings.NET_IDLE_TTL_MS),
                settings.number(EngineSettings.IO_TIMEOUT_MS));
        wire = newWire.apply(terms, new News());
    }

    static void accept(SocketChannel channel, String route, StreamServer server, Run run) throws IOException {
        WsSocket socket;
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            socket = new WsSocket(
                    Addresses.text(channel.getRemoteAddress()),
                    server.owner,
                    run,
                    server.listening,
                    (terms, news) -> new AcceptedWire(channel, route, terms, news));
        } catch (IOException | Fault e) {
            Sockets.close(channel);
            throw e;
        }
        socket.adopt();
        server.listening.loop.watch(channel, SelectionKey.OP_READ, ((AcceptedWire) socket.wire)::onReady);
    }

    static WsSocket connect(BtObject config, Run run) {
        WsTarget target = WsTarget.of(config);
        return Sockets.attempt("connect to " + target.url().getRawAuthority(), run, () -> {
            InetAddress[] addresses = Names.lookUp(target.url().getHost(), Long.MAX_VALUE, run);
            WsSocket socket = new WsSocket(config.textOr("url", ""), Owner.of(run), run, null, ClientWire::new);
            try {
                ((ClientWire) socket.wire).start(target.url(), addresses, target.headers());
                socket.await(socket.opening);
            } catch (IOException | RuntimeException e) {
                socket.wire.free(null);
                throw e;
            }
            socket.adopt();
            socket.keepScriptAlive();
            return socket;
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Queueing an event cannot fail.
    private void keepScriptAlive() {
        if (!run.inRequest()) {
            Scheduler.KeepAlive alive = Scheduler.of(run).keepAlive();
            // As an event, so that the callbacks before it still run.
            freeing.thenRun(() -> events.add(alive::close));
        }
    }

    /** The wire's own timers bound the wait. */
    @SuppressWarnings("try") // The registration only needs closing.
    private void await(CompletableFuture<Boolean> step) throws IOException {
        try (Deadline.Registration cancel = run.deadline().onCancel(() -> wire.free(null));
                Deadline.Wait ignored = run.deadline().beginWait()) {
            step.get(run.deadline().remainingMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        } catch (TimeoutException e) {
            throw new SocketTimeoutException("it timed out");
        } catch (ExecutionException e) {
            throw new IOException(e.getCause() == null ? null : e.getCause().getMessage(), e);
        }
    }

    @Builtin(name = "send", doc = """
        Queues one message and gives `true`: Bytes or an Array of bytes as binary, anything else as its text. It throws
        if the socket is closed or `BT_NET_WRITE_QUEUE` messages are waiting.""")
    public boolean send(@Default("") Object data) {
        boolean isText = !(data instanceof Bytes || data instanceof BtArray);
        ByteBuffer message = Sockets.payload(isText ? Values.text(data) : data, run);
        if (!isClosed() && !wire.hasRoom()) {
            throw Thrown.outside("net", "cannot send: too many messages are waiting (BT_NET_WRITE_QUEUE)", null);
        } else if (isClosed() || !wire.send(message, isText)) {
            throw Thrown.outside("net", "cannot send: the socket is closed", null);
        }
        return true;
    }

    @Builtin(name = "write", doc = "The same as `send`.")
    public boolean write(@Default("") Object data) {
        return send(data);
    }

    @Builtin(name = "close", doc = """
        Sends what is queued, closes the socket and gives `true`. A client waits for that. `on_close` does not run.""")
    public boolean close() {
        if (!isClosed()) {
            release();
            if (listener != null) {
                keepScriptAlive();
            } else {
                return Sockets.attempt("close the socket", run, () -> {
                    await(freeing);
                    return true;
                });
            }
        }
        return true;
    }

    @Builtin(
            name = "on_message",
            doc = "Has `f(data)` called for each message, as Bytes if `binary`. Gives the socket.")
    public WsSocket onMessage(Object f, @Nullable Object binary) {
        isBinary = binary != null && Values.isTruthy(binary);
        return set("on_message", f);
    }

    @Builtin(name = "on_close", doc = "Has `f()` called when the connection ends without `close()`. Gives the socket.")
    public WsSocket onClose(Object f) {
        return set("on_close", f);
    }

    @Builtin(name = "on_error", doc = "Has `f(text)` called when a problem ends the connection. Gives the socket.")
    public WsSocket onError(Object f) {
        return set("on_error", f);
    }

    private WsSocket set(String callback, Object f) {
        if (!(f instanceof ScriptFn function)) {
            throw new Fault(callback + "() needs a function of the script, found " + Values.typeName(f));
        }
        callbacks.put(callback, function);
        return this;
    }

    private void deliver(byte[] message) {
        ScriptFn own = callbacks.get("on_message");
        if (own != null) {
            own.call(run, new Object[] {isBinary ? new Bytes(message) : new String(message, UTF_8)});
        } else if (listener != null) {
            listener.call("on_message", this, listener.message(message));
        }
    }

    private void report(String text) {
        ScriptFn own = callbacks.get("on_error");
        if (own != null) {
            own.call(run, new Object[] {text});
        } else if (listener != null) {
            listener.callOnError(text);
        } else {
            ScriptRuntime.log().log(Level.WARNING, text);
        }
    }

    private void finish() {
        release();
        ScriptFn own = callbacks.get("on_close");
        if (own != null) {
            own.call(run, new Object[0]);
        } else if (listener != null && callbacks.isEmpty()) {
            listener.call("on_close", this);
        }
    }

    private Runnable unlessClosed(Runnable event) {
        return () -> {
            if (!isClosed()) {
                event.run();
            }
        };
    }

    /** Turns what the wire reports into events. A request has no event loop, so it gets none. */
    private final class News implements WsWire.Receiver {
        @Override
        public void opened() {
            opening.complete(true);
            if (listener != null) {
                events.add(() -> listener.call("on_connect", WsSocket.this));
            }
        }

        @Override
        public void received(byte[] message) {
            if (!run.inRequest() && !events.offer(unlessClosed(() -> deliver(message)))) {
                wire.fail(EventQueue.IS_FULL);
            }
        }

        @Override
        public void ended(@Nullable String problem) {
            if (opening.completeExceptionally(new IOException(problem))) {
                if (listener != null) {
                    listener.offerError("the handshake of " + address() + " failed: " + problem);
                }
            } else if (!run.inRequest()) {
                if (problem != null) {
                    // A client's URL may hold a token.
                    String peer = address().split("\\?", 2)[0];
                    events.add(unlessClosed(() -> report("the connection with " + peer + " is closed: " + problem)));
                }
                events.add(unlessClosed(WsSocket.this::finish));
            }
        }

        @Override
        public void freed() {
            room.release();
            freeing.complete(true);
            if (opening.isCompletedExceptionally()) {
                release();
            }
        }
    }

    @Override
    void dispose() {
        if (freeing.isDone()) {
            return;
        } else if (run.platform().isClosed() || !opening.isDone()) {
            wire.free(null);
        } else {
            wire.close();
        }
    }

    @Override
    public String typeName() {
        return "WsSocket";
    }

    @Override
    public String text() {
        return "ws socket";
    }
}
