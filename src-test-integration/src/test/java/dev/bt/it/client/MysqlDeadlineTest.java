package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.MysqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import javax.naming.Context;
import javax.naming.NamingException;
import org.apache.catalina.core.StandardContext;
import org.apache.naming.ContextAccessController;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each page runs against BT's own pool and against the container's, both of one connection. */
@OnEachMysqlServer
class MysqlDeadlineTest {
    private static final String OWN = "mysql()";
    private static final String JNDI = "mysql('jndi:jdbc/shop')";
    private static final int DEADLINE = 1500;

    private static HikariDataSource containerPool;
    private static Site site;
    private static int pages;

    private final MysqlServer server;

    MysqlDeadlineTest(MysqlServer server) {
        this.server = server;
    }

    @BeforeParameterizedClassInvocation
    @SuppressWarnings("BanJNDI") // It binds a local object.
    static void start(MysqlServer server) throws NamingException, SQLException {
        String url = server.createDatabase(
                "deadline",
                "create table stock (id int primary key, n int, ok boolean)",
                "insert into stock values (1, 0, 1)",
                "set global innodb_lock_wait_timeout = 600");
        containerPool = new HikariDataSource();
        containerPool.setJdbcUrl(server.jdbcUrl("deadline"));
        containerPool.setMaximumPoolSize(1);
        containerPool.setAutoCommit(false);
        containerPool.getConnection().close();
        System.setProperty(Context.URL_PKG_PREFIXES, "org.apache.naming");
        StandardContext[] context = new StandardContext[1];
        site = Webapp.of("index.bt", "")
                .setting("BT_MYSQL_URL", url)
                .setting("BT_MYSQL_POOL_MAX_CONNECTIONS", 1)
                .setting("BT_IO_TIMEOUT_MS", DEADLINE)
                .tomcat(starting -> {
                    System.setProperty("catalina.useNaming", "true");
                    context[0] = (StandardContext) starting;
                })
                .start();
        var naming = context[0].getNamingContextListener();
        ContextAccessController.setWritable(naming.getName(), context[0].getNamingToken());
        naming.getEnvContext().createSubcontext("jdbc").bind("shop", containerPool);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        site.close();
        containerPool.close();
    }

    private static String page(String source) {
        String name = "page" + ++pages + ".bt";
        site.write(name, source);
        return "/" + name;
    }

    /** On a busy machine, connecting alone can outlast the short deadline. */
    private static void awaitWholePool(String db) {
        String page = page("print " + db + ".query('select count(*) n from stock for update').one().n");
        Await.until("the pool serves a page", () -> site.get(page).body().equals("1"));
    }

    private long running(String sql) {
        return server.number("select count(*) from information_schema.processlist where info = '" + sql + "'");
    }

    private void assertCut(String db, String sql) {
        String page = page("try { " + db + ".query('" + sql + "').exec() } catch e { print 'caught' }");
        CompletableFuture<Reply> reply = site.client().request("GET", page).sendAsync();
        Await.until("the statement runs", () -> running(sql) == 1);
        assertExpired(reply.join());
        Await.until("the statement is gone", () -> running(sql) == 0);
    }

    private static void assertExpired(Reply reply) {
        assertThat(reply.status()).isEqualTo(500);
        assertThat(reply.body()).contains("exceeds " + DEADLINE + " milliseconds");
    }

    @ParameterizedTest
    @ValueSource(strings = {OWN, JNDI})
    void aSleepLeavesTheProcessList(String db) {
        awaitWholePool(db);
        assertCut(db, "select sleep(600)");
        awaitWholePool(db);
    }

    @ParameterizedTest
    @ValueSource(strings = {OWN, JNDI})
    void aQueryIsStoppedAfterItsFirstRowsHaveArrived(String db) {
        awaitWholePool(db);
        assertCut(db, "select repeat(n, 100000), sleep(n) from (select 0 n union select 0.01 union select 600) t");
        awaitWholePool(db);
    }

    @ParameterizedTest
    @ValueSource(strings = {OWN, JNDI})
    void anUpdateThatWaitsForALockNeverCommits(String db) throws SQLException {
        awaitWholePool(db);
        try (Connection holder = server.connect("deadline");
                Statement statement = holder.createStatement()) {
            statement.execute("begin");
            statement.execute("select * from stock for update");
            assertCut(db, "update stock set n = 1");
        }
        assertThat(server.number("select n from deadline.stock for update")).isZero();
        awaitWholePool(db);
    }

    @ParameterizedTest
    @ValueSource(strings = {OWN, JNDI})
    void anOpenTransactionRollsBack(String db) {
        awaitWholePool(db);
        assertExpired(site.get(page(db + ".begin().query('update stock set n = 2').exec()\nloop { }")));
        awaitWholePool(db);
        assertThat(server.number("select n from deadline.stock for update")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {OWN, JNDI})
    void waitingForAConnectionEndsAtTheDeadline(String db) {
        awaitWholePool(db);
        assertExpired(site.get(page(db + ".begin()\n" + db + ".begin()")));
        awaitWholePool(db);
    }

    @Test
    void theContainersPoolCommitsAndPassesNoStateOn() {
        awaitWholePool(JNDI);
        String db = "db = " + JNDI + "\n";
        site.get(page(db + "db.query('update stock set ok = ?').bind(false).exec()\ndb.query('set @who = 7').exec()"));
        awaitWholePool(JNDI);
        assertThat(site.get(
                                page(
                                        db
                                                + "print db.query('select ok, @who who, date(?) d from stock').bind('2024-01-02').one()"))
                        .body())
                .isEqualTo("{\"ok\":false,\"who\":null,\"d\":\"2024-01-02\"}");
    }
}
