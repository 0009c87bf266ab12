package dev.bt.lib.concurrent;

import dev.bt.annot.Builtin;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Run;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A function that a run's event loop calls with each message of a topic. */
public final class Subscription extends Handle implements OpenSources.Source {
    private final Topics topics;
    private final String topic;
    private final Fn callback;
    private final Scheduler scheduler;
    private final OpenSources owner;
    private final Topics.Subscriber subscriber = this::deliver;
    private final AtomicInteger behind = new AtomicInteger();
    private final AtomicBoolean listening = new AtomicBoolean(true);
    private boolean closed;

    Subscription(Run run, Topics topics, String topic, Fn callback) {
        super("Subscription");
        this.topics = topics;
        this.topic = topic;
        this.callback = callback;
        this.scheduler = Scheduler.of(run);
        this.owner = OpenSources.of(run);
        owner.add(this);
        topics.add(topic, subscriber);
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
        topics.remove(topic, subscriber);
        owner.remove(this);
        return listening.getAndSet(false);
    }

    private boolean deliver(Object message) {
        if (behind.incrementAndGet() > Topics.MOST_BEHIND && stopListening()) {
            topics.countDropped();
            Failure.of(Topics.fellBehind()).log(Topics.describe(topic));
        }
        if (!listening.get()) {
            return false;
        }
        scheduler.post(() -> {
            behind.decrementAndGet();
            if (!closed) {
                callback.callBack(scheduler.run, Copier.again(message));
            }
        });
        return true;
    }
}
