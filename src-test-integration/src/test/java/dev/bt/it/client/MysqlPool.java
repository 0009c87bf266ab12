package dev.bt.it.client;

import com.zaxxer.hikari.HikariDataSource;
import dev.bt.testing.MysqlServer;
import java.util.HashMap;
import java.util.Map;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The ways to a database. Each pool has one connection, so that a script meets what the one before has left. */
enum MysqlPool {
    OWN(null),
    CONTAINER(""),
    /** With the options that HikariCP recommends. */
    CACHING_CONTAINER("&useServerPrepStmts=true&cachePrepStmts=true");

    private static final String NAME = "java:shop";

    private final @Nullable String containerOptions;

    MysqlPool(@Nullable String containerOptions) {
        this.containerOptions = containerOptions;
    }

    Runner open(MysqlServer server, String database) {
        return open(server.jdbcUrl(database), Map.of());
    }

    @SuppressWarnings("BanJNDI") // It binds a local object.
    Runner open(String jdbcUrl, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("BT_MYSQL_POOL_MAX_CONNECTIONS", "1");
        if (containerOptions == null) {
            return Runner.forDatabase(jdbcUrl, all);
        }
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(jdbcUrl + containerOptions);
        pool.setMaximumPoolSize(1);
        String usualFactory =
                System.setProperty(Context.INITIAL_CONTEXT_FACTORY, "org.apache.naming.java.javaURLContextFactory");
        try {
            new InitialContext().rebind(NAME, pool);
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
        return Runner.forDatabase("jndi:" + NAME, all).alsoClosing(() -> {
            pool.close();
            System.getProperties().compute(Context.INITIAL_CONTEXT_FACTORY, (name, ours) -> usualFactory);
        });
    }
}
