package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.testing.MysqlServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@OnEachMysqlServer
class MysqlConnectionsTest {
    private static final Map<String, String> ONE_CONNECTION = Map.of("BT_MYSQL_POOL_MAX_CONNECTIONS", "1");
    private static final String ID = "print db.query('select connection_id() id').one().id";

    private final MysqlServer server;
    private final String url;

    MysqlConnectionsTest(MysqlServer server) {
        this.server = server;
        url = server.createDatabase("connections", "create table item (n int)");
    }

    @Test
    void sessionStateLastsForItsScriptAndNoLonger() {
        String look = """
                print db.query("select @who who, @@time_zone zone, 'a' || 'b' joined, (select count(*) from item) n,"
                    + " is_free_lock('door') free").one().values()""";
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            String id = runner.output(ID);
            String clean = runner.output(look);
            assertThat(runner.failure("""
                            db.query("set @who = 7, time_zone = '+01:00', sql_mode = '', names latin1").exec()
                            db.query("select get_lock('door', 0)").one()
                            db.query('begin').exec()
                            db.query('insert into item values (1)').exec()
                            """ + look.replace("print", "throw"))).contains("[7,\"+01:00\",0,1,0]");
            assertThat(runner.output(look)).isEqualTo(clean).isEqualTo("[null,\"+00:00\",\"ab\",0,1]");
            runner.output("db.transaction(tx -> tx.query('select @who := 8').one())");
            assertThat(runner.output(look)).isEqualTo(clean);
            assertThat(runner.output("print db.query('select char_length(?) n').bind('😀').one().n"))
                    .isEqualTo("1");
            assertThat(runner.output(ID)).as("the same connection, reset").isEqualTo(id);

            runner.output("db.query('use mysql').exec()");
            assertThat(runner.output("print db.query('select database() d').one().d"))
                    .isEqualTo("connections");
        }
    }

    @Test
    void aRepeatedQueryIsOneRoundTrip() {
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            // A round may meet the reading of the catalog, which is due once a second.
            Await.until(
                    "ten queries take ten round trips", () -> runner.output("""
                    status = db.query("show session status where variable_name in ('Questions', 'Com_stmt_prepare', 'Com_stmt_reset')")
                    find = db.query('select n from item where n = ?')
                    find.bind(0).all()
                    before = status.all()
                    for n in 10 { find.bind(n).all() }
                    print status.all().map((row, i) -> int(row.Value) - int(before[i].Value))""").equals("[0,0,11]"));
        }
    }

    @Test
    void anotherCharsetIsReportedAndLosesNothing() {
        try (CapturedLog log = new CapturedLog();
                Runner runner = Runner.forDatabase(url + "?charset=latin1", Map.of())) {
            assertThat(runner.output("print db.query('select ? text').bind('é😀').one().text"))
                    .isEqualTo("é😀");
            assertThat(log.text()).contains("The charset of a MySQL URL is not used");
        }
    }

    @Test
    void aKilledConnectionAndARestartGoUnnoticed() throws SQLException {
        try (Runner runner = Runner.forDatabase(url, Map.of());
                Connection admin = server.connect("");
                Statement statement = admin.createStatement()) {
            String id = runner.output(ID);
            statement.execute("KILL " + id);
            assertThat(runner.output(ID)).isNotEqualTo(id);

            server.stop();
            try {
                assertThat(runner.output("try { db.query('select 1').one() } catch e { print e.message }"))
                        .startsWith("cannot connect to the database");
            } finally {
                server.start();
            }
            assertThat(runner.output("print db.query('insert into item values (1)').exec().rows_affected"))
                    .isEqualTo("1");
        }
    }

    @Test
    void noDiagnosticShowsAPassword() {
        try (Runner runner = Runner.forDatabase(url, Map.of("BT_MYSQL_CONNECT_TIMEOUT_MS", "0"))) {
            String place = "@127.0.0.1:" + server.port();
            Map<String, String> causes = Map.of(
                    "mysql://tester:hush-hush" + place, "Access denied",
                    "mysql://tester:hush/hush" + place, "Access denied",
                    "mysql://tester:hush?hush" + place, "%3F",
                    "tester:hush" + place, "must look like",
                    "jdbc:mysql://127.0.0.1:" + server.port() + "/?user=tester&password=hush", "Access denied",
                    "mysql://tester:hush" + place + "/?ssl-mode=maybe", "ssl-mode must be");
            causes.forEach((bad, cause) -> assertThat(
                            runner.failure("target = '" + bad + "'\nmysql(target).query('select 1').one()"))
                    .contains(cause)
                    .doesNotContain("hush"));
        }
    }

    @Test
    void theQueryTimeoutIsCatchableAndStopsTheStatement() {
        try (Runner runner = Runner.forDatabase(url, Map.of("BT_MYSQL_QUERY_TIMEOUT_MS", "1500"))) {
            assertThat(runner.output("try { db.query('select sleep(601)').one() } catch e { print e.message }"))
                    .isEqualTo("the call timed out after 1500 milliseconds");
            Await.until("the statement is gone", () -> running("select sleep(601)") == 0);
            assertThat(runner.output("print BT.stats().io.async_timeouts")).isEqualTo("1");
        }
    }

    private long running(String sql) {
        return server.number("select count(*) from information_schema.processlist where info = '" + sql + "'");
    }

    @Test
    void anExhaustedPoolNamesItsSetting() {
        Map<String, String> settings =
                Map.of("BT_MYSQL_POOL_MAX_CONNECTIONS", "1", "BT_MYSQL_CONNECT_TIMEOUT_MS", "2000");
        try (Runner runner = Runner.forDatabase(url, settings)) {
            assertThat(runner.failure("db.begin(); db.begin()")).contains("BT_MYSQL_CONNECT_TIMEOUT_MS");
        }
    }

    @Test
    void aServerThatNeverGreetsHoldsNoScriptPastItsDeadline() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            for (String pool : new String[] {"on", "off"}) {
                Map<String, String> settings = Map.of("BT_MYSQL_POOL", pool, "BT_MYSQL_CONNECT_TIMEOUT_MS", "0");
                try (Runner runner = Runner.forDatabase("mysql://127.0.0.1:" + silent.getLocalPort(), settings)) {
                    assertThat(runner.cutAfter(300, "db.query('select 1').one()"))
                            .hasMessageContaining("exceeds 300");
                }
            }
        }
    }

    @Test
    void poolsAreCountedAndAnEvictedOneServesItsLastUser() {
        try (CapturedLog log = new CapturedLog();
                Runner runner = Runner.forDatabase(url, Map.of("BT_MYSQL_POOL_LIMIT", "1", "BT_MYSQL_SLOW_MS", "20"))) {
            assertThat(runner.output("""
                    tx = db.begin()
                    for 2 { mysql(address + '?timezone=+00:00').query('select sleep(0.03) secret').one() }
                    tx.query('insert into item values (1)').exec()
                    tx.commit()
                    now = BT.stats().mysql
                    print [now.entries, now.hits, now.misses, now.created, now.evicted, now.slow_calls >= 2]""")).isEqualTo("[1,1,2,2,1,true]");
            assertThat(log.text()).contains("Slow call: MySQL").doesNotContain("secret");
        }
        try (Runner runner = Runner.forDatabase(url, Map.of("BT_MYSQL_POOL", "off"))) {
            assertThat(runner.output(ID)).isNotEqualTo(runner.output(ID));
            assertThat(runner.output("print BT.stats().mysql.pick(['entries', 'bypassed']).values()"))
                    .isEqualTo("[0,2]");
        }
        Await.until(
                "every connection is closed",
                () -> server.number("select count(*) from information_schema.processlist where db = 'connections'")
                        == 0);
    }

    @Test
    void anUnknownOptionIsRefusedWithTheRightSpelling() {
        String jdbc = server.jdbcUrl("connections");
        Map<String, String> advice = Map.of(
                url + "?sslMode=VERIFY_IDENTITY",
                "write ssl-mode",
                url + "?charset=utf8&useSSL=true",
                "number 2 is unknown; write ssl-mode",
                url + "?ssl_ca=ca.pem",
                "write ssl-ca",
                url + "?ssl-mode",
                "has no value",
                url + "?ssl-mode=DISABLED&ssl-ca=ca.pem",
                "ssl-ca has no use",
                jdbc + "&SSLMODE=REQUIRED",
                "write sslMode",
                "mysql://tester:1234?hush@127.0.0.1",
                "the options are ssl-mode");
        try (Runner runner = Runner.forDatabase(url, Map.of())) {
            advice.forEach((bad, expected) -> assertThat(
                            runner.failure("target = '" + bad + "'\nmysql(target).query('select 1').one()"))
                    .contains(expected)
                    .doesNotContain("hush"));
        }
    }

    @Test
    void aFailedConnectionNamesTheServer() {
        String place = "127.0.0.1:" + server.port();
        for (String pool : List.of("on", "off")) {
            try (Runner runner = Runner.forDatabase("mysql://tester:hush@" + place, Map.of("BT_MYSQL_POOL", pool))) {
                assertThat(runner.failure("db.query('select 1').one()"))
                        .contains("cannot connect to the database at " + place + ": Access denied")
                        .doesNotContain("hush");
            }
        }
    }
}
