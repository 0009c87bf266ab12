package dev.bt.internal.lib.concurrent.topic;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.cluster.OtherNodes;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.stream.Stream;
import dev.bt.internal.lib.concurrent.work.WorkHandle;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.spi.Deadline;
import dev.bt.spi.value.Fault;
import org.jspecify.annotations.Nullable;

/** The built-ins that publish and subscribe. */
public final class Topics {
    private Topics() {}

    @Builtin(
            name = "publish",
            added = true,
            doc =
                    "Sends a copy of `value` to every subscriber of `topic` without waiting, and gives the number of those on this node.",
            example = "inbox = subscribe('news')\nprint publish('news', 'rain') + ' ' + inbox.next()",
            prints = "1 rain")
    public static long publish(Run run, String topic, @Default(Default.EMPTY) Object value) {
        Object message = Copier.copy(value, "the published value");
        OtherNodes.of(run.platform()).publish(topic, message);
        return Subscribers.of(run).publish(topic, message);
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
    public static WorkHandle subscribe(Run run, String topic, @Nullable Fn f) {
        if (f == null) {
            return openStream(run, topic);
        } else if (run.inRequest()) {
            throw callbackRejection();
        }
        return new Subscription(run, topic, f);
    }

    public static Fault callbackRejection() {
        return Fault.rejection(
                "subscribe", "a page has no event loop to call a function; use web.stream(subscribe(topic)) instead");
    }

    private static Stream openStream(Run run, String topic) {
        Subscribers subscribers = Subscribers.of(run);
        Deadline interest = Deadline.none();
        Stream stream = new Stream(run, Subscribers.describe(topic), Subscribers.MOST_BEHIND, true, interest);
        Subscribers.Subscriber subscriber = new Subscribers.Subscriber() {
            @Override
            public boolean deliver(Object message) {
                boolean taken = stream.offer(message);
                if (!taken) {
                    subscribers.dropForLagging(this);
                }
                return taken;
            }

            @Override
            public boolean fail(Fault why) {
                boolean wasOpen = stream.end(WorkResult.failed(why));
                interest.cancel("The subscriber was closed");
                return wasOpen;
            }
        };
        subscribers.add(topic, subscriber);
        interest.onCancel(() -> subscribers.remove(topic, subscriber));
        return stream;
    }
}
