package dev.bt.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL server on the loopback address, with its data in a scratch folder. It starts when first needed, and
 * ends with the JVM. Its programs are in the folder {@code BT_TEST_POSTGRES_BIN}, or else where Debian puts them.
 */
public final class PostgresServer {
    private static final String USER = "tester";
    private static final String PASSWORD = "s3cret-word";
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private static @Nullable PostgresServer shared;

    private final Path programs = findPrograms();
    private final Path folder = Files.createTempDirectory("bt-postgres");
    private final int port = Ports.free();

    private PostgresServer() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        if (IS_ROOT) {
            for (Path path : List.of(folder, password)) {
                Files.setOwner(
                        path,
                        path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            }
        }
        run(
                "initdb",
                "--no-sync",
                "--no-locale",
                "--encoding=UTF8",
                "--auth=md5",
                "--username=" + USER,
                "--pwfile=" + password);
        start();
    }

    private static Path findPrograms() throws IOException {
        String chosen = System.getenv("BT_TEST_POSTGRES_BIN");
        if (chosen != null && !chosen.isEmpty()) {
            return Path.of(chosen);
        }
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new IOException("no version has a server"));
        }
    }

    public static synchronized PostgresServer shared() {
        try {
            shared = shared != null ? shared : new PostgresServer();
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException("Install PostgreSQL, or set BT_TEST_POSTGRES_BIN", e);
        }
    }

    /** PostgreSQL refuses to run as root. */
    private void run(String program, String... options) {
        List<String> line = new ArrayList<>(IS_ROOT ? List.of("/usr/sbin/runuser", "-u", "nobody", "--") : List.of());
        line.addAll(List.of(programs.resolve(program).toString(), "--pgdata=" + folder.resolve("data")));
        line.addAll(List.of(options));
        try {
            Path log = folder.resolve(program + ".log");
            Process process = new ProcessBuilder(line)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(program + " failed:\n" + Files.readString(log));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the server again after {@link #stop}, on the same port and data, and waits until it answers. */
    public void start() {
        run(
                "pg_ctl",
                "start",
                "--timeout=120",
                "--log=" + folder.resolve("server.log"),
                "--options=-h 127.0.0.1 -p " + port + " -k " + folder
                        + " -F -c max_connections=200 -c deadlock_timeout=100");
    }

    public void stop() {
        run("pg_ctl", "stop", "--timeout=120", "--mode=fast");
    }

    private void discard() {
        if (Files.exists(folder.resolve("data/postmaster.pid"))) {
            run("pg_ctl", "stop", "--mode=immediate");
        }
        Folders.delete(folder);
    }

    /** Makes an empty database, and gives its URL for scripts. */
    public String createDatabase(String name) {
        try (Connection connection = DriverManager.getConnection(jdbcUrl("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return "postgres://" + USER + ":" + PASSWORD + "@127.0.0.1:" + port + "/" + name;
    }

    /** With the user and password. */
    public String jdbcUrl(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=" + USER + "&password=" + PASSWORD;
    }
}
