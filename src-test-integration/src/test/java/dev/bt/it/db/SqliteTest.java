package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.bt.engine.Engine;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest {
    @TempDir
    Path folder;

    @Test
    void fiftyWritersLoseNothingAndSeeNoLock() throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(50);
        try (DbFixture db = TestDatabase.SQLITE.create("busy", folder);
                Engine other = db.engineWith(Map.of())) {
            db.output(
                    "db.exec('create table log (id integer primary key)'); db.exec('create table counter (n int)'); db.insert('counter', {n: 0})");
            String script = """
                    for 5 {
                        db.insert('log', {})
                        db.transaction(fn(tx) { tx.exec('update counter set n = ?', tx.value('select n from counter') + 1) })
                    }""";
            for (Future<String> done : clients.invokeAll(IntStream.range(0, 50)
                    .<Callable<String>>mapToObj(i -> () -> DbFixture.output(i % 2 == 0 ? db.engine : other, script))
                    .toList())) {
                done.get();
            }
            assertThat(
                            db.output(
                                    "print [db.value('select count(*) from log'), db.value('select n from counter'), db.value('pragma journal_mode')]"))
                    .isEqualTo("[250,250,\"wal\"]");
        } finally {
            clients.shutdownNow();
        }
    }

    @Test
    void mistakesAreNamed() {
        try (DbFixture db = TestDatabase.SQLITE.create("mistakes", folder)) {
            db.output("db.exec('create table a (id integer primary key, n int unique)'); db.insert('a', {n: 1})");
            assertThat(db.failure("db.transaction(fn(tx) { db.insert('a', {}) })"))
                    .contains("one writer at a time");
            assertThat(db.failure("db.exec('delete from a; delete from a')")).contains("one statement");
            assertThat(db.failure("db.open('jdbc:SQLite:file:other.db')")).contains("plain path");
            assertThat(db.failure("db.open('sqlite::memory:')")).contains("plain path");
            assertThat(
                            db.output(
                                    "print [db.value('select last_insert_rowid()'), db.exec('insert or ignore into a (n) values (1)').last_insert_id]"))
                    .isEqualTo("[0,0]");
        }
    }

    @Test
    void rebuildingATableKeepsTheRowsThatReferToIt() {
        Folders.write(
                folder.resolve("m/1.sql"),
                "create table a (id integer primary key); create table b (a references a on delete cascade); insert into a values (1); insert into b values (1)");
        Folders.write(
                folder.resolve("m/2.sql"),
                "create table c (id integer primary key); insert into c select * from a; drop table a; alter table c rename to a");
        try (DbFixture db = TestDatabase.SQLITE.create("rebuilt", folder)) {
            assertThat(db.output("db.migrate('" + folder + "/m'); print db.value('select count(*) from b')"))
                    .isEqualTo("1");
        }
    }

    @Test
    void programsForTheReferenceRun() {
        try (DbFixture db = TestDatabase.SQLITE.create("unused", folder)) {
            assertThat(db.output("""
                    shop = sqlite('%s/shop.db', {max_rows: 2})
                    shop.query('create table stock (item text unique, ok boolean)').exec()
                    println shop.transaction(["insert into stock values ('a', 0)", {sql: 'insert into stock values (?1, ?2)', binds: ['b', true]}])
                    try { shop.transaction(["insert into stock values ('z', 0)", "insert into stock values ('a', 0)"]) } catch e { println e.kind }
                    println shop.query('select * from stock').all()
                    add = shop.query('insert into stock (ok, item) values (?, ?)').bind(null).binds(["it's", 'd', 'e']).batch(2)
                    println add.sql()
                    println add.exec().values()
                    try { shop.query('select * from stock').all() } catch e { println e.message }
                    print [type(shop), add.close(), shop.close()]""".formatted(folder))).isEqualTo("""
                    2
                    sqlite
                    [{"item":"a","ok":0},{"item":"b","ok":1}]
                    insert into stock (ok, item) values (NULL, 'it''s') /* binds: 3 rows, batch: 2, workers: 1 */
                    [3,3,5,2,2,1]
                    the result is larger than max_rows (2)
                    ["Sqlite",true,true]""");
            String query = "print sqlite('" + folder + "/shop.db', {}).query('select ? n')";
            assertThat(db.output(query + ".bind(float('-inf')).one().n")).isEqualTo("-inf");
            assertThat(db.failure(query + ".bind(float('NaN')).one().n")).contains("NaN cannot be bound");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            (id text primary key default 'k1', n) => k1
            (id text primary key default 'k1', n) without rowid => k1
            (code text primary key default 'k1', n) => k1
            (ID int primary key default 70, n) => 70
            (id int primary key, n) => empty
            (number integer primary key, id text, n) => 1
            (n) => 1
            """)
    void insertGivesTheIdThatTheRowHas(String columns, String id) {
        try (DbFixture db = TestDatabase.SQLITE.create("ids", folder)) {
            assertThat(db.output("db.exec(\"create table a " + columns + "\"); made = db.insert('main.a', {n: 5})\n"
                            + "print `${made ?? 'empty'} ${db.value('select count(*) from a')}`"))
                    .isEqualTo(id + " 1");
        }
    }

    @Test
    void theHostsDataSourceIsDbAndOutlivesTheEngine() throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl("jdbc:sqlite:" + folder.resolve("hosts.db"));
            try (Engine engine = Engine.builder().dataSource(pool).build()) {
                DbFixture.output(engine, "db.exec('create table a (n int)'); db.insert('a', {n: 7})");
            }
            try (Connection connection = pool.getConnection();
                    ResultSet rows = connection.createStatement().executeQuery("select n from a")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(7);
            }
        }
    }
}
