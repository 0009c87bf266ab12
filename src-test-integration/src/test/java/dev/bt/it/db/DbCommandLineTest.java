package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The built jar, which must find its drivers beside it. */
class DbCommandLineTest {
    @TempDir
    Path folder;

    @Test
    void aServedFolderNeedsNoSetUpAndKeepsItsRows() {
        Folders.write(folder.resolve("site/_migrations/1.sql"), "create table visit (id integer primary key)");
        Folders.write(folder.resolve("site/index.bt"), "db.migrate('@/_migrations'); print db.insert('visit', {})");
        Folders.write(folder.resolve("site/open.bt"), "db.open('sqlite:' + web.get.path).exec('create table a (n)')");
        Folders.write(folder.resolve("site/copy.bt"), "db.exec('vacuum into ?', web.get.path)");
        for (String expected : List.of("1", "2")) {
            try (ChildProcess server = ChildProcess.bt(folder, "serve", "site", "--port", "0")) {
                Client client = new Client(
                        server.awaitOutput("at (http://127.0.0.1:\\d+)/\n").group(1));
                assertThat(client.get("/").body()).isEqualTo(expected);
                assertThat(client.get("/.data/site.db").status()).isEqualTo(404);
                for (String page : List.of("/open.bt", "/copy.bt")) {
                    assertThat(client.get(page + "?path=" + folder.resolve("outside.db"))
                                    .status())
                            .isEqualTo(500);
                }
            }
        }
        assertThat(folder.resolve("outside.db")).doesNotExist();
        assertThat(folder.resolve("site/.data/site.db")).exists();
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRES"})
    void eachTakesTwoMillionRowsInASmallHeap(TestDatabase kind) {
        String numbers = switch (kind) {
            case SQLITE ->
                "(with recursive s(seq) as (select 1 union all select seq + 1 from s limit 2000000) select seq from s)";
            case MARIADB -> "seq_1_to_2000000";
            default -> "generate_series(1, 2000000) seq";
        };
        Folders.write(
                folder.resolve("a.bt"),
                "total = {n: 0}\ndb.each(\"select seq, 'some text that takes room' word from " + numbers
                        + "\", fn(row) { total.n += row.seq })\nprint total.n");
        try (DbFixture db = kind.create("streams", folder)) {
            ProcessBuilder command =
                    ChildProcess.javaJar(Checkout.cliJar(), "run", "a.bt").directory(folder.toFile());
            command.command().add(1, "-Xmx64m");
            command.environment().put("BT_DB_URL", db.url);
            try (ChildProcess run = new ChildProcess(command)) {
                assertThat(run.awaitExit()).as(run.output()).isZero();
                assertThat(run.output()).isEqualTo("2000001000000");
            }
        }
    }

    @Test
    void aScriptKeepsItsFilesBesideItsDatabase() {
        Folders.write(folder.resolve("main.bt"), "fs(BT.data_dir() + '/note').write('kept')");
        try (ChildProcess script = ChildProcess.bt(folder, "run", "main.bt")) {
            assertThat(script.awaitExit()).as(script.output()).isZero();
        }
        assertThat(folder.resolve(".data/note")).hasContent("kept");
        assertThat(folder.resolve(".data/.gitignore")).hasContent("*");
    }
}
