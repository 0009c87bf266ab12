package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.testing.MysqlServer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How values reach the server. A statement's result never depends on what was bound to it before. */
@OnEachMysqlServer
class MysqlBindingTest {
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

    private final MysqlServer server;
    private final String url;

    MysqlBindingTest(MysqlServer server) {
        this.server = server;
        url = server.createDatabase(
                "binding",
                "create table person (id int primary key, token varchar(30), big bigint, born date, raw varbinary(9), active bit(1), key (active))",
                "insert into person values (1, 'secret', 9007199254740992, '2024-01-02', 'secret', 1),"
                        + " (2, '02134', 9007199254740993, null, null, 0), (3, '2134', 1000, null, null, 0)");
    }

    @Test
    void everyOrderOfEveryPairOfTypesGivesWhatANewStatementGives() {
        try (Runner runner = MysqlPool.OWN.open(server, "binding")) {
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

    @ParameterizedTest
    @EnumSource
    void textStaysTextAfterANumber(MysqlPool pool) {
        try (Runner runner = pool.open(server, "binding")) {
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

    @ParameterizedTest
    @EnumSource
    void randomSequencesOfTypesGiveWhatFreshConnectionsGive(MysqlPool pool) {
        Random random = new Random(13 + pool.name().length());
        List<String> statements = List.of(
                "select id from person where token = ? or big = ? order by id",
                "select ? a, id + ? b from person where id = 1",
                "select id from person where born < ? or id = ? order by id",
                "select coalesce(?, ?) v");
        StringBuilder script = new StringBuilder(VALUES);
        for (int step = 0; step < 120; step++) {
            script.append("println outcome('" + statements.get(random.nextInt(statements.size())) + "', values["
                    + random.nextInt(14) + "], values[" + random.nextInt(14) + "])\n");
        }
        String source = script.toString().replace("(sql, value)", "(sql, a, b)").replace("bind(value)", "bind(a, b)");
        try (Runner cached = pool.open(server, "binding");
                Runner fresh = Runner.forDatabase(url + "?ssl-mode=DISABLED", Map.of("BT_MYSQL_POOL", "off"))) {
            assertThat(cached.output(source))
                    .hasLineCount(120)
                    .contains("{\"id\":")
                    .isEqualTo(fresh.output(source));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNumberIsComparedWithTextAsText(MysqlPool pool) {
        try (Runner runner = pool.open(server, "binding")) {
            for (String test : List.of(
                    "token = ?",
                    "? = `token`",
                    "token <=> (?)",
                    "raw = ?",
                    "lower(token) = ?",
                    "token in ('x', ?)",
                    "? in (token)",
                    "token in (select ?)",
                    "(id, token) = (1, ?)",
                    "(id, token) in ((1, ?), (9, 'x'))",
                    "token between '!' and ?",
                    "not token <> ?",
                    "case token when ? then 1 end",
                    "field(token, ?)",
                    "token = if(id, ?, null)")) {
                assertThat(runner.output("find = db.query(\"select id from person where " + test + "\")\n"
                                + "print [0, false, 0.0].map(value -> find.bind(value).all())"))
                        .as(test)
                        .isEqualTo("[[],[],[]]");
            }
            assertThat(runner.output("""
                    find = db.query('select id from person where token in (?)')
                    println [find.bind(2134).all(), find.bind_list([0, 2134.0]).all()]
                    print db.query(`select json_extract('[5]', '$[0]') = ? a, json_unquote('10') > ? b`).bind(5, 9).one()""")).isEqualTo("[[{\"id\":3}],[{\"id\":3}]]\n{\"a\":1,\"b\":1}");
        }
    }

    @ParameterizedTest
    @EnumSource
    void elsewhereANumberStaysANumber(MysqlPool pool) {
        try (Runner runner = pool.open(server, "binding")) {
            assertThat(runner.output("""
                    println db.query("select ? a, ? < ? b, hex(?) = 'FF' c, coalesce(?, ?) d, ? between ? and ? e, concat(json_array(?)) f")
                        .bind(7, 9, 10, 255, 1, 2, 9, 1, 10, 3).one().values()
                    db.query('update person set active = ? where id = 3').bind(true).exec()
                    println db.query('select id from person where active = ? order by id').bind(true).all().map(row -> row.id)
                    db.query('set @n = ?').bind(7).exec()
                    print db.query('select @n').one().values()""")).isEqualTo("[7,1,1,1,1,\"[3]\"]\n[1,3]\n[7]");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWholeFloatCountsRowsAndAnArrayFillsAList(MysqlPool pool) {
        try (Runner runner = pool.open(server, "binding")) {
            assertThat(runner.output("""
                    fn ids(query) { query.all().map(row -> row.id) }
                    all = 'select id from person '
                    println [ids(db.query(all + 'order by id limit ? offset ?').bind(4 / 2, 2 / 2)), ids(db.query(all + 'order by id limit ?, ?').bind(4 / 2, 1.0))]
                    some = db.query(all + 'where id IN ( ? ) order by id')
                    println [ids(some.bind([2])), ids(some.bind([1, 3])), ids(some.bind([])), db.transaction(tx -> ids(tx.query(some.sql(false)).bind([3])))]
                    println db.query('delete from person where id in (?)').binds([[[1, 2]], [[9]]]).exec().rows_affected
                    print db.query('select ? v').bind([1]).one().v""")).isEqualTo("[[2,3],[3]]\n[[2],[1,3],[],[3]]\n2\n[1]");
        }
    }

    @ParameterizedTest
    @EnumSource
    void valuesNeverEnterTheText(MysqlPool pool) {
        try (Runner runner = pool.open(server, "binding")) {
            assertThat(runner.output("""
                    numbers = []
                    for n in 70000 { numbers.push(n + 10) }
                    try { db.query('select id from person where id in (?)').bind(numbers).all() } catch e { println e.code }
                    print db.query('insert into person (id, token) values (?, ?)').binds(numbers.map(n -> [n, "'"])).exec().rows_affected""")).isEqualTo("1390\n70000");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBatchSplitsItselfToFitThePacket(MysqlPool pool) {
        long usual = server.number("select @@global.max_allowed_packet");
        server.createDatabase("packets", "create table note (body text)", "set global max_allowed_packet = 65536");
        try (Runner runner = pool.open(server, "packets")) {
            assertThat(runner.output("""
                    notes = []
                    for 200 { notes.push('€'.repeat(1000)) }
                    print db.query('insert into note values (?)').binds(notes).exec().pick(['rows_affected', 'batch_count']).values()""")).isEqualTo("[200,1]");
        } finally {
            server.createDatabase("packets", "set global max_allowed_packet = " + usual);
        }
    }
}
