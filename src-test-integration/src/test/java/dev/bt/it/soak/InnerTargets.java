package dev.bt.it.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import dev.bt.internal.lib.sql.jdbc.JdbcDialect;
import dev.bt.internal.lib.sql.mysql.MysqlDialect;
import dev.bt.internal.lib.sql.postgres.PostgresDialect;
import dev.bt.internal.lib.sql.sqlite.SqliteDialect;
import dev.bt.internal.lib.sql.text.Placeholders;
import dev.bt.internal.lib.sql.text.SqlScript;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.BadSetting;
import dev.bt.spi.RedisSite;
import dev.bt.spi.text.HeaderSyntax;
import dev.bt.spi.text.UrlPasswords;
import dev.bt.spi.value.Fault;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The parsers that a script reaches only through a server or a stored text. They are called directly, and connect to nothing. */
final class InnerTargets {
    private static final String LIB = "dev.bt.internal.lib.";
    private static final String SERVLET = "dev.bt.servlet.internal.";

    private static final List<Dialect> DIALECTS =
            List.of(MysqlDialect.INSTANCE, PostgresDialect.INSTANCE, SqliteDialect.INSTANCE, JdbcDialect.UNKNOWN);

    private static final List<String> STATEMENTS = List.of(
            "select a.b, sum(\"c\") as `d`, '?''' from t a where e in (?) and f between ? and ? -- ?\nlimit ? /* ? */",
            "insert into s.t (a, [b]) values (?, coalesce(?, 1)) on conflict (a) do update set b = ? returning id",
            "with r as (select $x$?$x$, E'\\'', j ?? 'k') update t set a = case ? when 1 then ? end where (b, c) = (?, ?) # c",
            "create table t (a decimal(20, 2) not null, b numeric check (b > 0)); alter table t add c decimal; vacuum into ?",
            "create trigger g after insert on t for each row begin if 1 then set @a = 1; end if; select case when 1 then 2 end; end;\nbegin",
            "DELIMITER //\ncreate procedure p() begin /*!50000 select 1; */ end//\nDELIMITER ;\ncall p(?); attach 'a.db' as a");

    private static final List<String> TIMES = List.of(
            "2025-03-30 02:30:00", "2025-06-01T12:00:00.123456+05:30", "2025-06-01 12:00Z", "0001-01-01 00:00:00-03");

    private static final List<String> CRONS =
            List.of("0 3 * * *", "*/15 0-23 1,15 JAN-JUN MON-FRI", "30 2 29 2 *", "5-55/10 * * 3,10 7");

    private static final List<String> SERVER_URLS = List.of(
            "smtp://user:p%40ss@localhost:587?starttls=off",
            "smtps://[::1]", "redis://:secret@localhost:6379/2", "rediss://localhost");

    private static final List<String> DATABASE_URLS = List.of(
            "mysql://user:p%40ss@localhost:3306/shop?ssl-mode=required&time-zone=+02:00",
            "jdbc:mysql://[::1]/shop?user=a&useSSL=false",
            "postgres://user:p%40ss@localhost:5432,[::1]:5433/shop?sslmode=require&timezone=Europe/Berlin",
            "jdbc:wrapper:h2:tcp://localhost/shop",
            "jdbc:sqlite:///data/site.db");

    private static final PoolSettings POOL = new PoolSettings(true, 1, 0, 1, 0, 0, "", false, 0, 0, ZoneOffset.UTC);

    private static final List<String> COOKIES = List.of(
            "id=\"a b\"; Domain=.example.com; Path=/a; Secure; HttpOnly",
            "id=1; Expires=Sun, 06 Nov 2094 08:49:37 GMT",
            "own=; Max-Age=0; expires=Sunday, 06-Nov-94 08:49:37 GMT");

    private static final List<String> ROUTES = List.of("/", "/orders/:id/lines/:größe", "/notes/*path", "/api/*");

    private static final List<String> SESSIONS = List.of(
            "1;token;{\"user\":7,\"cart\":[1.0,null,\"$a\",{\"b\":true}]}",
            "2;;{\"total\":\"$19.90\",\"note\":\"$$5\",\"all\":[{\"a\":\"$-1E+3\"}]}");

    private static final List<String> JOBS = List.of("""
            {"format":1,"file":"_a.bt","attempts":5,"retry_ms":2000,"timeout_ms":0,"failures":1,"interruptions":0,"error":null}
            {"a":["$decimal:4.50","$text:$","$html:<b>","$empty:","$float:NaN",1.5],"b":"$bytes:AQI=",\
            "c":"$date:2025-06-01T10:00:00Z Europe/Berlin"}""");

    /** Each character is a byte. */
    private static final List<String> TOPIC_VALUES = List.of(
            "{s\0\0\0\1a[entfi\0\0\0\0\0\0\0\7$\0\0\0\0044.50b\0\0\0\1x]]", "[@\0\0\0\0212025-06-01T12:00Zm\0\0\0\1b]");

    private InnerTargets() {}

    static List<FuzzTarget> all() {
        return List.of(
                FuzzTarget.called("SQL", STATEMENTS, InnerTargets::isOneStatement),
                FuzzTarget.called("database time", TIMES, InnerTargets::isTime),
                FuzzTarget.called("cron", CRONS, unlessRefused(InnerTargets::readCron)),
                FuzzTarget.called("server URL", SERVER_URLS, InnerTargets::isServerUrl),
                FuzzTarget.called("database URL", DATABASE_URLS, InnerTargets::isDatabaseUrl),
                FuzzTarget.called("cookie", COOKIES, InnerTargets::isSentBack),
                FuzzTarget.called("route", ROUTES, unlessRefused(InnerTargets::readRoute)),
                FuzzTarget.called("session", SESSIONS, unlessRefused(InnerTargets::readSession)),
                FuzzTarget.called("stored job", JOBS, unlessRefused(InnerTargets::readJob)),
                FuzzTarget.called("topic value", TOPIC_VALUES, InnerTargets::isTopicValue));
    }

