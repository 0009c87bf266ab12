package dev.bt.internal.lib.cluster;

import dev.bt.internal.exec.Platform;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.RedisSite;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.BinaryJedisPubSub;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.JedisURIHelper;

/**
 * One node's two connections to the site's channel. One thread sends and one listens, which keeps each sender's order,
 * and no script ever waits for either.
 */
final class RedisLink implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int HEARTBEAT_MILLIS = 3000;
    private static final int RETRY_MILLIS = 250;

    /** A node hears its own heartbeats, so this much silence means that the connection is dead. */
    private static final int SILENCE_MILLIS = 5 * HEARTBEAT_MILLIS;

    private final RedisSite site;
    private final byte[] channel;
    private final Consumer<Notice> reader;
    private final long node = new SecureRandom().nextLong();
    private final NoticeQueue unsent = new NoticeQueue();
    private final CountDownLatch firstAttempt = new CountDownLatch(1);
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread sender;
    private final int closeMillis;
    private volatile @Nullable Jedis listening;

    /** Counts the times that the listener has connected. The sender's connection is stale if it is from before. */
    private final AtomicInteger connections = new AtomicInteger();

    private boolean isDown;

    RedisLink(RedisSite site, Platform platform, Consumer<Notice> reader) {
        this.site = site;
        this.channel = (site.prefix() + "notices").getBytes(StandardCharsets.UTF_8);
        this.reader = reader;
        this.closeMillis = platform.settings().number(EngineSettings.IO_SHUTDOWN_TIMEOUT_MS);
        this.sender = platform.newThread("bt-redis-sender", this::keepSending);
        sender.start();
        platform.newThread("bt-redis-listener", this::keepListening).start();
    }

    void send(Notice notice) {
        unsent.add(notice);
    }

    /** Waits until it has listened or failed to, so that a subscriber who comes next misses nothing unawares. */
    void awaitStart(Deadline deadline) {
        if (firstAttempt.getCount() > 0) {
            try (Deadline.Wait ignored = deadline.beginWait()) {
                while (!firstAttempt.await(RETRY_MILLIS, TimeUnit.MILLISECONDS)) {
                    deadline.checkClock();
                }
            } catch (InterruptedException e) {
                throw deadline.interrupted();
            }
        }
    }

    private Jedis connect() {
        return new Jedis(
                JedisURIHelper.getHostAndPort(site.url()),
                DefaultJedisClientConfig.builder(site.url())
                        .resp2()
                        .timeoutMillis(TIMEOUT_MILLIS)
                        .blockingSocketTimeoutMillis(SILENCE_MILLIS)
                        .build());
    }

    private void keepListening() {
        do {
            try (Jedis redis = connect()) {
                listening = redis;
                if (closing.getCount() > 0) {
                    redis.subscribe(new Listener(), channel);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                if (!isDown && closing.getCount() > 0) {
                    ScriptRuntime.log().log(
                            Level.WARNING,
                            site + " cannot be reached, so this node is on its own until it is back: "
                                    + e.getMessage());
                }
                isDown = true;
            } finally {
                firstAttempt.countDown();
            }
        } while (!closesWithin(RETRY_MILLIS));
    }

    private final class Listener extends BinaryJedisPubSub {
        @Override
        public void onSubscribe(byte[] subscribed, int count) {
            if (isDown) {
                isDown = false;
                connections.incrementAndGet();
                reader.accept(new Notice(Notice.Kind.LOST_ALL, ""));
                ScriptRuntime.log().log(Level.INFO, site + " is back");
            }
            firstAttempt.countDown();
        }

        @Override
        public void onMessage(byte[] from, byte[] bytes) {
            Notice notice = null;
            try {
                notice = Notice.read(bytes, node);
                if (notice != null) {
                    reader.accept(notice);
                }
            } catch (RuntimeException e) {
                ScriptRuntime.log().log(Level.WARNING, "A message from " + site + " could not be read: " + e);
                reader.accept(
                        notice != null && notice.kind() == Notice.Kind.MESSAGE
                                ? notice.ifLost()
                                : new Notice(Notice.Kind.LOST_ALL, ""));
            }
        }
    }

    private void keepSending() {
        List<Notice> due = List.of();
        boolean isDone = false;
        while (!isDone) {
            try {
                due = sendOnOneConnection(due);
                isDone = due.isEmpty();
            } catch (JedisException | OutOfMemoryError e) {
                due = List.of();
                isDone = closesWithin(RETRY_MILLIS);
            } catch (InterruptedException e) {
                isDone = true;
            }
        }
    }

    /** Gives the notices that are due when the connection has become stale, or none when the link closes. */
    private List<Notice> sendOnOneConnection(List<Notice> first) throws InterruptedException {
        List<Notice> due = first;
        int connection = connections.get();
        try (Jedis redis = connect()) {
            due = due.isEmpty() ? unsent.take(HEARTBEAT_MILLIS) : due;
            while (!due.isEmpty() && connection == connections.get()) {
                publish(due, redis);
                due = unsent.take(HEARTBEAT_MILLIS);
            }
            return due;
        } catch (JedisException | OutOfMemoryError e) {
            unsent.lose(due);
            throw e;
        }
    }

    private void publish(List<Notice> notices, Jedis redis) {
        Pipeline pipeline = redis.pipelined();
        List<Response<Long>> replies = notices.stream()
                .map(notice -> pipeline.publish(channel, notice.write(node)))
                .toList();
        pipeline.sync();
        // A refusal shows only when its reply is read.
        replies.forEach(Response::get);
    }

    private boolean closesWithin(long millis) {
        try {
            return closing.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return true;
        }
    }

    /** Sends what is waiting first, for a short time. */
    @Override
    public void close() throws InterruptedException {
        closing.countDown();
        unsent.close();
        sender.join(closeMillis);
        Jedis redis = listening;
        if (redis != null) {
            redis.disconnect();
        }
    }
}
