package dev.bt.servlet.internal.socket;

import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.LastingConnections;
import dev.bt.spi.value.Audience;
import dev.bt.spi.value.ScriptWorker;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One socket from its handshake to its end: what waits to be sent, its topics and its pings. The container calls us
 * with locks of its own held, so it is never called under this object's monitor.
 */
final class SocketLink implements LastingConnections.Connection {
    static final int MOST_UNANSWERED_PINGS = 2;

    /** How much memory may wait in each direction before one more message is too many. */
    private static final int MOST_HELD_BYTES = 16 << 20;

    final SocketHub hub;
    private final Inbox inbox;
    private final ExpiryQueue.Entry pingTimer = new ExpiryQueue.Entry(this::pingIsDue);
    private final Runnable writeNext = this::writeNext;
    private final Queue<SocketMessage> outbox = new ArrayDeque<>(2);
    private final Set<String> topics = new HashSet<>(2);
    private @Nullable ContainerSocket socket;
    private @Nullable SocketMessage underWay;

    /** Set once nothing more is taken in either direction. */
    private @Nullable Closing closing;

    private long outboxBytes;
    private long arrivingBytes;
    private int unansweredPings;
    private boolean wantsPing;

    /** Jakarta WebSocket allows one send at a time. */
    private boolean isWriting;

    private boolean hasEnded;

    SocketLink(SocketHub hub, long id, ScriptWorker worker, SocketData data) {
        this.hub = hub;
        this.inbox = new Inbox(hub, this, id, worker, data);
    }

    /** A container says nothing of a client that vanishes during the handshake, so the timer has to notice. */
    void awaitOpening() {
        hub.pings.start(pingTimer);
    }

    void opened(ContainerSocket opened) {
        Closing tooLate;
        synchronized (this) {
            socket = opened;
            tooLate = closing;
            if (tooLate == null) {
                inbox.addOpening();
            }
        }
        if (tooLate != null) {
            hub.controls.execute(() -> opened.close(tooLate));
        }
        inbox.start();
    }

    synchronized long held() {
        return outboxBytes + arrivingBytes + inbox.held();
    }

    synchronized void heard() {
        unansweredPings = 0;
    }

    /** Counts a piece of a message, and tells whether to keep it. */
    boolean admit(long bytes) {
        Closing refusal = null;
        synchronized (this) {
            if (closing != null) {
                return false;
            }
            heard();
            arrivingBytes += bytes;
            hub.held.addAndGet(bytes);
            if (arrivingBytes > hub.messageLimit) {
                refusal = Closing.TOO_LARGE;
            } else if (inbox.held() > MOST_HELD_BYTES) {
                refusal = Closing.FLOODING;
                inbox.dropMessages();
            }
        }
        if (refusal != null) {
            end(refusal, true);
        }
        hub.shed();
        return refusal == null;
    }

    /** Takes the message that the admitted pieces make. */
    void received(Object value) {
        synchronized (this) {
            if (closing == null) {
                inbox.addMessage(value, arrivingBytes);
            }
            forgetArriving();
        }
        inbox.start();
    }

    private void forgetArriving() {
        hub.held.addAndGet(-arrivingBytes);
        arrivingBytes = 0;
    }

    boolean send(SocketMessage message) {
        boolean fits;
        synchronized (this) {
            if (closing != null) {
                return false;
            }
            fits = outboxBytes <= MOST_HELD_BYTES;
            if (fits) {
                outbox.add(message);
                outboxBytes += message.weight;
                message.hold(hub.held);
                startWriting();
            }
        }
        if (!fits) {
            end(Closing.SLOW, true);
        }
        hub.shed();
        return fits;
    }

    private void startWriting() {
        if (!isWriting && socket != null) {
            hub.writers.execute(writeNext);
            isWriting = true;
        }
    }

    /** Begins the next send. The one before it has ended. */
    void writeNext() {
        ContainerSocket target;
        SocketMessage message;
        Closing last;
        synchronized (this) {
            target = Objects.requireNonNull(socket);
            releaseUnderWay();
            if (wantsPing && closing == null) {
                wantsPing = false;
                hub.controls.execute(target::ping);
                return;
            }
            message = outbox.poll();
            underWay = message;
            last = closing;
            isWriting = message != null;
        }
        if (message != null) {
            target.send(message.content);
        } else if (last != null) {
            end(last, true);
        }
    }

    private void releaseUnderWay() {
        if (underWay != null) {
            outboxBytes -= underWay.weight;
            underWay.release(hub.held);
            underWay = null;
        }
    }

    /** As {@link #writeNext}, after the other sockets have had their turn. */
    void writeNextLater() {
        hub.writers.execute(writeNext);
    }

    private void pingIsDue() {
        synchronized (this) {
            if (hasEnded) {
                return;
            }
            if (unansweredPings++ < MOST_UNANSWERED_PINGS) {
                wantsPing = true;
                hub.pings.start(pingTimer);
                startWriting();
                return;
            }
        }
        end(Closing.SILENT, true);
    }

    synchronized boolean subscribe(String topic, Audience.Registry registry) {
        if (closing == null && topics.add(topic)) {
            hub.rooms.join(topic, this, registry);
        }
        return closing == null;
    }

    synchronized boolean unsubscribe(String topic) {
        hub.rooms.leave(topic, this);
        return topics.remove(topic);
    }

    /** The script has turned the client away, so no message of that client is handled afterwards. */
    synchronized void dismiss(Closing chosen) {
        inbox.dropMessages();
        closeWhenSent(chosen);
    }

    synchronized void closeWhenSent(Closing chosen) {
        if (closing == null) {
            closing = chosen;
            startWriting();
        }
    }

    /** Closes at once, and drops what waits in both directions. */
    void abort(Closing why) {
        synchronized (this) {
            closing = why;
            inbox.dropMessages();
        }
        end(why, true);
    }

    @Override
    public void hangUp() {
        end(Closing.STOPPING, true);
    }

    /** The container has closed the connection. */
    void closed() {
        end(Closing.STOPPING, false);
    }

    /** The connection has failed. */
    void broke() {
        end(Closing.FAILED, true);
    }

    /** Messages that have arrived whole are still handled, and then {@code on_close}. */
    private void end(Closing why, boolean tellsClient) {
        synchronized (this) {
            if (hasEnded) {
                return;
            }
            hasEnded = true;
            closing = why;
            releaseUnderWay();
            outbox.forEach(message -> message.release(hub.held));
            outbox.clear();
            outboxBytes = 0;
            forgetArriving();
            topics.forEach(topic -> hub.rooms.leave(topic, this));
            topics.clear();
            hub.pings.stop(pingTimer);
            inbox.addClosing();
            ContainerSocket target = socket;
            if (tellsClient && target != null) {
                hub.controls.execute(() -> target.close(why));
            }
        }
        hub.forget(this);
        inbox.start();
    }
}
