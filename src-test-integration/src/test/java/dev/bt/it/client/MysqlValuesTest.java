package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.testing.MysqlServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnEachMysqlServer
class MysqlValuesTest {
    private static Runner runner;
    private final MysqlServer server;

    MysqlValuesTest(MysqlServer server) {
        this.server = server;
    }

    @BeforeParameterizedClassInvocation
    static void start(MysqlServer server) {
        runner = Runner.forDatabase(server.createDatabase("value_types"), Map.of());
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        runner.close();
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            BOOLEAN | true | true
            TINYINT(1) | false | false
            TINYINT(1) | -5 | -5
            TINYINT(1) | 2 | 2
            TINYINT | -128 | -128
            TINYINT UNSIGNED | 255 | 255
            SMALLINT | -32768 | -32768
            MEDIUMINT UNSIGNED | 16777215 | 16777215
            INT | -2147483648 | -2147483648
            INT UNSIGNED | 4294967295 | 4294967295
            INT(6) ZEROFILL | 42 | 42
            BIGINT | -9223372036854775807 | -9223372036854775807
            BIGINT UNSIGNED | 9223372036854775807 | 9223372036854775807
            BIGINT UNSIGNED | '18446744073709551615' | "18446744073709551615"
            YEAR | 2024 | 2024
            BIT(1) | 1 | 1
            BIT(12) | 2049 | 2049
            BIT(64) | bytes([255, 255, 255, 255, 255, 255, 255, 255]) | "18446744073709551615"
            FLOAT | 0.1 | 0.1
            FLOAT | 19.99 | 19.99
            FLOAT | -1234.567 | -1234.567
            DOUBLE | 0.1 | 0.1
            DECIMAL(6,2) | 12.5 | "12.50"
            DECIMAL(30,10) | '0.0000000001' | "0.0000000001"
            DATE | '1500-03-01' | "1500-03-01"
            DATE | '0000-00-00' | null
            DATE | '2024-02-00' | "2024-02-00"
            TIME | '07:08:09' | "07:08:09"
            TIME(1) | '838:00:01.5' | "838:00:01.500"
            TIME(6) | '-00:30:00.000001' | "-00:30:00.000001"
            TIME | '-50:00:00' | "-50:00:00"
            DATETIME | date('2024-03-31 04:30:00') | "2024-03-31 04:30:00"
            DATETIME(6) | '2024-01-02 03:04:00.12' | "2024-01-02 03:04:00.120"
            DATETIME(6) | '2024-01-02 03:04:05.000006' | "2024-01-02 03:04:05.000006"
            DATETIME | '0000-00-00 00:00:00' | null
            DATETIME | '2024-00-00 01:02:03' | "2024-00-00 01:02:03"
            TIMESTAMP(3) NULL | '2024-03-31 02:30:00' | "2024-03-31 02:30:00"
            BINARY(3) | bytes([0, 255]) | "AP8A"
            VARBINARY(9) | 'a' | "YQ=="
            TINYBLOB | bytes([39, 92]) | "J1w="
            BLOB | bytes([200]) | "yA=="
            MEDIUMBLOB | bytes([]) | ""
            LONGBLOB | bytes([0]) | "AA=="
            CHAR(4) | 'é' | "é"
            VARCHAR(20) | '😀 ? \\\\ "' | "😀 ? \\\\ \\""
            VARCHAR(20) COLLATE utf8mb4_bin | 'é' | "é"
            VARCHAR(20) CHARACTER SET latin1 | 'é' | "é"
            VARCHAR(20) | empty | ""
            TINYTEXT | 1.5 | "1.5"
            TEXT | [1, {a: 'b'}] | "[1,{\\"a\\":\\"b\\"}]"
            MEDIUMTEXT COLLATE utf8mb4_bin | 'x' | "x"
            LONGTEXT | 'x' | "x"
            ENUM('a','b') | 'b' | "b"
            SET('a','b') | 'b,a' | "a,b"
            """)
    void aValueAndNullMakeTheRoundTrip(String type, String value, String expected) {
        assertThat(roundTrip(type, value)).isEqualTo("[" + expected + ",null]");
    }

    @Test
    void jsonIsParsedWhereTheServerHasTheType() {
        String expected = server.isMariaDb() ? "\"{\\\"a\\\":[1,\\\"é\\\"]}\"" : "{\"a\":[1,\"é\"]}";
        assertThat(roundTrip("JSON", "{a: [1, 'é']}")).isEqualTo("[" + expected + ",null]");
    }

    private static String roundTrip(String type, String value) {
        return runner.output("""
                db.query("set sql_mode = 'STRICT_ALL_TABLES'").exec()
                db.query("create temporary table t (n int, v %s)").exec()
                db.query('insert into t values (1, ?), (2, ?)').bind(%s, null).exec()
                print db.query('select v from t order by n').all().map(row -> row.v)""".formatted(type, value));
    }

    @Test
    void expressionsKeepTheirTypesAndLabels() {
        assertThat(runner.output("""
                println db.query("select 1 a, count(*) n, sum(2) s, 'x' || 'y' a, @@time_zone z, null q").one()
                println db.query('select ? i, ? f, ? s').bind(7, 0.5, 'é').one()
                println db.query('select 1 from dual where false').one()
                println db.query('select 1 from dual where false').all()
                println db.query('select 1 n union select 2').one()""")).isEqualTo("""
                {"a":"xy","n":1,"s":"2","z":"+00:00","q":null}
                {"i":7,"f":0.5,"s":"é"}
                empty
                []
                {"n":1}""");
    }

    @Test
    void onlyAQuestionMarkInCodeIsAPlaceholder() {
        assertThat(runner.output(
                        "print db.query(\"select '?' `a?`, /* ? it's */ ? b -- ?\\n, 1--1 c # ?\").bind(2).one()"))
                .isEqualTo("{\"a?\":\"?\",\"b\":2,\"c\":2}");
        assertThat(runner.failure("try { db.query('select ?, ?').bind(1).one() } catch e { }"))
                .contains("2 ? placeholders, but 1 values");
    }

    @Test
    void aListFillsOnePlaceholder() {
        assertThat(runner.output("""
                fn pick(test, list) {
                    db.query('select n from (select 1 n union select 2 union select 3) t where n > ? and n ' + test + ' (?)')
                        .bind(1).bind_list(list).all().map(row -> row.n)
                }
                print [pick('in', [1, 3]), pick('in', []), pick('not in', []), pick('not in', [2])]""")).isEqualTo("[[3],[],[2,3],[3]]");
    }

    @Test
    void theUrlChoosesTheZoneTheTransportAndTheSpelling() {
        assertThat(runner.output("""
                println mysql(address + '?timezone=+08:00').query('select @@time_zone z').one().z
                println mysql('%s').query('select database() d').one().d
                local = mysql(address + '?socket=%s')
                println local.query('select host from information_schema.processlist where id = connection_id()').one().values()
                """.formatted(server.jdbcUrl("value_types"), server.socket())))
                .isEqualTo("+08:00\nvalue_types\n[\"localhost\"]");
    }

    @Test
    void pemFilesVerifyTheServerAndIdentifyTheClient() {
        assumeFalse(server.isMariaDb(), "MariaDB makes no certificates of its own");
        assertThat(runner.output("""
                db.query("create user certified@localhost identified by 'p@ss' require x509").exec()
                base = 'mysql://certified:p@ss@127.0.0.1:%1$d/?ssl-mode=verify_ca'
                fn attempt(options) { try { mysql(base + options).query('select 1 n').one().n } catch e { e.code } }
                trusting = '&ssl-ca=%2$s/ca.pem'
                print [attempt(''), attempt(trusting), attempt(trusting + '&sslcert=%2$s/client-cert.pem&sslkey=%2$s/client-key.pem')]
                """.formatted(server.port(), server.data()))).isEqualTo("[null,1045,1]");
    }

    @Test
    void anAuthorityIsCheckedWithoutAMode() {
        // MySQL's client certificate has signed nothing.
        Path stranger = MysqlServer.shared().data().resolve("client-cert.pem");
        assumeTrue(Files.exists(stranger), "only MySQL makes certificates");
        for (String mode : List.of("", "&ssl-mode=PREFERRED", "&ssl-mode=REQUIRED")) {
            assertThat(runner.failure("mysql(address + '?ssl-ca=" + stranger + mode + "').query('select 1').one()"))
                    .contains("cannot connect");
        }
    }
}
