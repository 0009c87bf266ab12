package dev.bt.it.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Served;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Output that is three times the heap. */
class LargeOutputTest {
    private static final int ROWS = 1_000_000;
    private static final String CELL = "é" + "x".repeat(197);

    @TempDir
    static Path site;

    private static Served server;

    @BeforeAll
    static void start() {
        String start = "cell = '" + CELL + "'\n";
        String rows = "${ for n in 1.." + ROWS + " { print `${n},${cell}\n` } }$";
        Folders.write(site.resolve("script.bt"), start + "for n in 1.." + ROWS + " { println n + ',' + cell }");
        Folders.write(site.resolve("_rows.bt"), "# TPL\n" + rows);
        Folders.write(site.resolve("template.bt"), start + "include('_rows.bt')");
        Folders.write(site.resolve("_outer.bt"), "# TPL\n${include('_rows.bt')}");
        Folders.write(site.resolve("nested.bt"), start + "include('_outer.bt')");
        Folders.write(site.resolve("_nothing.bt"), "# TPL\n${''}");
        Folders.write(site.resolve("footer.bt"), "include('script.bt')\ninclude('_nothing.bt')");
        Folders.write(site.resolve("_layout.bt"), "# TPL\n${content}");
        Folders.write(site.resolve("_page.bt"), "# TPL\n${#render '_layout.bt'}${render('_rows.bt')}${#end}");
        Folders.write(site.resolve("rendered.bt"), start + "render('_page.bt')");
        Folders.write(site.resolve("value.bt"), start + "include('_rows.bt').len()");
        server = Served.start(site, "-Xmx64m", "-DBT_WEB_RESPONSE_BODY_LIMIT=300000000", "-DBT_IO_TIMEOUT_MS=600000");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"script", "template", "nested", "footer", "rendered"})
    void anExportArrivesWhole(String page) throws IOException {
        try (RawConnection client = server.connect()) {
            Reply head = client.request("GET", "/" + page + ".bt", "Connection: close")
                    .readHead();
            assertThat(head.status()).as(server.process()::output).isEqualTo(200);
            assertThat(Long.parseLong(head.header("Content-Length"))).isGreaterThan(200_000_000);
            InputStream body = client.input();
            for (int n = 1; n <= ROWS; n++) {
                byte[] row = (n + "," + CELL + "\n").getBytes(UTF_8);
                assertThat(Arrays.mismatch(body.readNBytes(row.length), row)).isEqualTo(-1);
            }
            assertThat(body.read()).isEqualTo(-1);
        }
        Await.until("the file has gone", () -> spills(server.process().pid(), "") == 0);
    }

    @Test
    void suchATemplateCannotBeAValueToo() {
        assertThat(server.get("/value.bt").status()).isEqualTo(500);
        server.process().awaitOutput("cannot be used as a value");
    }

    @ParameterizedTest
    @ValueSource(strings = {"throw 'no'", "loop { }", "loop { print row }", "web.send('other')"})
    void outputThatIsNotSentLeavesNothingOnDisk(String ending) {
        String script = "row = 'x'.repeat(1000)\nfor 5000 { print row }\nwhile !fs('seen').is_exists() { sleep(5) }\n";
        long self = ProcessHandle.current().pid();
        try (Site small = Webapp.of("main.bt", script + ending)
                .setting("BT_IO_TIMEOUT_MS", ending.equals("loop { }") ? 1000 : 600_000)
                .start()) {
            String work = small.work().toString();
            // A very busy machine may reach the deadline before the output has grown.
            AtomicReference<CompletableFuture<Reply>> reply = new AtomicReference<>();
            Await.until("the output is on disk", () -> {
                if (reply.get() == null || reply.get().isDone()) {
                    reply.set(small.client().request("GET", "/main.bt").sendAsync());
                }
                return spills(self, work) == 1;
            });
            small.write("seen", "");
            assertThat(reply.get().join().body()).doesNotContain("xxx");
            Await.until("the file has gone", () -> spills(self, work) == 0);
            assertThat(Folders.filesUnder(small.work())).isEmpty();
        }
    }

    /** Such a file has no name while it is open, so only its descriptor shows it. */
    private static long spills(long pid, String folder) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + pid + "/fd"))) {
            return descriptors
                    .map(LargeOutputTest::target)
                    .filter(file -> file.startsWith(folder) && file.contains(".spill"))
                    .count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
