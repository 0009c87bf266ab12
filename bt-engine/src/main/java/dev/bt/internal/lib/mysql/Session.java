package dev.bt.internal.lib.mysql;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import java.util.HashMap;
import java.util.Map;

/**
 * One run's statements outside transactions. Each borrows a connection for its own length. But one that leaves state
 * there, such as {@code SET} or {@code LOCK TABLES}, keeps it until the run ends: the run's later statements need
 * that state, and no other run may see it.
 */
final class Session implements AutoCloseable {
    private final Run run;
    private final MysqlService service;
    private final Map<String, Link> kept = new HashMap<>();
    private long lastInsertId;

    private Session(Run run) {
        this.run = run;
        service = MysqlService.of(run.platform());
    }

    static Session of(Run run) {
        return run.resources().local(Session.class, Session::new);
    }

    Run run() {
        return run;
    }

    MysqlService service() {
        return service;
    }

    <T> T perform(String url, Sql sql, Link.Work<T> work) {
        return service.call(run, call -> onLink(url, call, sql, work));
    }

    /** Whether the statement may run on several connections and threads at once. */
    boolean canSpread(String url, Sql sql) {
        return !sql.keepsConnection() && !kept.containsKey(url);
    }

    <T> T onLink(String url, Call call, Sql sql, Link.Work<T> work) {
        Link own = kept.get(url);
        if (own == null) {
            return service.onNewLink(url, call, sql, link -> {
                if (sql.readsLastInsertId()) {
                    // The connection remembers the last insert of whoever used it before.
                    link.change(
                            new Query("DO LAST_INSERT_ID(?)").bind(lastInsertId).command());
                }
                T result = work.on(link);
                if (sql.keepsConnection()) {
                    kept.put(url, link.keep());
                }
                return result;
            });
        }
        try {
            return own.use(call, sql, work);
        } finally {
            if (own.isLost()) {
                kept.remove(url);
                own.close();
            }
        }
    }

    void remember(Changes changes) {
        if (changes.lastInsertId() != 0) {
            lastInsertId = changes.lastInsertId();
        }
    }

    @Override
    public void close() {
        kept.values().forEach(Link::close);
    }
}
