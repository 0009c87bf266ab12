package dev.bt.internal.lib.concurrent.topic;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.concurrent.stream.OpenSources;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.internal.lib.concurrent.work.WorkHandle;
import dev.bt.spi.value.Fault;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A function that a run's event loop calls with each message of a topic. */
public final class Subscription extends WorkHandle implements OpenSources.MessageSource, Subscribers.Subscriber {
    private final Run run;
    private final Subscribers subscribers;
    private final String topic;
    private final Fn callback;
    private final Scheduler scheduler;
    private final OpenSources owner;
    private final AtomicInteger behind = new AtomicInteger();
    private final AtomicBoolean listening = new AtomicBoolean(true);
    private boolean closed;

    Subscription(Run run, String topic, Fn callback) {
        super("Subscription");
        this.run = run;
        this.subscribers = Subscribers.of(run);
        this.topic = topic;
        this.callback = callback;
        this.scheduler = Scheduler.of(run);
        this.owner = OpenSources.of(run);
        owner.add(this);
        subscribers.add(topic, this);
    }

    @Builtin(
            name = "close",
            doc = "Ends the subscription. Messages that are still waiting for the function are dropped.",
            example = "subscribe('news', fn(value) { print value }).close()\nprint publish('news', 'rain')",
            prints = "0")
    @Override
    public void close() {
        closed = true;
        stopListening();
    }

    private boolean stopListening() {
        subscribers.remove(topic, this);
        owner.remove(this);
        return listening.getAndSet(false);
    }

    @Override
    public boolean fail(Fault why) {
        boolean wasListening = stopListening();
        if (wasListening) {
            WorkFailure.of(why).log(Subscribers.describe(topic));
        }
        return wasListening;
    }

    @Override
    public boolean deliver(Object message) {
        if (behind.incrementAndGet() > Subscribers.MOST_BEHIND) {
            subscribers.dropForLagging(this);
        }
        if (!listening.get()) {
            return false;
        }
        scheduler.post(() -> {
            behind.decrementAndGet();
            if (!closed) {
                callback.callBack(run, Copier.again(message));
            }
        });
        return true;
    }
}
