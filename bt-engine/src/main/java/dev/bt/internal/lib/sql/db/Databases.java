package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.Database;
import dev.bt.internal.lib.sql.core.SqlService;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.jdbc.JdbcDialect;
import dev.bt.internal.lib.sql.mysql.MysqlDialect;
import dev.bt.internal.lib.sql.pool.SqlFace;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.lib.sql.postgres.PostgresDialect;
import dev.bt.internal.lib.sql.sqlite.SqliteDialect;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Project;
import dev.bt.spi.application.DataFolder;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Finds the database that a script means. One serves each engine. */
public final class Databases implements AutoCloseable {
    private static final String DEFAULT_FILE = "site.db";
    private static final Pattern MYSQL = Pattern.compile("(?:jdbc:)?(?:mysql|mariadb):");
    private static final Pattern POSTGRES = Pattern.compile("(?:jdbc:)?postgres(?:ql)?:");

    private final Platform platform;
    private final SqlService service;

    /** What {@code db} is, by the root of the project. */
    private final Map<Path, Database> defaults = new ConcurrentHashMap<>();

    /** For URLs that do not show it. */
    private final Map<String, Dialect> detected = new ConcurrentHashMap<>();

    private Databases(Platform platform) {
        this.platform = platform;
        service = new SqlService(platform, DbSettings.poolsOf(platform));
    }

    static Databases of(Platform platform) {
        return platform.service(Databases.class, Databases::new);
    }

    /** The counters of all pools, for {@code BT.stats()}. */
    public static BtObject stats(Platform platform) {
        return of(platform).service.stats();
    }

    Database at(String url, Dialect dialect, SqlFace face) {
        return new Database(service, dialect, url, face);
    }

    /** The global {@code db}. */
    Database byDefault(Run run) {
        Database known = defaults.get(run.project().root());
        if (known == null) {
            known = at(defaultUrl(run), run);
            defaults.put(run.project().root(), known);
        }
        return known;
    }

    private String defaultUrl(Run run) {
        String url = urlSetting(platform);
        if (url != null) {
            return DatabaseUrls.ofOperator(url, run);
        } else if (platform.startedService(DataSource.class) != null) {
            return SqlService.HOST;
        }
        return DatabaseUrls.ofFile(dataFolder(run.project()).resolve(DEFAULT_FILE), run);
    }

    private static @Nullable String urlSetting(Platform platform) {
        return platform.settings().text(DbSettings.inForce(platform.settings(), DbSettings::url));
    }

    /** Whether a setting or the host gives {@code db}. */
    static boolean isNamed(Platform platform) {
        return urlSetting(platform) != null || platform.startedService(DataSource.class) != null;
    }

    static boolean mayExist(Platform platform, Project project) {
        String url = urlSetting(platform);
        String path = url == null ? null : DatabaseUrls.sqlitePath(url.strip());
        if (path != null) {
            return Files.exists(project.resolve(path, project.root()));
        }
        DataFolder folder = DataFolder.of(platform.settings(), project);
        return isNamed(platform)
                || (folder != null && Files.exists(folder.path().resolve(DEFAULT_FILE)));
    }

    private Path dataFolder(Project project) {
        DataFolder folder = DataFolder.of(platform.settings(), project);
        if (folder == null) {
            throw new Fault("db has no database: set BT_DB_URL, or set BT_DATA_DIR to a folder for SQLite."
                    + " A file inside the webapp would be erased by the next redeploy");
        }
        try {
            return folder.create();
        } catch (IOException e) {
            throw SqlFailures.of(
                    SqlFace.DB,
                    "the folder " + folder.path() + " cannot be made for the database; set BT_DATA_DIR or BT_DB_URL",
                    null,
                    FailureReason.CONNECTION);
        }
    }

    /** The URL comes from {@link DatabaseUrls}. */
    Database at(String url, Run run) {
        Dialect dialect = shownBy(url);
        dialect = dialect != null ? dialect : detected.get(url);
        if (dialect == null) {
            dialect = at(url, JdbcDialect.UNKNOWN, SqlFace.DB).in(run).describe(metadata -> describedBy(metadata, url));
            detected.put(url, dialect);
        }
        return at(url, dialect, SqlFace.DB);
    }

    static @Nullable Dialect shownBy(String url) {
        if (url.startsWith(SqliteDialect.SCHEME)) {
            return SqliteDialect.INSTANCE;
        }
        return MYSQL.matcher(url).lookingAt()
                ? MysqlDialect.INSTANCE
                : POSTGRES.matcher(url).lookingAt() ? PostgresDialect.INSTANCE : null;
    }

    /** A dialect cannot open the URL of another driver, such as one that wraps its own. */
    private static Dialect describedBy(DatabaseMetaData metadata, String url) throws SQLException {
        return switch (url.startsWith("jdbc:") ? "" : metadata.getDatabaseProductName()) {
            case "MySQL", "MariaDB" -> MysqlDialect.INSTANCE;
            case "PostgreSQL" -> PostgresDialect.INSTANCE;
            case "SQLite" -> SqliteDialect.INSTANCE;
            default -> JdbcDialect.of(metadata);
        };
    }

    @Override
    public void close() {
        service.close();
    }
}
