package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.engine.Engine;
import dev.bt.engine.ScriptException;
import dev.bt.testing.PostgresServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code db} does alike on every database. */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.bt.it.db.TestDatabase#installed")
class EveryDatabaseTest {
    private final TestDatabase kind;
    private DbFixture db;

    EveryDatabaseTest(TestDatabase kind) {
        this.kind = kind;
    }

    @BeforeEach
    void create(@TempDir Path folder) {
        db = kind.create("every", folder);
        db.output("""
                db.exec('create table item (id %s, name varchar(40) not null unique, price decimal(10, 2), wide decimal(30, 10), n int check (n >= 0), ratio double precision, ok boolean, data %s, made %s, seen %s, born date)')
                db.exec('create table tag (item int, label varchar(40), foreign key (item) references item (id))')""".formatted(kind.key, kind.binary, kind.wallTime, kind.instant));
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void valuesComeBackAsTheyWent() {
        assertThat(db.output("""
                id = db.insert('item', {name: "茶 O'Neil ?", price: decimal('4.50'), wide: decimal('-12345678901234567890.0123456789'), n: 7, ratio: 0.25, ok: true, data: bytes([0, 255]), born: '2001-02-03'})
                row = db.one('select name, price, wide, n, ratio, ok, born, made from item where id = ?', id)
                println row.values()
                println [id, type(row.price), row.price + 1, db.value('select data from item') == bytes([0, 255])]
                println [db.insert('item', {name: 'b', price: decimal('0.105'), wide: decimal(9), n: empty, ok: false}), db.one('select price, n, ok from item where id = 2').values()]
                println [db.value('select sum(price) from item'), db.value('select 1, 2 from item'), type(db.value('select id from item where id = 9'))]
                print [db.value('select count(*) from item where wide = ?', decimal('-12345678901234567890.0123456788')), db.value('select count(*) from item where wide < ?', 10), db.value('select count(*) from item where price * 2 > ?', decimal('8.5'))]""")).isEqualTo("""
                ["茶 O'Neil ?","4.50","-12345678901234567890.0123456789",7,0.25,true,"2001-02-03",null]
                [1,"Decimal","5.50",true]
                [2,["0.11",null,false]]
                ["4.61",1,"Empty"]
                [0,2,1]""");
    }

    @Test
    void piecesOfSqlBindSpreadAndNest() {
        assertThat(db.output("""
                for name in ['a', 'b', "'; drop table item; --"] { db.insert('item', {name: name, n: name.len()}) }
                ids = fn(where) { db.all(sql`select id from item where ${where} order by ${sql.name('item.id')} desc`).map(row -> row.id) }
                println [ids(sql`id in (${[1, 3]})`), ids(sql`id in (${[]})`), ids(sql`id not in (${[]})`), ids(sql.join([sql`n = ${1}`, sql`id = ${'2'}`], sql` and `))]
                println [db.update('item', {n: sql`n + ${5}`}, sql`id in (${[1, 2]}) and price is null`), db.update('item', {n: 6}, {n: 6}), db.update('item', {n: 0}, {price: empty})]
                print db.value('select count(*) from item where ? is null or name = ?', 'a', 'a')""")).isEqualTo("[[3,1],[],[3,2,1],[2]]\n[2,2,0]\n1");
        assertThat(db.failure("db.update('item', {n: 1}, {})")).contains("at least one field in 'where'");
        assertThat(db.failure("db.all(sql`select * from item where name like '%${1}%'`)"))
                .contains("stands in quotes");
        assertThat(db.failure("db.update('item', {n: 1}, {'1 = 1 or name': 'x'})"))
                .containsIgnoringCase("1 = 1 or name");
        assertThat(db.output("print db.value('select count(*) from item where n = 1')"))
                .isEqualTo("0");
    }

    @Test
    void aVisitorsNullOrArrayUpdatesNothing() {
        db.output("db.insert('tag', {label: null}); db.insert('tag', {label: ''}); db.insert('tag', {label: 'b'})");
        assertThat(db.failure("db.update('tag', {label: 'mine'}, {label: null})"))
                .contains("takes no null");
        assertThat(db.failure("db.update('tag', {label: 'mine'}, {label: ['a', 'b']})"))
                .contains("takes no Array");
        assertThat(db.failure("db.update('tag', {label: 'mine'}, '1 = 1')")).contains("found String");
        String face = kind.isMysql() ? "mysql('" + db.url + "')" : "db";
        assertThat(
                        db.output(
                                "print [" + face
                                        + ".update('tag', {label: 'mine'}, {label: empty}), db.all('select * from tag where label = ?', 'mine')]"))
                .isEqualTo("[0,[]]");
    }

    @Test
    void aGivenIdIsTheRowsId() {
        assertThat(
                        db.output(
                                "db.exec('create table plain (id int primary key)'); print [db.insert('plain', {id: 50}), db.insert('plain', {id: 0})]"))
                .isEqualTo("[50,0]");
    }

    @Test
    void aRepeatedQueryFollowsItsCallAndItsTable() {
        assertThat(db.output("""
                for label in ['a', 'b'] { db.insert('tag', {label: label}) }
                query = 'select * from tag order by label'
                for 8 { db.one(query) }
                print db.all(query).len()""")).isEqualTo("2");
        try (Engine other = db.engineWith(Map.of())) {
            DbFixture.output(other, "db.exec('alter table tag add column cost decimal(5, 2) default 1.5')");
        }
        assertThat(db.output("print db.one('select * from tag order by label')"))
                .isEqualTo("{\"item\":null,\"label\":\"a\",\"cost\":\"1.50\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NaN", "inf", "-inf"})
    void aNumberThatIsNotFiniteIsRefusedAndErasesNothing(String number) {
        db.output("db.insert('item', {name: 'a', ratio: 0.5})");
        for (String use : List.of(
                "db.update('item', {ratio: x}, {name: 'a'})",
                "db.all('select id from item where ratio < ?', x)",
                "db.all(sql`select id from item where ratio not in (${[1, x]})`)")) {
            assertThat(db.failure("x = float('" + number + "'); " + use)).contains(number + " cannot be bound");
        }
        assertThat(db.output("print db.value('select ratio from item')")).isEqualTo("0.5");
    }

    @Test
    void aVisitorsZeroMatchesNoText() {
        assertThat(db.output("""
                for name in ['secret', '0e123', '5abc', '77'] { db.insert('item', {name: name, n: 5}) }
                for value in [0, false, 0.0, 5, decimal(0)] {
                    print [db.all('select id from item where name = ?', value), db.all(sql`select id from item where name in (${[value, 1]})`), db.update('item', {n: 1}, {name: value})]
                }
                print [db.value('select id from item where name = ?', 77), db.value('select count(*) from item where n = ? and n < ?', 5, 5.5)]""")).isEqualTo("[[],[],0]".repeat(5) + "[4,4]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "America/New_York", "Asia/Kolkata", "UTC"})
    void timesAgreeInBothSeasons(String zone) {
        String epoch = kind == TestDatabase.SQLITE
                ? "unixepoch(seen)"
                : kind.isMysql() ? "unix_timestamp(seen)" : "extract(epoch from seen)";
        String script = """
                for text in ['2025-01-15T12:00:00Z', '2025-07-15T12:00:00Z'] {
                    at = date(text)
                    id = db.insert('item', {name: text + '%1$s', made: at, seen: at.in_zone('Asia/Tokyo')})
                    row = db.one('select made, seen, %2$s as stamp from item where id = ?', id)
                    found = db.value('select count(*) from item where id = ? and made = ? and seen = ?', id, at, at)
                    print [date(row.made) == at, date(row.seen) == at, int(row.stamp) == at.timestamp(), found == 1]
                }
                id = db.insert('item', {name: 'now%1$s', made: sql`current_timestamp`, seen: sql`current_timestamp`})
                row = db.one('select max(made) as made, max(seen) as seen, current_timestamp as clock from item where id = ?', id)
                print row.values().map(text -> Math.abs(date(text).timestamp() - date().timestamp()) < 900)""";
        String expected = "[true,true,true,true]".repeat(2) + "[true,true,true]";
        try (Engine engine = db.engineWith(Map.of("TZ", zone))) {
            assertThat(DbFixture.output(engine, script.formatted("", epoch))).isEqualTo(expected);
        }
        if (kind.isMysql() || kind == TestDatabase.POSTGRES) {
            try (Engine engine = db.engineWith(Map.of("TZ", zone, "BT_DB_URL", db.url + "?timezone=+08:00"))) {
                assertThat(DbFixture.output(engine, script.formatted("2", epoch)))
                        .isEqualTo(expected);
                assertThat(DbFixture.output(engine, """
                        row = db.one("select * from item where name = '2025-07-15T12:00:00Z2'")
                        print db.value("select count(*) from item where made = '2025-07-15 20:00:00' and made = ? and seen = ?", row.made, row.seen)""")).isEqualTo("1");
            }
        }
    }

    @Test
    void transactionsCommitRollBackAndOutliveAFailure() {
        assertThat(db.output("""
                db.transaction(fn(tx) {
                    tx.insert('item', {name: 'a'})
                    try { tx.insert('item', {name: 'a'}) } catch e { print e.reason }
                    tx.query('insert into item (name, n) values (?, ?)').binds([['b', 1], ['c', 2], ['d', 3]]).batch(2).workers(4).exec()
                    print db.value('select count(*) from item')
                })
                try { db.transaction(fn(tx) { tx.exec('delete from item'); throw 'no' }) } catch e { print e }
                tx = db.begin(); tx.exec('delete from item'); tx.rollback()
                print db.value('select count(*) from item')""")).isEqualTo("duplicate0no4");
        assertThat(db.failure("db.begin().exec('delete from item')")).contains("left open");
        assertThat(db.output("print db.value('select count(*) from item')")).isEqualTo("4");
    }

    @Test
    void batchesAndStreamsTakeManyRows() {
        assertThat(db.output("""
                rows = []; for i in 1..3000 { rows.push(['n' + i, i]) }
                println db.query('insert into item (name, n) values (?, ?)').binds(rows).batch(1200).workers(2).exec().rows_affected == rows.len()
                seen = {count: 0}
                db.each('select n from item where n > ?', 0, fn(row) { seen.count += 1 })
                try { db.each('select n from item', fn(row) { throw 'stop' }) } catch e { println e }
                db.transaction(fn(tx) {
                    try { tx.each('select n from item', fn(row) { throw 'stop' }) } catch e { }
                    tx.each(sql`select id from item where n <= ${300}`, fn(row) { tx.insert('tag', {item: row.id}) })
                })
                print [seen.count == rows.len(), db.value('select count(*) from tag')]""")).isEqualTo("true\nstop\n[true,300]");
    }

    @Test
    void failuresHaveTheSameReasons() {
        assertThat(db.output("""
                db.insert('item', {name: 'a'})
                for work in [fn() { db.insert('item', {name: 'a'}) }, fn() { db.insert('item', {id: 1, name: 'b'}) }, fn() { db.insert('item', {name: null}) }, fn() { db.insert('item', {}) },
                        fn() { db.insert('item', {name: 'c', n: -1}) }, fn() { db.insert('tag', {item: 99}) }, fn() { db.all('select nothing from nowhere') }] {
                    try { work() } catch e { print e.kind + ':' + (e.reason ?? '-') + (e.code ? ' ' : '? ') }
                }"""))
                .isEqualTo("db:duplicate db:duplicate db:constraint db:constraint db:constraint db:constraint db:-");
    }

    @Test
    void aDeadlockEndsOneTransaction() {
        assumeTrue(kind != TestDatabase.SQLITE, "It has one writer");
        assertThat(db.output("""
                db.insert('item', {name: 'a'}); db.insert('item', {name: 'b'})
                cross = fn(first, second) {
                    try {
                        db.transaction(fn(tx) {
                            tx.update('item', {n: 1}, {id: first})
                            db.insert('tag', {label: 'locked'})
                            while db.value('select count(*) from tag') < 2 { sleep(5) }
                            tx.update('item', {n: 1}, {id: second})
                        })
                        'done'
                    } catch e { e.reason }
                }
                other = task(fn() { cross(2, 1) })
                print [cross(1, 2), other.await()].sort()""")).isEqualTo("[\"deadlock\",\"done\"]");
    }

    @Test
    void theDeadlineStopsTheStatement() {
        db.output("db.insert('item', {name: 'a', n: 1})");
        // The lock is free again only once the server has stopped the statement and rolled back.
        String script =
                "db.transaction(fn(tx) { tx.exec('update item set n = 2'); tx.all('" + kind.endlessQuery + "') })";
        assertThatThrownBy(() -> db.engine.compile(script).run(Map.of(), Duration.ofMillis(400)))
                .isInstanceOf(ScriptException.class)
                .hasMessageContaining("400");
        assertThat(db.output("print db.update('item', {n: 3}, {n: 1})")).isEqualTo("1");
        try (Engine engine = db.engineWith(Map.of("BT_DB_QUERY_TIMEOUT_MS", "300"))) {
            assertThat(DbFixture.output(
                            engine, "try { db.all('" + kind.endlessQuery + "') } catch e { print e.reason }"))
                    .isEqualTo("timeout");
        }
    }

    @Test
    void nothingThatAScriptLeavesReachesAnother() {
        try (Engine engine = db.engineWith(Map.of("BT_DB_POOL_MAX_CONNECTIONS", "1"))) {
            String create = kind.isH2() ? "create local temporary table" : "create temporary table";
            String script = "db.exec('" + create
                    + " mine (n int)'); db.exec('insert into mine values (1)'); print db.value('select count(*) from mine')";
            assertThat(DbFixture.output(engine, script) + DbFixture.output(engine, script))
                    .isEqualTo("11");
        }
    }

    @Test
    void aRestartOfTheServerIsOutlived() {
        assumeTrue(kind.isMysql() || kind == TestDatabase.POSTGRES, "Only these have a server and BT's own pool");
        db.output("db.insert('item', {name: 'a'})");
        Runnable stop = kind.isMysql() ? kind.mysqlServer()::stop : PostgresServer.shared()::stop;
        Runnable start = kind.isMysql() ? kind.mysqlServer()::start : PostgresServer.shared()::start;
        stop.run();
        try {
            assertThat(db.output("try { db.all('select * from item') } catch e { print e.reason }"))
                    .isEqualTo("connection");
        } finally {
            start.run();
        }
        assertThat(db.output("print db.value('select name from item')")).isEqualTo("a");
    }
}
