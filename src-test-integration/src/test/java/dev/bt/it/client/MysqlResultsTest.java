package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.testing.MysqlServer;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a script reads, through each kind of pool. */
@OnEachMysqlServer
class MysqlResultsTest {
    private final MysqlServer server;

    MysqlResultsTest(MysqlServer server) {
        this.server = server;
    }

    @ParameterizedTest
    @EnumSource
    void theServerConvertsEveryCharacterSet(MysqlPool pool) {
        server.createDatabase(
                "results",
                "create table word (a text charset latin1, b text charset koi8u, c text charset big5, d text charset euckr)",
                "insert into word values (x'81808D', x'A4ADB7', x'F9D6A1C5', x'8141A2E6')");
        try (Runner runner = pool.open(server, "results")) {
            String converted =
                    runner.output("print db.query('select convert(a using utf8mb4), convert(b using utf8mb4),"
                            + " convert(c using utf8mb4), convert(d using utf8mb4) from word').one().values()");
            assertThat(converted).contains("€", "갂");
            String read = "print db.query('select * from word').one().values()";
            assertThat(runner.output(read)).isEqualTo(converted);
            runner.output("db.query('set @reset = 1').exec()");
            assertThat(runner.output(read)).isEqualTo(converted);
        }
    }

    @ParameterizedTest
    @EnumSource
    void numbersAndTimesReadAsStoredInEveryLocale(MysqlPool pool) {
        server.createDatabase(
                "results",
                "set sql_mode = ''",
                "create table item (price float, level tinyint(1), ok boolean, at time(3), day datetime)",
                "insert into item values (19.99, 2, true, '07:08:09.5', '2024-00-00 01:02:03')");
        Locale usual = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG"));
        try (Runner runner = pool.open(server, "results")) {
            for (String query : List.of("'select * from item')", "'select * from item limit ?').bind(1)")) {
                assertThat(runner.output("print db.query(" + query + ".one().values()"))
                        .isEqualTo("[19.99,2,true,\"07:08:09.500\",\"2024-00-00 01:02:03\"]");
            }
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, usual);
        }
    }

    @ParameterizedTest
    @EnumSource
    void columnsWithOneLabelAreAlsoUnderTheirTables(MysqlPool pool) {
        server.createDatabase(
                "results", "create table node (id int, up int)", "insert into node values (1, null), (2, 1)");
        try (Runner runner = pool.open(server, "results")) {
            assertThat(
                            runner.output(
                                    "print db.query('select node.id, node.up, parent.id from node join node parent on parent.id = node.up').one()"))
                    .isEqualTo("{\"id\":1,\"up\":1,\"node.id\":2,\"parent.id\":1}");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLastIdIsTheScriptsOwn(MysqlPool pool) {
        server.createDatabase(
                "results",
                "create table item (id int auto_increment primary key) auto_increment = 50",
                "create procedure last() select last_insert_id() id");
        String add = "query('insert into item values (), ()').exec().last_insert_id\n";
        String last = "query('select last_insert_id() id').one().id";
        try (Runner runner = pool.open(server, "results")) {
            for (String look : List.of(
                    "print db.transaction(tx -> tx." + last + ")",
                    "db.query('set @a = 1').exec(); print db." + last,
                    "print db.query('call last()').one().id",
                    "print db.query('select @@identity id').one().id",
                    "print Math.max(0, db.query('select row_count() n').one().n)")) {
                runner.output("db." + add);
                assertThat(runner.output(look)).as(look).isEqualTo("0");
            }
            assertThat(runner.output("a = db." + add + "println db.transaction(tx -> tx." + last + ") == a\n"
                            + "b = db.transaction(tx -> tx." + add + ")\nprint [b > a, db." + last + " == b]"))
                    .isEqualTo("true\n[true,true]");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLastValueOfASequenceIsTheScriptsOwn(MysqlPool pool) {
        assumeTrue(server.isMariaDb(), "MySQL has no sequences");
        server.createDatabase(
                "results", "create sequence ticket nocache", "create table numbered (id int default nextval(ticket))");
        String last = "query('select lastval(ticket) n').one().n";
        try (Runner runner = pool.open(server, "results")) {
            int expected = 0;
            for (String sql : List.of(
                    "select nextval(ticket)", "select next value for ticket", "insert into numbered values ()")) {
                assertThat(runner.output("db.query('" + sql + "').exec(); print db." + last))
                        .isEqualTo("" + ++expected);
                assertThat(runner.output("print [db.transaction(tx -> tx." + last + "), db." + last + "]"))
                        .as(sql)
                        .isEqualTo("[null,null]");
            }
        } finally {
            server.createDatabase("results");
        }
    }
}
