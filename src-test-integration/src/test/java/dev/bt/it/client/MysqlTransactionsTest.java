package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.MysqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A transaction that does not commit never passes for one that did. */
@OnEachMysqlServer
class MysqlTransactionsTest {
    private static final String WRITE = "query('update account set balance = balance + 1 where id = 1').exec()";
    private static final String LEFT_OPEN = "a transaction that had written was left open";
    private static final List<String> FORGETFUL = List.of(
            "db.begin()." + WRITE,
            "db.transaction(fn(tx) { tx." + WRITE + "; exit() })",
            "db.query('begin').exec(); db." + WRITE,
            "db.query('set autocommit = 0').exec(); db.query('delete from account where id = ?').binds([1]).exec()");

    private final MysqlServer server;
    private final String url;

    MysqlTransactionsTest(MysqlServer server) {
        this.server = server;
        url = server.createDatabase(
                "transfers",
                "create table account (id int primary key, balance int)",
                "insert into account values (1, 0), (2, 0)");
    }

    private long balance() {
        return server.number("select sum(balance) + count(*) - 2 from transfers.account for update");
    }

    @ParameterizedTest
    @EnumSource
    void nothingCommitsAfterTheServerHasRolledBack(MysqlPool pool) throws SQLException {
        try (Runner runner = pool.open(server, "transfers");
                Connection holder = server.connect("transfers");
                Statement statement = holder.createStatement()) {
            statement.execute("begin");
            statement.execute("select * from account where id = 2 for update");
            for (String begin : List.of("tx = db.begin()", "tx = db; db.query('begin').exec()")) {
                assertThat(runner.output(begin + """

                        tx.query('set innodb_lock_wait_timeout = 1').exec()
                        try { tx.query('no statement').exec() } catch e { println e.code }
                        tx.%1$s
                        try { tx.query('select * from missing').all() } catch e { println e.code }
                        try { tx.query('update account set balance = -1 where id = 2').exec() } catch e { println e.code }
                        try { tx.%1$s } catch e { println e.message }""".formatted(WRITE)))
                        .isEqualTo("1064\n1146\n1205\nthe transaction has failed, and cannot go on");
            }
            statement.execute("rollback");
            assertThat(balance()).isZero();
            runner.output("db." + WRITE);
            assertThat(balance()).isOne();
        }
    }

    @Test
    void aConflictOfSnapshotsFailsTheTransaction() {
        assumeTrue(server.isMariaDb(), "MySQL has no such setting");
        try (Runner runner = Runner.forDatabase(url, Map.of())) {
            assertThat(runner.output("""
                    tx = db.begin()
                    tx.query('set innodb_snapshot_isolation = on').exec()
                    tx.query('select * from account').all()
                    tx.%s
                    db.query('update account set balance = 10 where id = 2').exec()
                    try { tx.query('update account set balance = -1 where id = 2').exec() } catch e { print [e.code, tx.status()] }""".formatted(WRITE))).isEqualTo("[1020,\"failed\"]");
            assertThat(balance()).isEqualTo(10);
        }
    }

    @ParameterizedTest
    @EnumSource
    void writesThatAreLeftOpenFailTheRun(MysqlPool pool) {
        try (Runner runner = pool.open(server, "transfers")) {
            for (String script : FORGETFUL) {
                try (CapturedLog log = new CapturedLog()) {
                    assertThat(runner.failure(script)).as(script).contains(LEFT_OPEN);
                    assertThat(log.text()).containsOnlyOnce(LEFT_OPEN);
                }
                assertThat(runner.failure("task(fn() { " + script.replace("db.", "mysql(address).") + " }).await()"))
                        .as(script)
                        .contains(LEFT_OPEN);
            }
            assertThat(balance()).isZero();
        }
    }

    @Test
    void aRunThatLosesNothingSucceeds() {
        try (Runner runner = Runner.forDatabase(url, Map.of());
                CapturedLog log = new CapturedLog()) {
            for (String script : List.of(
                    "db.begin().query('select * from account for update').all()",
                    "db.begin().query('delete from account where id = 9').exec()",
                    "db.transaction(fn(tx) { tx." + WRITE + "; tx.rollback(); exit() })",
                    "try { db.transaction(fn(tx) { tx." + WRITE + "; throw 1 }) } catch e { }",
                    "db.query('begin').exec(); db." + WRITE + "; db.query('rollback').exec()",
                    "db.transaction(fn(tx) { tx." + WRITE + "; tx.commit(); exit() })",
                    "db.query('begin').exec(); db." + WRITE + "; db.query('commit').exec(); db." + WRITE)) {
                runner.output(script);
            }
            assertThat(balance()).isEqualTo(3);
            assertThat(log.text()).doesNotContain(LEFT_OPEN);
        }
    }

    @Test
    void aPageOrWorkerThatSavesNothingDoesNotAnswerSaved() {
        try (Site site = Webapp.of(
                                "redirect.bt",
                                "mysql().transaction(fn(tx) { tx." + WRITE + "; web.redirect('/saved'); exit() })")
                        .file("forgotten.bt", "mysql().begin()." + WRITE + "; print 'saved'")
                        .file(
                                "refused.bt",
                                "mysql().transaction(fn(tx) { tx." + WRITE + "; web.status_code(409); exit('no') })")
                        .file(
                                "_ledger.bt",
                                "pub fn forget() { mysql().begin()." + WRITE + "; 'saved' }\npub fn save() { mysql()."
                                        + WRITE + "; 'saved' }")
                        .file("forget.bt", "print rpc(defworker('_ledger.bt'), 'forget')")
                        .file("save.bt", "print rpc(defworker('_ledger.bt'), 'save')")
                        .setting("BT_MYSQL_URL", url)
                        .start();
                CapturedLog log = new CapturedLog()) {
            assertThat(site.get("/refused.bt").status()).isEqualTo(409);
            assertThat(log.text()).contains(LEFT_OPEN, "refused.bt:1");
            for (String page : List.of("redirect.bt", "forgotten.bt", "forget.bt")) {
                assertThat(site.get("/" + page).status()).as(page).isEqualTo(500);
            }
            assertThat(log.text()).contains("redirect.bt:1", "forgotten.bt:1", "_ledger.bt:1");
            assertThat(site.get("/save.bt").body()).isEqualTo("saved");
            assertThat(balance()).isOne();
        }
    }
}
