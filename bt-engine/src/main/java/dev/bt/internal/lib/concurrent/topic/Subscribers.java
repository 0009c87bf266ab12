package dev.bt.internal.lib.concurrent.topic;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.cluster.OtherNodes;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Audience;
import dev.bt.spi.value.Fault;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The subscribers of one engine, by topic. */
public final class Subscribers implements OtherNodes.Listener {
    /** Takes messages from any thread, without blocking. */
    public interface Subscriber {
        /** Tells whether it took the message, which it shares with the other subscribers. */
        boolean deliver(Object message);

        /** Closes it with an error, since it may have missed a message. Tells whether it was still open. */
        boolean fail(Fault why);

        /** Delivers, and gives how many of those that it stands for took the message. */
        default long reach(Object message) {
            return deliver(message) ? 1 : 0;
        }

        /** How many subscribers it stands for. */
        default long size() {
            return 1;
        }
    }

    static final int MOST_BEHIND = 1024;

    private final Map<String, Set<Subscriber>> subscribers = new ConcurrentHashMap<>();
    private final LongAdder published = new LongAdder();
    private final LongAdder dropped = new LongAdder();

    private Subscribers() {}

    public static Subscribers of(Run run) {
        Subscribers subscribers = run.platform().service(Subscribers.class, Subscribers::start);
        OtherNodes.of(run.platform()).awaitStart(run.deadline());
        return subscribers;
    }

    private static Subscribers start(Platform platform) {
        Subscribers subscribers = new Subscribers();
        OtherNodes.of(platform).listen(subscribers);
        return subscribers;
    }

    @Override
    public void published(String topic, Object message) {
        publish(topic, message);
    }

    @Override
    public void missed(String topic) {
        for (Subscriber subscriber : List.copyOf(subscribers.getOrDefault(topic, Set.of()))) {
            drop(subscriber, "The subscriber may have missed a message from another node, and was closed");
        }
    }

    @Override
    public void missedAll() {
        List.copyOf(subscribers.keySet()).forEach(this::missed);
    }

    /** Hands a copy that no run holds to each subscriber of the topic, and gives how many took it. */
    public long publish(String topic, Object message) {
        published.increment();
        long count = 0;
        for (Subscriber subscriber : subscribers.getOrDefault(topic, Set.of())) {
            count += subscriber.reach(message);
        }
        return count;
    }

    static String describe(String topic) {
        return "A subscription to '" + topic + "'";
    }

    void dropForLagging(Subscriber subscriber) {
        drop(subscriber, "The subscriber fell " + MOST_BEHIND + " messages behind and was closed");
    }

    private void drop(Subscriber subscriber, String why) {
        Fault fault = Fault.limit(why);
        // The stack is the publisher's, which has done nothing wrong.
        fault.setStackTrace(new StackTraceElement[0]);
        if (subscriber.fail(fault)) {
            dropped.increment();
        }
    }

    public void add(String topic, Subscriber subscriber) {
        subscribers.compute(topic, (name, known) -> {
            Set<Subscriber> all = known != null ? known : ConcurrentHashMap.newKeySet();
            all.add(subscriber);
            return all;
        });
    }

    /** Adds a host's subscribers, and gives what removes them. */
    public Runnable add(String topic, Audience audience) {
        Subscriber group = new Subscriber() {
            @Override
            public boolean deliver(Object message) {
                return reach(message) > 0;
            }

            @Override
            public long reach(Object message) {
                return audience.deliver(message);
            }

            @Override
            public boolean fail(Fault why) {
                return audience.closeForGap();
            }

            @Override
            public long size() {
                return audience.size();
            }
        };
        add(topic, group);
        return () -> remove(topic, group);
    }

    public void remove(String topic, Subscriber subscriber) {
        subscribers.computeIfPresent(topic, (name, all) -> all.remove(subscriber) && all.isEmpty() ? null : all);
    }

    /** The figures of topics in {@code BT.stats()}. */
    public static BtObject report(Platform platform) {
        Subscribers started = platform.startedService(Subscribers.class);
        return (started != null ? started : new Subscribers()).figures();
    }

    private BtObject figures() {
        long count = 0;
        for (Set<Subscriber> all : subscribers.values()) {
            count += all.stream().mapToLong(Subscriber::size).sum();
        }
        return new BtObject()
                .put("topics", (long) subscribers.size())
                .put("subscribers", count)
                .put("published", published.sum())
                .put("dropped", dropped.sum());
    }
}
