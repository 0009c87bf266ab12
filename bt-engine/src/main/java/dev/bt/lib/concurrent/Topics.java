package dev.bt.lib.concurrent;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Run;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The subscribers of one engine, by topic. */
public final class Topics {
    /** Takes messages from any thread, without blocking. */
    interface Subscriber {
        /** Tells whether it took the message, which it shares with the other subscribers. */
        boolean deliver(Object message);
    }

    static final int MOST_BEHIND = 1024;

    private final Map<String, Set<Subscriber>> subscribers = new ConcurrentHashMap<>();
    private final LongAdder published = new LongAdder();
    private final LongAdder dropped = new LongAdder();

    Topics() {}

    private static Topics of(Run run) {
        return run.platform().service(Topics.class, platform -> new Topics());
    }

    @Builtin(
            name = "publish",
            added = true,
            doc = "Sends a copy of `value` to every subscriber of `topic` without waiting, and gives their number.",
            example = "inbox = subscribe('news')\nprint publish('news', 'rain') + ' ' + inbox.next()",
            prints = "1 rain")
    public static long publish(Run run, String topic, @Default(Default.EMPTY) Object value) {
        Object message = Copier.copy(value, "the published value");
        Topics topics = of(run);
        topics.published.increment();
        long count = 0;
        for (Subscriber subscriber : topics.subscribers.getOrDefault(topic, Set.of())) {
            if (subscriber.deliver(message)) {
                count++;
            }
        }
        return count;
    }

    @Builtin(
            name = "subscribe",
            added = true,
            doc = """
                    Gives a Stream of what is published on `topic` from now on. With `f`, the event loop calls \
                    `f(value)` instead and the result is a Subscription; a web request cannot use that form. A \
                    subscriber that is 1024 messages behind is closed with an error.""",
            example = "subscribe('news', fn(value) { print value })\npublish('news', 'rain')",
            prints = "rain")
    public static Handle subscribe(Run run, String topic, @Nullable Fn f) {
        if (f == null) {
            return of(run).openStream(run, topic);
        } else if (run.inRequest()) {
            throw callbackRejection();
        }
        return new Subscription(run, of(run), topic, f);
    }

    public static Fault callbackRejection() {
        return Fault.rejection(
                "subscribe", "a page has no event loop to call a function; use web.stream(subscribe(topic)) instead");
    }

    private Stream openStream(Run run, String topic) {
        Deadline interest = Deadline.none();
        Stream stream = new Stream(run, describe(topic), MOST_BEHIND, true, interest);
        Subscriber subscriber = message -> {
            boolean taken = stream.offer(message);
            if (!taken && stream.end(Result.failed(fellBehind()))) {
                dropped.increment();
                interest.cancel("The subscriber fell behind");
            }
            return taken;
        };
        add(topic, subscriber);
        interest.onCancel(() -> remove(topic, subscriber));
        return stream;
    }

    static String describe(String topic) {
        return "A subscription to '" + topic + "'";
    }

    static Fault fellBehind() {
        Fault fault = Fault.limit("The subscriber fell " + MOST_BEHIND + " messages behind and was closed");
        // The stack is the publisher's, which has done nothing wrong.
        fault.setStackTrace(new StackTraceElement[0]);
        return fault;
    }

    void countDropped() {
        dropped.increment();
    }

    void add(String topic, Subscriber subscriber) {
        subscribers.compute(topic, (name, known) -> {
            Set<Subscriber> all = known != null ? known : ConcurrentHashMap.newKeySet();
            all.add(subscriber);
            return all;
        });
    }

    void remove(String topic, Subscriber subscriber) {
        subscribers.computeIfPresent(topic, (name, all) -> all.remove(subscriber) && all.isEmpty() ? null : all);
    }

    BtObject report() {
        long count = 0;
        for (Set<Subscriber> all : subscribers.values()) {
            count += all.size();
        }
        return new BtObject()
                .put("topics", (long) subscribers.size())
                .put("subscribers", count)
                .put("published", published.sum())
                .put("dropped", dropped.sum());
    }
}
