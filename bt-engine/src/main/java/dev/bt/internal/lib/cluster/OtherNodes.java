package dev.bt.internal.lib.cluster;

import dev.bt.internal.exec.Platform;
import dev.bt.spi.BadSetting;
import dev.bt.spi.Deadline;
import dev.bt.spi.RedisSite;
import dev.bt.spi.value.Fault;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The other nodes of this site, as topics and the cache see them. Without {@code BT_REDIS_URL} there are none. */
public final class OtherNodes implements AutoCloseable {
    /** Hears of the other nodes, on one thread. It must not block. */
    public interface Listener {
        default void published(String topic, Object message) {}

        default void forgotten(String key) {}

        /** Messages may have been missed on that topic. */
        default void missed(String topic) {}

        /** Anything may have been missed. */
        void missedAll();
    }

    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final @Nullable RedisLink link;

    private OtherNodes(Platform platform) {
        RedisSite provided = platform.startedService(RedisSite.class);
        RedisSite site;
        try {
            site = provided != null ? provided : RedisSite.of(platform.settings(), "");
        } catch (BadSetting e) {
            throw new Fault(String.valueOf(e.getMessage()));
        }
        link = site == null ? null : new RedisLink(site, platform, this::hear);
    }

    public static OtherNodes of(Platform platform) {
        return platform.service(OtherNodes.class, OtherNodes::new);
    }

    public void listen(Listener listener) {
        listeners.add(listener);
    }

    /** Waits, on a node that has just started, until it is known whether the others can be heard. */
    public void awaitStart(Deadline deadline) {
        if (link != null) {
            link.awaitStart(deadline);
        }
    }

    /** Sends a copy that has passed the limits of a crossing. */
    public void publish(String topic, Object message) {
        if (link != null) {
            link.send(new Notice(Notice.Kind.MESSAGE, topic, WireValues.write(message)));
        }
    }

    public void forget(String key) {
        if (link != null) {
            link.send(new Notice(Notice.Kind.FORGET, key));
        }
    }

    private void hear(Notice notice) {
        Consumer<Listener> news = switch (notice.kind()) {
            case HEARTBEAT -> listener -> {};
            case MESSAGE -> {
                Object message = WireValues.read(ByteBuffer.wrap(notice.value()));
                yield listener -> listener.published(notice.name(), message);
            }
            case FORGET -> listener -> listener.forgotten(notice.name());
            case LOST_MESSAGES -> listener -> listener.missed(notice.name());
            case LOST_ALL -> Listener::missedAll;
        };
        listeners.forEach(news);
    }

    @Override
    public void close() throws InterruptedException {
        if (link != null) {
            link.close();
        }
    }
}
