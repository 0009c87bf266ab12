package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.SqlService;
import dev.bt.internal.lib.sql.sqlite.SqliteDialect;
import dev.bt.spi.Project;
import dev.bt.spi.value.Fault;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds the URLs and files of databases to the rules for paths. */
final class DatabaseUrls {
    private static final Pattern SQLITE = Pattern.compile("(?is)(?:jdbc:)?sqlite:(?://(?=/))?(.*)");

    private static final Pattern SERVER_OR_MEMORY =
            Pattern.compile("(?i)jdbc:(?:oracle:|sybase:|(?:[\\w-]+:)++//[^/]|\\w+:mem(?:ory)?:)");

    /** These take {@code //name/x} for a path too. Another driver's name may come first, if that wraps them. */
    private static final Pattern EMBEDDED = Pattern.compile("(?i)[\\w:-]+?:(?:h2:(?!tcp:|ssl:|mem:)"
            + "|hsqldb:(?!hsqls?:|https?:|mem:)|derby:(?!//|memory:)|(?:duckdb|sqlite|ucanaccess|embedded|file):)");

    private DatabaseUrls() {}

    /** A script's URL, with the path of a SQLite file made absolute. */
    static String ofScript(String given, Run run) {
        String url = given.strip();
        String path = sqlitePath(url);
        if (path != null) {
            return ofScriptsFile(path, run);
        }
        if (run.project().webapp() && url.startsWith("jdbc:") && Databases.shownBy(url) == null && mayNameFile(url)) {
            // Each driver has its own spelling of paths, and options that name more files.
            throw new Fault("the URL is refused: in a webapp, a jdbc: URL that a script opens must name a server, since"
                    + " the rules for paths cannot follow the driver's files. Give it as BT_DB_URL, or through jndi:");
        }
        return withKnownScheme(url);
    }

    private static boolean mayNameFile(String url) {
        return !SERVER_OR_MEMORY.matcher(url).lookingAt()
                || EMBEDDED.matcher(url).lookingAt();
    }

    /** As {@link #ofScript}, but the operator may name a file anywhere that is not public. */
    static String ofOperator(String given, Run run) {
        String path = sqlitePath(given.strip());
        return path == null
                ? withKnownScheme(given.strip())
                : ofFile(run.project().resolve(plain(path), run.project().root()), run);
    }

    static String ofFile(Path file, Run run) {
        run.project().guard().checkDatabase(file, run);
        return SqliteDialect.SCHEME + file;
    }

    /** The URL of the SQLite file at a script's path. */
    static String ofScriptsFile(String path, Run run) {
        return ofFile(run.files().checked(run.files().resolve(plain(path)), Project.Access.WRITE), run);
    }

    /** Null for the URL of another database. */
    static @Nullable String sqlitePath(String url) {
        Matcher file = SQLITE.matcher(url);
        return file.matches() ? file.group(1) : null;
    }

    private static String plain(String path) {
        if (path.startsWith(":memory:") || path.startsWith("file:") || path.contains("?")) {
            throw new Fault("SQLite needs the plain path of a file, without :memory:, file: or options");
        }
        return path;
    }

    private static String withKnownScheme(String url) {
        if (url.startsWith("jdbc:") || url.startsWith(SqlService.JNDI) || Databases.shownBy(url) != null) {
            return url;
        }
        throw new Fault("a database URL must start with mysql://, postgres://, sqlite:, jndi: or jdbc:");
    }
}
