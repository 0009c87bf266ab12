package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.testing.MysqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a trigger or stored function leaves on a connection, which the text of a statement does not show. */
@OnEachMysqlServer
class MysqlStoredCodeTest {
    private static final Map<String, String> ONE_CONNECTION = Map.of("BT_MYSQL_POOL_MAX_CONNECTIONS", "1");
    private static final String CLEAN = "[null,\"+00:00\",1146]";
    private static final String LOOK = """
            seen = db.query('select @who, @@time_zone').one().values()
            try { db.query('select n from scratch').all() } catch e { seen.push(e.code) }
            print seen""";

    private final MysqlServer server;
    private final String url;

    MysqlStoredCodeTest(MysqlServer server) {
        this.server = server;
        url = server.createDatabase(
                "stored_code",
                "create table plain (n int)",
                "create table `watched item` (n int check (n > 0))",
                """
            create function litter() returns int no sql begin
                set @who = 7, time_zone = '+01:00';
                create temporary table if not exists scratch (n int);
                return get_lock('litter', 0);
            end""",
                "create trigger watching before insert on `watched item` for each row set @done = litter()",
                "create view calling as select litter() n",
                "create view above as select n from calling",
                "create view locking as select get_lock('litter', 0) n",
                "create view writable as select n from `watched item`",
                "create view harmless as select count(*) n from plain");
    }

    private void assertLeavesNothing(Runner runner, String script) {
        runner.output(script);
        assertThat(server.number("select is_free_lock('litter')")).as(script).isOne();
        assertThat(runner.output(LOOK)).as(script).isEqualTo(CLEAN);
    }

    private void administer(String... statements) throws SQLException {
        try (Connection admin = server.connect("stored_code");
                Statement statement = admin.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    @Test
    void noWayToStoredCodeLeavesAnything() {
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            for (String script : List.of(
                    "db.query('select litter()').one()",
                    "db.query('select stored_code.`LITTER` ()').one()",
                    "db.query('select n from above').one()",
                    "db.query('select n from locking').one()",
                    "db.query('insert into plain values (litter())').exec()",
                    "db.query('insert into `watched item` values (1)').exec()",
                    "db.query('insert into writable values (?)').binds([1, 2]).exec()",
                    "try { db.query('insert into `watched item` values (0)').exec() } catch e { }",
                    "db.transaction(tx -> tx.query('insert into `watched item` values (1)').exec())")) {
                assertLeavesNothing(runner, script);
            }
        }
    }

    @Test
    void aTransactionKeepsWhatItsCodeSet() {
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            assertThat(runner.output("""
                    db.transaction(fn(tx) {
                        tx.query('select litter()').one()
                        print tx.query('select @who who').one().who
                    })""")).isEqualTo("7");
        }
    }

    @Test
    void otherStatementsCostNoReset() {
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            assertThat(runner.output("""
                    for 3 {
                        db.query('insert into plain values (abs(1))').exec()
                        db.query('select n from `watched item`').all()
                        db.query('select n, version() version from harmless').all()
                    }
                    print db.query("show session status like 'Com_stmt_prepare'").one().Value""")).isEqualTo("4");
            assertThat(runner.output("print db.query(\"show session status like 'Com_stmt_close'\").one().Value"))
                    .isEqualTo("0");
        }
    }

    @Test
    void aTriggerThatTheAccountCannotSeeLeavesNothing() throws SQLException {
        administer(
                "create user if not exists clerk@localhost identified by 'word'",
                "grant select, insert on stored_code.* to clerk@localhost");
        String clerk = "mysql://clerk:word@127.0.0.1:" + server.port() + "/stored_code";
        try (Runner runner = Runner.forDatabase(clerk, ONE_CONNECTION)) {
            assertLeavesNothing(runner, "db.query('insert into `watched item` values (1)').exec()");
            assertLeavesNothing(runner, "db.query('select n from above').one()");
        }
    }

    @Test
    void codeThatIsAddedLaterIsNoticed() throws SQLException {
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            assertLeavesNothing(runner, """
                    db.query('create view fresh as select litter() n').exec()
                    db.query('select n from fresh').one()""");

            String insert = "db.query('insert into plain values (1)').exec()";
            administer("create trigger late before insert on plain for each row set @done = litter()");
            runner.output(insert);
            Await.until("its lock is released", () -> {
                runner.output("db.query('select 1').one()");
                return server.number("select is_free_lock('litter')") == 1;
            });
            assertLeavesNothing(runner, insert);
        }
    }
}
