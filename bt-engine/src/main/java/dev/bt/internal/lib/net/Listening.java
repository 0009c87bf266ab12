package dev.bt.internal.lib.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;

/** An open TCP or UDP listener's ties to its script: the callbacks, the way to them, and staying alive. */
final class Listening {
    final EventQueue events;
    final SocketLoop loop;
    final boolean isBinary;
    private final Run run;
    private final BtObject config;
    private final NetCounters counters;
    private final Scheduler.KeepAlive keepAlive;

    Listening(BtObject config, Run run) {
        this.run = run;
        this.config = config.copy();
        isBinary = Values.isTruthy(config.getOrEmpty("binary"));
        events = EventQueue.of(run);
        loop = SocketLoop.of(run.platform());
        counters = NetCounters.of(run.platform());
        keepAlive = Scheduler.of(run).keepAlive();
        counters.eventServices.incrementAndGet();
    }

    Object message(byte[] data) {
        return isBinary ? new Bytes(data) : new String(data, UTF_8);
    }

    /** For an event that is running. */
    void call(String callback, Object... arguments) {
        if (config.get(callback) instanceof ScriptFn function) {
            function.call(run, arguments);
        }
    }

    void callOnError(String text) {
        if (config.get("on_error") instanceof ScriptFn) {
            call("on_error", text);
        } else {
            ScriptRuntime.log().log(Level.WARNING, text);
        }
    }

    void offerError(String text) {
        events.offer(() -> callOnError(text));
    }

    /** Follows the closing of the listener's channel. */
    void end() {
        loop.awaitClosing();
        counters.eventServices.decrementAndGet();
        keepAlive.close();
    }
}
