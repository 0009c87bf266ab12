package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.testing.MysqlServer;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnEachMysqlServer
class MysqlWritingTest {
    private Runner runner;
    private final MysqlServer server;

    MysqlWritingTest(MysqlServer server) {
        this.server = server;
    }

    @BeforeEach
    void start() {
        String url = server.createDatabase(
                "writing", "create table item (id int auto_increment primary key, kind char(1), n int unique)");
        String prelude = "db = mysql(address); insert = 'insert into item (kind, n) values (?, ?)';";
        runner = new Runner(prelude, url, Map.of("BT_MYSQL_POOL_MAX_CONNECTIONS", "3"));
    }

    @AfterEach
    void stop() {
        runner.close();
    }

    private long items() {
        return server.number("select count(*) from writing.item");
    }

    @Test
    void execReportsMatchedRowsAndTheFirstId() {
        assertThat(runner.output("""
                println db.query("insert into item (n) values (1), (2)").exec()
                println db.query('update item set n = n').exec().values()
                println db.query('select last_insert_id() id').one().id
                println db.query('select * from item').exec().rows_affected
                println db.query('delete from item').all()""")).isEqualTo("""
                {"total":1,"rows_affected":2,"last_insert_id":1,"batch_count":1,"batch_size":0,"workers":1}
                [1,2,0,1,0,1]
                1
                0
                []""");
        assertThat(runner.output("print db.query('select last_insert_id() id').one().id"))
                .isEqualTo("0");
    }

    @Test
    void aServerErrorIsCatchableAndNamesTheStatement() {
        assertThat(runner.output("""
                add = db.query(insert).bind('a', 1)
                add.exec()
                try { add.exec() } catch e { println [e.kind, e.code, e.message.contains(insert)] }
                try { db.query('select 1; select 2').all() } catch e { println e.code }
                try { db.query('select (select 1 union select n) from (select 1 n union select 2) t').one() } catch e { println e.code }
                """)).matches("\\[\"mysql\",1062,true]\n1064\n(1242|1054)");
    }

    @Test
    void aSimpleInsertRepeatsItsGroup() {
        assertThat(runner.output("""
                println db.query(insert).bind('a').binds([1, 2, 3], [[4], [5]]).batch(2).exec().values()
                println db.query(insert + ' ;').binds([['b', 6], ['b', 7]]).exec().values()
                println db.query(insert).bind('c').binds([]).exec().values()
                println db.query('update item set kind = ? where n = ?').bind('z').binds([1, 2, 99]).exec().values()
                println db.query(insert + ' on duplicate key update kind = values(kind)').binds([['y', 1], ['y', 8]]).batch(5).exec().batch_count
                print db.query('select kind from item order by n').all().map(row -> row.kind).join('')""")).isEqualTo("""
                [5,5,5,3,2,1]
                [2,2,6,1,0,1]
                [0,0,0,0,0,1]
                [3,2,0,3,0,1]
                1
                yzaaabby""");
    }

    @Test
    void aBatchMayHoldMoreValuesThanTheServerHasPlaceholders() {
        runner.output("add = db.query(insert); for n in 40000 { add = add.binds([[\"'\", n]]) }; add.exec()");
        assertThat(server.number("select count(*) from writing.item where kind = ''''"))
                .isEqualTo(40_000);
    }

    @Test
    void workersShareThePool() {
        assertThat(runner.output("""
                numbers = []
                for n in 500 { numbers.push(n) }
                report = db.query(insert).bind('a').binds(numbers).batch(7).workers(100).exec()
                print [report.rows_affected, report.batch_count, report.workers, BT.stats().mysql.connections <= 3]""")).isEqualTo("[500,72,100,true]");
        assertThat(items()).isEqualTo(500);
    }

