package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.io.IoCounters;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.Selector;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.concurrent.Semaphore;

/** The steps that all sockets share. Every channel without TLS is non-blocking, so that any wait can end at the deadline. */
final class Sockets {
    static final long FOR_EVER = Long.MAX_VALUE;

    interface Operation<T> {
        T perform() throws IOException;
    }

    interface Setup<C, H> {
        H complete(C channel) throws IOException;
    }

    private Sockets() {}

    /** Counts the operation, and turns its failure into a value that scripts can catch. */
    static <T> T attempt(String what, Run run, Operation<T> operation) {
        run.checkDeadline();
        IoCounters counters = IoCounters.of(run.platform());
        counters.started();
        try {
            T result = operation.perform();
            counters.succeeded();
            return result;
        } catch (IOException | UnsupportedAddressTypeException e) {
            counters.failed(e instanceof SocketTimeoutException);
            run.deadline().checkClock();
            throw Thrown.outside("net", "cannot " + what + ": " + reason(e), null);
        } catch (RuntimeException e) {
            counters.failed(e instanceof Cancelled);
            throw e;
        }
    }

    static String reason(Exception failure) {
        if (failure instanceof ClosedChannelException) {
            return "the socket is closed";
        } else if (failure instanceof UnsupportedAddressTypeException) {
            return "an IPv4 socket cannot reach an IPv6 address";
        }
        return failure instanceof UnknownHostException ? "the host is unknown" : String.valueOf(failure.getMessage());
    }

    /** Makes a handle of a new channel, within the limit on open sockets. A failure closes the channel. */
    static <C extends SelectableChannel, H extends Handle> H open(C channel, Semaphore room, Setup<C, H> setup)
            throws IOException {
        if (!room.tryAcquire()) {
            channel.close();
            throw tooMany();
        }
        try {
            channel.configureBlocking(false);
            H handle = setup.complete(channel);
            handle.adopt();
            return handle;
        } catch (IOException | RuntimeException e) {
            close(channel, room);
            throw e;
        }
    }

    static Fault tooMany() {
        return Fault.limit("Too many sockets are open (BT_NET_CONNECTION_LIMIT)");
    }

    static void close(SelectableChannel channel, Semaphore room) {
        room.release();
        close(channel);
    }

    static void close(SelectableChannel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A socket did not close cleanly", e);
        }
    }

    /** Waits until the channel may be ready, within the call's own limit and the run's deadline. */
    @SuppressWarnings("try") // The registration only needs closing.
    static void await(SelectableChannel channel, int operation, Deadline patience, Run run) throws IOException {
        run.deadline().checkClock();
        if (patience.remainingMillis() == 0) {
            throw new SocketTimeoutException("it timed out");
        }
        long millis = Math.min(patience.remainingMillis(), run.deadline().remainingMillis());
        try (Selector selector = Selector.open();
                Deadline.Registration cancel = run.deadline().onCancel(selector::wakeup);
                Deadline.Wait ignored = run.deadline().beginWait()) {
            channel.register(selector, operation);
            selector.select(Math.max(1, Math.min(millis, Integer.MAX_VALUE)));
        }
        if (Thread.interrupted()) {
            throw run.deadline().interrupted();
        }
        run.deadline().checkClock();
    }

    static ByteBuffer payload(Object data, Run run) {
        byte[] bytes = Octets.of(data);
        int limit = run.settings().number(EngineSettings.NET_MESSAGE_LIMIT);
        if (bytes.length > limit) {
            throw Fault.limit("A message may hold at most " + limit + " bytes (BT_NET_MESSAGE_LIMIT)");
        }
        return ByteBuffer.wrap(bytes);
    }

    /** The most that one read may hand to a script. */
    static int pieceSize(int wanted, Settings settings) {
        return Math.min(
                wanted,
                Math.min(
                        settings.number(EngineSettings.NET_MESSAGE_LIMIT),
                        settings.number(EngineSettings.BYTES_LIMIT)));
    }
}
