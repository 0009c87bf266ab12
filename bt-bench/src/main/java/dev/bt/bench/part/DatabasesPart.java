package dev.bt.bench.part;

import dev.bt.bench.JavaSite;
import dev.bt.bench.Options;
import dev.bt.bench.Server;
import dev.bt.testing.Folders;
import dev.bt.testing.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pages of 1 and of 200 rows on SQLite and PostgreSQL, in BT and in a servlet with plain JDBC. */
final class DatabasesPart implements Part {
    static final String TABLE = "create table item (id integer primary key, name varchar(40), price int)";
    static final String INSERT = JavaSite.items(1000).stream()
            .map(item -> "(" + item.id() + ", '" + item.name() + "', " + item.price() + ")")
            .collect(Collectors.joining(", ", "insert into item values ", ""));

    private static final List<PagesPart.Page> PAGES = Stream.of("row", "rows")
            .map(name -> new PagesPart.Page(name, Map.of("servlet", 0.9)))
            .toList();

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        if (options.wants("sqlite")) {
            Path folder = Files.createTempDirectory("bt-bench");
            try {
                measure("SQLite", "jdbc:sqlite:" + folder.resolve("bench.db"), options);
            } finally {
                Folders.delete(folder);
            }
        }
        if (options.wants("postgres")) {
            PostgresServer.shared().createDatabase("bench");
            measure("PostgreSQL", PostgresServer.shared().jdbcUrl("bench"), options);
        }
    }

    private static void measure(String database, String url, Options options) throws IOException, InterruptedException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(TABLE);
            statement.execute(INSERT);
        } catch (SQLException e) {
            throw new IOException(e);
        }
        Map<String, Server> servers = new LinkedHashMap<>();
        try {
            for (String side : options.sides("servlet")) {
                servers.put(side, Server.of(side, Options.HOME.resolve("web"), Map.of("BT_DB_URL", url), options));
            }
            PagesPart.measure("Pages on " + database, PAGES, servers, options);
        } finally {
            for (Server server : servers.values()) {
                server.close();
            }
        }
    }
}
