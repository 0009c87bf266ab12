package dev.bt.cli.server;

import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.spi.Deadline;
import dev.bt.spi.RedisSite;
import dev.bt.spi.ScriptRuntime;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Session;
import org.apache.catalina.session.StandardManager;
import org.apache.catalina.session.StandardSession;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.GetExParams;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.util.JedisURIHelper;

/**
 * Keeps the scripts' part of each session in Redis. A change is written before its response is sent, so the visitor's next
 * request may go to any node. While Redis is down, a node goes on with its own copies, and writes its changes later.
 */
final class RedisSessions extends StandardManager {
    private static final int TIMEOUT_MILLIS = 2000;
    private static final int RETRY_MILLIS = 500;
    private static final int CONNECTIONS = 32;

    private final RedisSite site;
    private final RedisClient redis;

    /** By session id, the changes that Redis has not taken yet. An empty one ends the session. */
    private final Map<String, String> unsaved = new ConcurrentHashMap<>();

    /** Set while Redis is down. One request at a time tries it again, so that the others do not wait. */
    private final AtomicReference<@Nullable Deadline> pause = new AtomicReference<>();

    static void keep(Context context, RedisSite site) {
        context.setManager(new RedisSessions(site));
    }

    private RedisSessions(RedisSite site) {
        this.site = site;
        this.redis = RedisClient.builder()
                .hostAndPort(JedisURIHelper.getHostAndPort(site.url()))
                .clientConfig(DefaultJedisClientConfig.builder(site.url())
                        .resp2()
                        .timeoutMillis(TIMEOUT_MILLIS)
                        .build())
                .build();
        redis.getPool().setMaxTotal(CONNECTIONS);
        redis.getPool().setMaxIdle(CONNECTIONS);
        redis.getPool().setMaxWait(Duration.ofMillis(TIMEOUT_MILLIS));
    }

    private final class SharedSession extends StandardSession {
        private static final long serialVersionUID = 1;

        SharedSession() {
            super(RedisSessions.this);
        }

        @Override
        public @Nullable Object getAttribute(String name) {
            if (name.equals(Snapshot.SESSION_ATTRIBUTE)) {
                // A parallel request on another node may have changed it.
                load(id).ifPresent(this::keep);
            }
            return super.getAttribute(name);
        }

        void keep(String stored) {
            attributes.compute(Snapshot.SESSION_ATTRIBUTE, (name, old) -> stored.isEmpty() ? null : stored);
        }

        String kept() {
            return attributes.getOrDefault(Snapshot.SESSION_ATTRIBUTE, "").toString();
        }

        @Override
        public void setAttribute(String name, Object value) {
            super.setAttribute(name, value);
            saveIfOurs(name);
        }

        @Override
        public void removeAttribute(String name) {
            super.removeAttribute(name);
            saveIfOurs(name);
        }

        private void saveIfOurs(String name) {
            if (name.equals(Snapshot.SESSION_ATTRIBUTE)) {
                save(id, kept());
            }
        }
    }

    @Override
    protected StandardSession getNewSession() {
        return new SharedSession();
    }

    @Override
    public @Nullable Session findSession(@Nullable String id) throws IOException {
        Session local = super.findSession(id);
        Optional<String> stored = id == null ? Optional.empty() : load(id);
        if (stored.isEmpty()) {
            return local;
        }
        if (stored.get().isEmpty()) {
            if (local != null && !((SharedSession) local).kept().isEmpty()) {
                local.expire();
                return null;
            }
            return local;
        }
        // The node's own copy may have been idle while the visitor was served by others.
        SharedSession session = (SharedSession) (local != null && local.isValid() ? local : createSession(id));
        session.keep(stored.get());
        return session;
    }

    @Override
    protected void changeSessionId(Session session, String newId, boolean tellsListeners, boolean tellsContainer) {
        String oldId = session.getIdInternal();
        super.changeSessionId(session, newId, tellsListeners, tellsContainer);
        save(newId, ((SharedSession) session).kept());
        save(oldId, "");
    }

    /** What Redis holds for a session, which is "" if it knows none; nothing if it cannot be asked. */
    private Optional<String> load(String id) {
        return attempt(() -> Objects.requireNonNullElse(
                lifeSeconds() > 0
                        ? redis.getEx(key(id), GetExParams.getExParams().ex(lifeSeconds()))
                        : redis.get(key(id)),
                ""));
    }

    private void save(String id, String value) {
        if (attempt(() -> write(id, value)).isEmpty()) {
            unsaved.put(id, value);
        }
    }

    private String write(String id, String value) {
        if (value.isEmpty()) {
            redis.del(key(id));
        } else {
            redis.set(
                    key(id),
                    value,
                    lifeSeconds() > 0 ? SetParams.setParams().ex(lifeSeconds()) : SetParams.setParams());
        }
        return value;
    }

    private Optional<String> attempt(Supplier<String> command) {
        Deadline paused = pause.get();
        if (paused != null
                && (paused.remainingMillis() > 0 || !pause.compareAndSet(paused, Deadline.after(TIMEOUT_MILLIS)))) {
            return Optional.empty();
        }
        try {
            return Optional.of(caughtUp(command));
        } catch (JedisException stale) {
            // After a restart of Redis, every connection in the pool fails once.
            redis.getPool().clear();
        }
        try {
            return Optional.of(caughtUp(command));
        } catch (JedisException e) {
            if (pause.getAndSet(Deadline.after(RETRY_MILLIS)) == null) {
                ScriptRuntime.log().log(
                        Level.WARNING, "Sessions stay on this node until " + site + " is back: " + e.getMessage());
            }
            return Optional.empty();
        }
    }

    private String caughtUp(Supplier<String> command) {
        unsaved.keySet()
                .forEach(id -> unsaved.computeIfPresent(id, (same, value) -> {
                    write(id, value);
                    return null;
                }));
        String result = command.get();
        pause.set(null);
        return result;
    }

    /** So that a logout reaches Redis even if this node gets no further request. */
    @Override
    public void backgroundProcess() {
        super.backgroundProcess();
        if (!unsaved.isEmpty()) {
            attempt(() -> "");
        }
    }

    private String key(String id) {
        return site.prefix() + "session:" + id;
    }

    private long lifeSeconds() {
        return TimeUnit.MINUTES.toSeconds(getContext().getSessionTimeout());
    }

    @Override
    protected void destroyInternal() throws LifecycleException {
        redis.close();
        super.destroyInternal();
    }
}