    @Test
    void theFirstFailureEndsABatchAndKeepsWhatWasDone() {
        assertThat(
                        runner.output(
                                "try { db.query(insert).bind('a').binds([1, 2, 1, 3]).batch(1).exec() } catch e { print e.code }"))
                .isEqualTo("1062");
        assertThat(items()).isEqualTo(2);
        assertThat(runner.failure("db.query(insert).binds([['a', 7], [8, 9, 10], [11]]).batch(3).exec()"))
                .contains("row at index 1");
        assertThat(runner.failure("db.query('select ?').binds([1]).all()")).contains("use exec()");
        assertThat(items()).isEqualTo(2);
    }

    @Test
    void aTransactionEndsInEachOfItsWays() {
        assertThat(runner.output("""
                count = 'select count(*) n from item'
                tx = db.begin()
                tx.query(insert).bind('a', 1).exec()
                try { tx.query(insert).bind('a', 1).exec() } catch e { print e.code }
                println [tx.status(), tx.query(count).one().n, db.query(count).one().n, tx.commit(), tx.status(), tx.close()]
                for way in ['rollback', 'close'] {
                    tx = db.begin()
                    tx.query(insert).bind('a', 2).exec()
                    println [way == 'close' ? tx.close() : tx.rollback(), tx.status(), db.query(count).one().n]
                }
                print BT.stats().mysql.filter((n, key) -> key.starts_with('transactions')).values()""")).isEqualTo("""
                1062["active",1,0,true,"committed",false]
                [true,"rolled_back",1]
                [true,"closed",1]
                [0,3,1,2,1,0]""");
        assertThat(runner.failure("tx = db.begin(); tx.commit(); tx.commit()")).contains("its status is committed");
    }

    @Test
    void aTransactionFunctionCommitsOnlyOnSuccess() {
        assertThat(runner.output("""
                println db.transaction(tx -> tx.query(insert).bind('a', 1).exec().rows_affected)
                try { db.transaction(fn(tx) { tx.query(insert).bind('a', 2).exec(); throw 'no' }) } catch e { println e }
                db.transaction(fn(tx) { tx.query(insert).bind('a', 3).exec(); tx.rollback() })
                print BT.stats().mysql.transactions_active""")).isEqualTo("1\nno\n0");
        runner.failure("db.transaction(fn(tx) { tx.query(insert).bind('a', 4).exec(); 'a' * 2 })");
        assertThat(runner.failure("db.begin().query(insert).bind('a', 5).exec()"))
                .contains("was left open");
        assertThat(server.number("select sum(n) from writing.item for update")).isEqualTo(1);
    }

    @Test
    void theLoserOfADeadlockCannotCommitHalfItsWork() {
        assertThat(runner.output("""
                db.query(insert).bind('a').binds([1, 2]).exec()
                lock = 'select n from item where id = ? for update'
                loser = db.begin()
                loser.query(lock).bind(1).one()
                rival = task(fn() {
                    mysql(address).transaction(fn(tx) {
                        for n in 10..30 { tx.query(insert).bind('b', n).exec() }
                        tx.query(lock).bind(2).one()
                        tx.query("select n from item where id = 1 for update").one()
                    })
                })
                waiting = db.query("select 1 from information_schema.processlist where info like 'select n%id = 1 for%'")
                while !waiting.one() { sleep(10) }
                try { loser.query(lock).bind(2).one() } catch e { println [e.code, loser.status()] }
                try { loser.commit() } catch e { println e.message }
                print [loser.rollback(), rival.await().n]""")).isEqualTo("""
                [1213,"failed"]
                the transaction has failed, and cannot go on
                [true,1]""");
    }

    @Test
    void aProcedureGivesAllItsRows() {
        assertThat(runner.output("""
                db.query('create procedure two(n int) begin select n a; select n + 1 b; end').exec()
                for 2 { println db.query('call two(?)').bind(1).all() }
                print db.query('call two(?)').bind(1).exec().total""")).isEqualTo("[{\"a\":1},{\"b\":2}]\n[{\"a\":1},{\"b\":2}]\n1");
    }
}
