package dev.bt.internal.lib.sql.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.annot.Builtin;
import dev.bt.engine.Engine;
import dev.bt.internal.exec.Run;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteDataSource;

public class DbAccessTest {
    /** What a queue of jobs would do. */
    public static final class OwnTable {
        private OwnTable() {}

        @Builtin(name = "add_job", doc = "Adds a row.")
        public static void add(Run run, Db target) {
            DbAccess.of(run).write(run, DbAccess.of(run).transactionOf(target, run, "add_job"), connection -> {
                try (Statement statement = connection.createStatement()) {
                    return statement.executeUpdate("insert into job values (1)");
                }
            });
        }

        @Builtin(name = "count_jobs", doc = "Counts the committed rows.")
        public static long count(Run run) throws SQLException {
            try (Connection connection = DbAccess.of(run).dataSource().getConnection();
                    Statement statement = connection.createStatement()) {
                ResultSet row = statement.executeQuery("select count(*) from job");
                row.next();
                return row.getLong(1);
            }
        }

        @Builtin(name = "provide_source", doc = "Gives the engine a DataSource, as a host does.")
        public static void provide(Run run, String file) {
            SQLiteDataSource source = new SQLiteDataSource();
            source.setUrl("jdbc:sqlite:" + file);
            run.platform().provide(DataSource.class, source);
        }
    }

    private static final String SCRIPT = """
            db.exec('create table job (n int)')
            add_job(db.open())
            db.transaction(fn(tx) { add_job(tx); print count_jobs() })
            try { db.transaction(fn(tx) { add_job(tx); throw 'no' }) } catch e { }
            print count_jobs()""";

    @TempDir
    Path folder;

    private String output(String script) {
        try (Engine engine = Engine.builder()
                .root(folder)
                .environment(Map.of())
                .functions(OwnTable.class)
                .build()) {
            return engine.compile(script).run().output().strip();
        }
    }

    @Test
    void javaCodeJoinsTheScriptsTransaction() {
        assertThat(output(SCRIPT)).isEqualTo("12");
        assertThat(folder.resolve(".data/site.db")).exists();
    }

    @Test
    void theHostsDataSourceComesBeforeTheDefaultFile() {
        assertThat(output("provide_source('" + folder.resolve("host.db") + "')\n" + SCRIPT))
                .isEqualTo("12");
        assertThat(folder.resolve(".data")).doesNotExist();
    }
}