    private static Predicate<String> unlessRefused(Consumer<String> parser) {
        return text -> {
            try {
                parser.accept(text);
                return true;
            } catch (Fault | Thrown | BadSetting clean) {
                return false;
            }
        };
    }

    private static boolean isOneStatement(String text) {
        boolean isOne = true;
        for (Dialect dialect : DIALECTS) {
            isOne &= unlessRefused(whole -> readStatement(dialect, whole)).test(text);
            for (SqlScript.Part part : SqlScript.split(text, dialect.quoting())) {
                boolean unused =
                        unlessRefused(one -> readStatement(dialect, one)).test(part.text());
            }
        }
        return isOne;
    }

    private static void readStatement(Dialect dialect, String text) {
        SqlText sql = dialect.read(text);
        Object unused = Arrays.asList(
                sql.effect(), sql.keepsConnection(), sql.onlyReads(), sql.changesSchema(), sql.insertGroup());
        Placeholders roles = sql.roles();
        for (int i = 0; i < sql.placeholderCount(); i++) {
            require(text.charAt(sql.placeholderAt(i)) == '?');
            unused = Arrays.asList(roles.useOf(i), roles.isWholeList(i), roles.isStored(i), roles.columnOf(i));
        }
        if (dialect instanceof SqliteDialect) {
            call(LIB + "sql.sqlite.ExactDecimals", "declaredIn", sql);
            call(sql, "selectedAt", 1);
        }
    }

    private static boolean isTime(String text) {
        ZoneId zone = ZoneId.of("Europe/Berlin");
        TimeTexts.moved(text, ZoneOffset.UTC, zone);
        return TimeTexts.parse(text, zone) != null;
    }

    private static void readCron(String text) {
        Object times = call(LIB + "jobs.CronTimes", "new", text, ZoneId.of("Europe/Berlin"));
        Instant time = Instant.parse("2025-03-30T00:59:00Z");
        for (int i = 0; i < 3; i++) {
            Instant next = (Instant) call(times, "after", time);
            require(next.isAfter(time));
            time = next;
        }
    }

    private static boolean isServerUrl(String text) {
        UrlPasswords.masked(text);
        boolean isMail = unlessRefused(url -> call(LIB + "mail.MailServer", "parse", url))
                .test(text);
        return unlessRefused(url -> call(RedisSite.class.getName(), "parse", url))
                        .test(text)
                || isMail;
    }

    private static boolean isDatabaseUrl(String text) {
        UrlPasswords.masked(text);
        call(LIB + "sql.db.DatabaseUrls", "sqlitePath", text);
        call(LIB + "sql.db.DatabaseUrls", "mayNameFile", text);
        boolean isMysql = unlessRefused(url -> call(LIB + "sql.mysql.MysqlUrl", "parse", url))
                .test(text);
        return unlessRefused(url -> call(LIB + "sql.postgres.PostgresConnector", "new", url, POOL))
                        .test(text)
                || isMysql;
    }

    private static boolean isSentBack(String setCookie) {
        Object jar = call(LIB + "http.CookieJar", "new");
        Object sender = call(LIB + "http.Target", "parse", "https://shop.example.com/a/b");
        Object stranger = call(LIB + "http.Target", "parse", "https://other.com/a/b");
        call(jar, "store", setCookie, sender);
        require("own=1".equals(call(jar, "header", "own=1", stranger)));
        String sent = (String) call(jar, "header", "own=1", sender);
        require(sent == null || HeaderSyntax.isValue(sent));
        return !"own=1".equals(sent);
    }

    private static void readRoute(String text) {
        Object pattern = call(SERVLET + "script.RoutePattern", "of", text);
        Object ownPath = call(pattern, "segmentsOf", text);
        require((Boolean) call(pattern, "matches", ownPath));
        call(pattern, "valuesIn", ownPath);
    }

    private static void readSession(String text) {
        String format = SERVLET + "session.SessionFormat";
        Object written = call(format, "write", call(format, "read", text));
        require(written.equals(call(format, "write", call(format, "read", written))));
    }

    /** A table holds no half of a surrogate pair. */
    private static void readJob(String text) {
        Object job = call(LIB + "jobs.StoredJob", "read", new String(text.getBytes(UTF_8), UTF_8));
        if (job == null) {
            throw new Fault("a later format");
        }
        String format = LIB + "jobs.JobData";
        Object written = call(format, "write", call(format, "read", call(job, "data")));
        require(written.equals(call(format, "write", call(format, "read", written))));
    }

    private static boolean isTopicValue(String text) {
        try {
            call(LIB + "cluster.WireValues", "read", ByteBuffer.wrap(text.getBytes(ISO_8859_1)));
            return true;
        } catch (RuntimeException loggedByTheListener) {
            return false;
        }
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new AssertionError("a wrong result");
        }
    }

    /** Calls a method, or {@code new}, that its package keeps to itself. The owner is an object or a class's name. */
    private static Object call(Object owner, String name, Object... arguments) {
        try {
            Class<?> type = owner instanceof String className ? Class.forName(className) : owner.getClass();
            if (name.equals("new")) {
                Constructor<?> constructor = type.getDeclaredConstructors()[0];
                constructor.setAccessible(true);
                return constructor.newInstance(arguments);
            }
            Method method = Stream.of(type.getDeclaredMethods())
                    .filter(one -> one.getName().equals(name) && one.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow(() -> new NoSuchMethodException(name));
            method.setAccessible(true);
            return method.invoke(owner, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException thrown) {
                throw thrown;
            }
            throw new AssertionError(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }
}
