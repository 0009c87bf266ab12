package dev.bt.internal.lib.concurrent.stream;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Walkable;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.loop.ScriptWaiter;
import dev.bt.internal.lib.concurrent.loop.ScriptWaiters;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.internal.lib.concurrent.work.WorkHandle;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Cursor;
import dev.bt.spi.Deadline;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A bounded buffer of values on their way from a producer, a worker or a topic to one reader.
 *
 * <p>Java code reads it without a thread: {@link #detach}, {@link #onReady}, then {@link #poll} until that gives null,
 * and {@link #close} at the end. All of these may be called from any thread.
 */
public final class Stream extends WorkHandle implements Walkable, ScriptStream, OpenSources.MessageSource {
    public static final int DEFAULT_CAPACITY = 64;

    private static final String NO_READING = "a stream may never end; send it with web.stream(s), or use rpc() instead";

    private final BackgroundWork background;
    private final String work;
    private final int capacity;

    /** Whether other streams hold the same values, so that a script must get copies. */
    private final boolean sharesValues;

    /** Cancelled when the reader has gone. */
    private final Deadline production;

    private final Deque<Object> buffer = new ArrayDeque<>();
    private final List<ScriptWaiter> readers = new ArrayList<>(1);
    private @Nullable ScriptWaiter writer;
    private @Nullable Runnable onReady;
    private boolean drained = true;
    private boolean ended;
    private @Nullable WorkFailure failure;
    private volatile @Nullable OpenSources owner;

    public Stream(Run reader, String work, int capacity, boolean sharesValues, Deadline production) {
        super("Stream");
        this.background = BackgroundWork.of(reader);
        this.work = work;
        this.capacity = capacity;
        this.sharesValues = sharesValues;
        this.production = production;
        OpenSources sources = OpenSources.of(reader);
        this.owner = sources;
        sources.add(this);
    }

    @Builtin(
            name = "next",
            doc = "Waits for the next value and gives it, or `empty` when the stream has ended.",
            example = "s = stream(fn() { yield('only') })\nprint s.next() + ' ' + type(s.next())",
            prints = "only Empty",
            inRequest = InRequest.REJECTED,
            rejection = NO_READING)
    public @Nullable Object next(Run run) {
        while (true) {
            Object value;
            ScriptWaiter waiter = null;
            synchronized (this) {
                value = buffer.poll();
                if (value != null) {
                    waiter = writer;
                    writer = null;
                } else if (!ended) {
                    waiter = ScriptWaiters.create(run);
                    readers.add(waiter);
                }
            }
            if (value != null) {
                wake(waiter);
                return sharesValues ? Copier.again(value) : value;
            } else if (waiter != null) {
                waiter.await();
            } else if (background.platform.isClosed()) {
                // The producer may have been stopped a moment before this run, which must not take that for the end.
                throw run.deadline().interrupted();
            } else {
                return null;
            }
        }
    }

    @Builtin(
            name = "collect",
            doc = "Waits for the end of the stream and gives the unread values as an array.",
            example = "print stream(fn() { for n in 1..3 { yield(n) } }).collect()",
            prints = "[1,2,3]",
            inRequest = InRequest.REJECTED,
            rejection = NO_READING)
    public BtArray collect(Run run) {
        BtArray values = new BtArray();
        for (Object value = next(run); value != null; value = next(run)) {
            run.checkDeadline();
            values.add(value);
        }
        return values;
    }

    @Builtin(
            name = "error",
            doc = "The message of the failure that ended the stream, or `empty`.",
            example = "s = stream(fn() { throw 'dry' })\ns.collect()\nprint s.error()",
            prints = "dry (line 1)")
    public synchronized @Nullable String error(Run run) {
        if (failure == null) {
            return null;
        }
        failure.markKnown();
        return failure.message(run);
    }

    @Builtin(
            name = "close",
            doc = "Drops the unread values and stops the producer or subscription.",
            example = "s = stream(fn() { loop { yield(1) } })\ns.close()\nprint s.collect()",
            prints = "[]")
    @Override
    public void close() {
        synchronized (this) {
            ended = true;
            onReady = null;
            buffer.clear();
        }
        production.cancel("The stream was closed");
        announceEnd();
    }

    public static Fault loopRejection() {
        return Fault.rejection("next", NO_READING);
    }

    @Override
    public Cursor iterate(Run run) {
        if (run.inRequest()) {
            throw loopRejection();
        }
        return new Cursor() {
            private @Nullable Object value;

            @Override
            public boolean advance() {
                value = next(run);
                return value != null;
            }

            @Override
            public Object value() {
                return Objects.requireNonNull(value);
            }
        };
    }

    /** Lets the stream outlive the run that made it. The caller must see to it that it is closed. */
    @Override
    public void detach() {
        OpenSources sources = owner;
        owner = null;
        if (sources != null) {
            sources.remove(this);
        }
    }

    /**
     * Has {@code callback} run when there is a value or the end: now if there is already, and then once after each
     * {@link #poll} that gave null. It runs on the producer's or publisher's thread, so it must neither block nor
     * throw.
     */
    @Override
    public void onReady(Runnable callback) {
        synchronized (this) {
            onReady = callback;
            drained = buffer.isEmpty() && !ended;
            if (drained) {
                return;
            }
        }
        callback.run();
    }

    /** The next value, which the caller must not change, or null if there is none now. It never waits. */
    @Override
    public @Nullable Object poll() {
        Object value;
        ScriptWaiter waiter;
        synchronized (this) {
            value = buffer.poll();
            drained = value == null;
            waiter = writer;
            writer = null;
        }
        wake(waiter);
        return value;
    }

    /** Whether the stream has ended and all its values have been taken. */
    @Override
    public synchronized boolean isExhausted() {
        return ended && buffer.isEmpty();
    }

    public Deadline production() {
        return production;
    }

    /** Adds a value, and waits while there is no room for it. */
    void put(Run producer, Object value) {
        while (!offer(value)) {
            ScriptWaiter waiter = ScriptWaiters.create(producer);
            synchronized (this) {
                if (ended) {
                    break;
                } else if (buffer.size() < capacity) {
                    continue;
                }
                writer = waiter;
            }
            waiter.await();
        }
        producer.checkDeadline();
    }

    /** Adds a value unless the buffer is full or the stream has ended, and tells whether it did. */
    public boolean offer(Object value) {
        Runnable listeners;
        synchronized (this) {
            if (ended || buffer.size() >= capacity) {
                return false;
            }
            buffer.add(value);
            listeners = takeListeners();
        }
        wake(listeners);
        return true;
    }

    /** Ends the stream after the values that it holds, and tells whether it was still open. */
    public boolean end(WorkResult result) {
        WorkFailure reason = result.failure();
        boolean wasOpen;
        synchronized (this) {
            wasOpen = !ended;
            ended = true;
            if (reason != null && (wasOpen || !(reason.isCancellation() || sharesValues))) {
                background.failures.watch(reason, work);
                failure = reason;
            }
        }
        announceEnd();
        return wasOpen;
    }

    private void announceEnd() {
        detach();
        Runnable listeners;
        synchronized (this) {
            listeners = takeListeners();
        }
        wake(listeners);
    }

    /** Who has to hear of a change, outside the lock. */
    private @Nullable Runnable takeListeners() {
        if (onReady != null && drained) {
            drained = false;
            return onReady;
        } else if (readers.size() <= 1) {
            return readers.isEmpty() ? null : readers.remove(0);
        }
        List<ScriptWaiter> all = List.copyOf(readers);
        readers.clear();
        return () -> all.forEach(ScriptWaiter::run);
    }

    private static void wake(@Nullable Runnable listener) {
        if (listener != null) {
            listener.run();
        }
    }
}
