package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.testing.MysqlServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A statement's result never depends on what was bound to it before. */
@EnabledIf(MysqlServer.AVAILABLE)
class MysqlBindingTest {
    private static final Map<String, String> ONE_CONNECTION = Map.of("BT_MYSQL_POOL_MAX_CONNECTIONS", "1");
    private static final String VALUES = """
            values = [null, true, 0, -1, 9007199254740993, 1.5, 'wrong', '02134', '9007199254740993', '1.50', '1e3',
                '2024-01-02', '2024-01-02 03:04:05', bytes([97])]
            fn outcome(sql, value) { try { json(db.query(sql).bind(value).all()) } catch e { e.code } }
            """;
    private static final List<String> STATEMENTS = List.of(
            "select id from person where token = ?",
            "select id from person where big = ?",
            "select id from person where born = ?",
            "select ? v",
            "select concat(?) v",
            "select big + ? v from person");

    private final String url = MysqlServer.shared()
            .createDatabase(
                    "binding",
                    "create table person (id int primary key, token varchar(30), big bigint, born date)",
                    "insert into person values (1, 'secret', 9007199254740992, '2024-01-02'),"
                            + " (2, '02134', 9007199254740993, null), (3, '2134', 1000, null)");

    @Test
    void everyOrderOfEveryPairOfTypesGivesWhatANewStatementGives() {
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            for (String sql : STATEMENTS) {
                // A comment makes a statement that no cache has seen.
                assertThat(runner.output(VALUES + """
                        sql = '%s'
                        alone = values.map((value, i) -> outcome(`${sql} /* ${i} */`, value))
                        for a in values.len() {
                            for b in values.len() {
                                pair = `${sql} /* ${a} ${b} */`
                                outcome(pair, values[a])
                                if outcome(pair, values[b]) != alone[b] { println [values[a], values[b]] }
                            }
                        }
                        print alone.len()""".formatted(sql))).as(sql).isEqualTo("14");
            }
        }
    }

    @Test
    void textStaysTextAfterANumber() {
        try (Runner runner = Runner.forDatabase(url, ONE_CONNECTION)) {
            assertThat(runner.output("""
                    find = db.query('select id from person where token = ?')
                    find.bind(5).all()
                    store = db.query('update person set token = ? where id = 1')
                    println find.bind('wrong').all()
                    store.bind(5).exec()
                    store.bind('007').exec()
                    print db.query('select token from person where id = 1').one().token""")).isEqualTo("[]\n007");
        }
    }
}
