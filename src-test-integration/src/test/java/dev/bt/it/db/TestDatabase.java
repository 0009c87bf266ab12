package dev.bt.it.db;

import com.zaxxer.hikari.HikariDataSource;
import dev.bt.testing.MysqlServer;
import dev.bt.testing.PostgresServer;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** One kind of database, with what the tests must write differently for it. */
enum TestDatabase {
    SQLITE(
            "integer primary key",
            "blob",
            "datetime",
            "timestamp",
            "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n"),
    MYSQL("int primary key auto_increment", "blob", "datetime", "timestamp null", "select sleep(600)"),
    MARIADB("int primary key auto_increment", "blob", "datetime", "timestamp null", "select sleep(600)"),
    POSTGRES("serial primary key", "bytea", "timestamp", "timestamptz", "select pg_sleep(600)"),
    POSTGRES_DATA_SOURCE("serial primary key", "bytea", "timestamp", "timestamptz", "select pg_sleep(600)"),
    H2_DATA_SOURCE(
            "int auto_increment primary key",
            "varbinary(9)",
            "timestamp",
            "timestamp with time zone",
            "select max(rand()) from system_range(1, 1000000000000)"),
    H2_URL(H2_DATA_SOURCE);

    final String key;
    final String binary;
    final String wallTime;
    final String instant;
    final String endlessQuery;

    TestDatabase(String key, String binary, String wallTime, String instant, String endlessQuery) {
        this.key = key;
        this.binary = binary;
        this.wallTime = wallTime;
        this.instant = instant;
        this.endlessQuery = endlessQuery;
    }

    TestDatabase(TestDatabase alike) {
        this(alike.key, alike.binary, alike.wallTime, alike.instant, alike.endlessQuery);
    }

    /** All but a MySQL that is not installed. */
    static Stream<TestDatabase> installed() {
        return Stream.of(values())
                .filter(kind -> kind != MYSQL || !MysqlServer.shared().isMariaDb());
    }

    boolean isMysql() {
        return this == MYSQL || this == MARIADB;
    }

    boolean isH2() {
        return this == H2_DATA_SOURCE || this == H2_URL;
    }

    boolean isPostgres() {
        return this == POSTGRES || this == POSTGRES_DATA_SOURCE;
    }

    MysqlServer mysqlServer() {
        return MysqlServer.all().stream()
                .filter(server -> server.isMariaDb() == (this == MARIADB))
                .findFirst()
                .orElseThrow();
    }

    /** A new, empty database. */
    DbFixture create(String name, Path folder) {
        return switch (this) {
            case SQLITE -> new DbFixture("sqlite:" + folder.resolve(name + ".db"), () -> {});
            case MYSQL, MARIADB -> new DbFixture(mysqlServer().createDatabase(name), () -> {});
            case POSTGRES -> new DbFixture(PostgresServer.shared().createDatabase(name), () -> {});
            case POSTGRES_DATA_SOURCE -> {
                PostgresServer.shared().createDatabase(name);
                yield inContainerPool(PostgresServer.shared().jdbcUrl(name));
            }
            case H2_URL -> new DbFixture("jdbc:h2:" + folder.resolve(name), () -> {});
            case H2_DATA_SOURCE -> inContainerPool("jdbc:h2:" + folder.resolve(name) + ";DB_CLOSE_DELAY=0");
        };
    }

    @SuppressWarnings("BanJNDI") // It binds a local object.
    private static DbFixture inContainerPool(String jdbcUrl) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(jdbcUrl);
        pool.setMaximumPoolSize(8);
        pool.setMinimumIdle(1);
        String usualFactory =
                System.setProperty(Context.INITIAL_CONTEXT_FACTORY, "org.apache.naming.java.javaURLContextFactory");
        try {
            new InitialContext().rebind("java:db", pool);
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
        return new DbFixture("jndi:java:db", () -> {
            pool.close();
            System.getProperties().compute(Context.INITIAL_CONTEXT_FACTORY, (name, ours) -> usualFactory);
        });
    }
}
