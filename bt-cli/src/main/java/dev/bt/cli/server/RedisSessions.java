package dev.bt.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.answer.SessionStore;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.session.SessionMerge;
import dev.bt.spi.Deadline;
import dev.bt.spi.RedisSite;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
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
import redis.clients.jedis.util.JedisURIHelper;

/**
 * Keeps the scripts' part of each session in Redis. A change is written before its response is sent, so the visitor's next
 * request may go to any node. While Redis is down, a node goes on with its own copies, and writes its changes later.
 * A change that meets another node's is merged with it, so that none loses a key or undoes a logout.
 */
final class RedisSessions extends StandardManager implements SessionStore {
    private static final int TIMEOUT_MILLIS = 2000;
    private static final int RETRY_MILLIS = 500;
    private static final int CONNECTIONS = 32;

    /** Replaces the first argument by the second, or else gives what the key holds now. The third is the key's life. */
    private static final byte[] REPLACE = """
        local present = redis.call('GET', KEYS[1]) or ''
        if present ~= ARGV[1] then return present end
        if ARGV[2] == '' then redis.call('DEL', KEYS[1])
        elseif tonumber(ARGV[3]) > 0 then redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
        else redis.call('SET', KEYS[1], ARGV[2]) end
        return false
        """.getBytes(UTF_8);

    /** On either side, "" stands for no session. */
    private record Change(String before, String after) {
        String appliedTo(String present) {
            try {
                return orBlank(new SessionMerge(orNull(before), orNull(after), false).apply(orNull(present)));
            } catch (Fault laterFormat) {
                // What a later release has written must not be overwritten.
                return present;
            }
        }

        /** Null if the two cancel out. */
        @Nullable
        Change followedBy(Change later) {
            return before.equals(later.after) ? null : new Change(before, later.after);
        }
    }

    private final RedisSite site;
    private final RedisClient redis;

    /** By session id, the changes that Redis has not taken yet. */
    private final Map<String, Change> unsaved = new ConcurrentHashMap<>();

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
            attributes.compute(Snapshot.SESSION_ATTRIBUTE, (name, old) -> orNull(stored));
        }

        String kept() {
            return attributes.getOrDefault(Snapshot.SESSION_ATTRIBUTE, "").toString();
        }
    }

    @Override
    protected void startInternal() throws LifecycleException {
        super.startInternal();
        getContext().getServletContext().setAttribute(SessionStore.ATTRIBUTE, this);
    }

    @Override
    public void changed(String id, @Nullable String before, @Nullable String after) {
        save(id, new Change(orBlank(before), orBlank(after)));
    }

    private static String orBlank(@Nullable String stored) {
        return Objects.requireNonNullElse(stored, "");
    }

    private static @Nullable String orNull(String stored) {
        return stored.isEmpty() ? null : stored;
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
        SharedSession shared = (SharedSession) session;
        load(oldId).ifPresent(shared::keep);
        String stored = shared.kept();
        super.changeSessionId(session, newId, tellsListeners, tellsContainer);
        save(newId, new Change("", stored));
        save(oldId, new Change(stored, ""));
    }

    /** What Redis holds for a session, which is "" if it knows none; nothing if it cannot be asked. */
    private Optional<String> load(String id) {
        return attempt(() -> orBlank(
                lifeSeconds() > 0
                        ? redis.getEx(key(id), GetExParams.getExParams().ex(lifeSeconds()))
                        : redis.get(key(id))));
    }

    private void save(String id, Change change) {
        if (attempt(() -> write(id, change)).isEmpty()) {
            unsaved.merge(id, change, Change::followedBy);
        }
    }

    /** Gives what Redis holds afterwards. */
    private String write(String id, Change change) {
        List<byte[]> keys = List.of(key(id).getBytes(UTF_8));
        byte[] life = Long.toString(lifeSeconds()).getBytes(UTF_8);
        byte[] expected = change.before.getBytes(UTF_8);
        String value = change.after;
        while (redis.eval(REPLACE, keys, List.of(expected, value.getBytes(UTF_8), life)) instanceof byte[] present) {
            expected = present;
            value = change.appliedTo(new String(present, UTF_8));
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
                .forEach(id -> unsaved.computeIfPresent(id, (same, change) -> {
                    write(id, change);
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
        // A long outage must not pile up the sessions that were made during it and have expired since.
        unsaved.entrySet()
                .removeIf(entry -> entry.getValue().before.isEmpty() && !sessions.containsKey(entry.getKey()));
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
