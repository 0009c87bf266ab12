package dev.bt.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real MySQL or MariaDB server on the loopback address, with its data in a scratch folder. One of each kind starts
 * when first needed, and ends with the JVM. The programs are {@code BT_TEST_MYSQLD} and {@code BT_TEST_MARIADBD}, or
 * else the first on the path.
 */
public final class MysqlServer {
    /** For {@code @EnabledIf}. */
    public static final String AVAILABLE = "dev.bt.testing.MysqlServer#isAvailable";

    public static final String USER = "tester";
    public static final String PASSWORD = "s3cret-word";

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Map<Path, MysqlServer> STARTED = new HashMap<>();

    private final Path program;
    private final Path folder = Files.createTempDirectory("bt-mysql");
    private final int port = Ports.free();
    private volatile @Nullable Process process;

    private MysqlServer(Path program) throws IOException {
        this.program = program;
        Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
        String account = "'" + USER + "'@'localhost'";
        Files.writeString(
                folder.resolve("init.sql"),
                "CREATE USER IF NOT EXISTS " + account + " IDENTIFIED BY '" + PASSWORD + "';\n" + "GRANT ALL ON *.* TO "
                        + account + " WITH GRANT OPTION;\n");
        Process setup = isMariaDb()
                ? launch(this.program.resolveSibling("../bin/mariadb-install-db"), "--skip-test-db")
                : launch(this.program, "--initialize-insecure");
        if (setup.onExit().join().exitValue() != 0) {
            throw failure("could not be set up");
        }
        start();
    }

    /** In CI it is always true, so that a missing server fails the tests instead of skipping them. */
    public static boolean isAvailable() {
        return "true".equals(System.getenv("CI")) || !programs().isEmpty();
    }

    /** MariaDB also installs itself as mysqld, which is why links are followed. */
    private static List<Path> programs() {
        return Stream.concat(find("BT_TEST_MYSQLD", "mysqld").stream(), find("BT_TEST_MARIADBD", "mariadbd").stream())
                .map(MysqlServer::realPath)
                .distinct()
                .toList();
    }

    private static Optional<Path> find(String variable, String name) {
        String chosen = System.getenv(variable);
        if (chosen != null && !chosen.isEmpty()) {
            return Optional.of(Path.of(chosen));
        }
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Path realPath(Path program) {
        try {
            return program.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a test that needs some server. It is MySQL if that is installed. */
    public static MysqlServer shared() {
        return started(requirePrograms().get(0));
    }

    /** One of each kind that is installed. */
    public static List<MysqlServer> all() {
        return requirePrograms().stream().map(MysqlServer::started).toList();
    }

    private static List<Path> requirePrograms() {
        List<Path> programs = programs();
        if (programs.isEmpty()) {
            throw new IllegalStateException("Install MySQL or MariaDB, or set BT_TEST_MYSQLD");
        }
        return programs;
    }

    private static synchronized MysqlServer started(Path program) {
        return STARTED.computeIfAbsent(program, first -> {
            try {
                return new MysqlServer(first);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Override
    public String toString() {
        return isMariaDb() ? "MariaDB" : "MySQL";
    }

    public boolean isMariaDb() {
        return program.getFileName().toString().startsWith("mariadb");
    }

    private Process launch(Path command, String... options) {
        List<String> line = new ArrayList<>(List.of(
                command.toString(),
                "--no-defaults",
                "--datadir=" + data(),
                "--user=" + System.getProperty("user.name")));
        line.addAll(List.of(options));
        try {
            return new ProcessBuilder(line)
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the server again after {@link #stop}, on the same port and data, and waits until it answers. */
    public void start() {
        Process started = launch(
                program,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + socket(),
                "--init-file=" + folder.resolve("init.sql"),
                "--loose-mysqlx=OFF",
                "--skip-log-bin",
                "--performance-schema=OFF",
                "--character-set-server=utf8mb4",
                "--innodb-rollback-on-timeout",
                "--innodb-flush-log-at-trx-commit=0");
        process = started;
        long begun = System.nanoTime();
        while (true) {
            try (Connection answered = connect("")) {
                return;
            } catch (SQLException notYet) {
                if (!started.isAlive() || System.nanoTime() - begun > PATIENCE.toNanos()) {
                    throw failure("did not start (" + notYet + ")");
                }
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    private IllegalStateException failure(String what) {
        try {
            return new IllegalStateException(program + " " + what + ":\n" + Files.readString(folder.resolve("log")));
        } catch (IOException e) {
            return new IllegalStateException(program + " " + what, e);
        }
    }

    public void stop() {
        Process running = process;
        if (running != null) {
            running.destroy();
            running.onExit().join();
        }
    }

    private void discard() {
        Process running = process;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
        Folders.delete(folder);
    }

    public int port() {
        return port;
    }

    /** The data folder, where MySQL also puts the certificates that it makes. */
    public Path data() {
        return folder.resolve("data");
    }

    public Path socket() {
        return folder.resolve("socket");
    }

    /** Makes an empty database, runs the statements in it, and gives its URL for scripts. */
    public String createDatabase(String name, String... statements) {
        try (Connection connection = connect("");
                Statement statement = connection.createStatement()) {
            statement.execute("DROP DATABASE IF EXISTS " + name);
            statement.execute("CREATE DATABASE " + name);
            statement.execute("USE " + name);
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return "mysql://" + USER + ":" + PASSWORD + "@127.0.0.1:" + port + "/" + name;
    }

    /** With the user and password. */
    public String jdbcUrl(String database) {
        return "jdbc:mysql://127.0.0.1:" + port + "/" + database + "?user=" + USER + "&password=" + PASSWORD
                + "&sslMode=DISABLED&allowPublicKeyRetrieval=true";
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(database));
    }

    /** The one number that a query gives, read over a connection of its own. */
    public long number(String sql) {
        try (Connection connection = connect("");
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
