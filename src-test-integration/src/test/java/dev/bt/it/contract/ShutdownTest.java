package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Served;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Work waits for the file {@code go}, which a test writes once the shutdown has closed its event stream. */
class ShutdownTest {
    private static final String WAIT = "while !fs(BT.data_dir() + '/go').is_exists() { sleep(5) }\n";
    private static final String NOTE = "fn note(name) { " + WAIT + "fs(BT.data_dir() + '/done-' + name).write('') }\n";
    private static final Map<String, String> FILES = Map.of(
            "_worker.bt",
            "pub " + NOTE,
            "accept.bt",
            NOTE + """
                    for n in 1..20 {
                        task(note, 'task' + n)
                        deftask(fn(name) { note(name); task(note, name + 'more') }, 'deftask' + n)
                        defworker('_worker.bt').send('note', 'job' + n)
                    }
                    'accepted'""",
            "slow.bt",
            "fs(BT.data_dir() + '/began').write('')\n" + WAIT + "'x'.repeat(3000000)",
            "listen.bt",
            "web.stream(subscribe('news'))",
            "count.bt",
            "web.session.n = (web.session.n ?? 0) + 1\nprint web.session.n",
            "peek.bt",
            "fs(BT.data_dir() + '/WEB-INF/sessions/SESSIONS.ser').write('')");

    @TempDir
    Path site;

    @TempDir
    Path data;

    private Served serve(int drainMillis) {
        FILES.forEach((name, text) -> Folders.write(site.resolve(name), text));
        return Served.start(site, "-DBT_DATA_DIR=" + data, "-DBT_DRAIN_TIMEOUT_MS=" + drainMillis);
    }

    private Webapp webapp() {
        Webapp webapp = new Webapp().setting("BT_DATA_DIR", data);
        FILES.forEach(webapp::file);
        return webapp;
    }

    private long done() {
        return Folders.filesUnder(data).stream()
                .filter(file -> file.getFileName().toString().startsWith("done-"))
                .count();
    }

    private CompletableFuture<Reply> beginSlowPage(Client client) {
        CompletableFuture<Reply> reply = client.request("GET", "/slow.bt").sendAsync();
        Await.until("the page runs", () -> Files.exists(data.resolve("began")));
        return reply;
    }

    @Test
    void acceptedWorkAndRequestsSurviveSigterm() throws IOException {
        try (Served server = serve(600_000);
                RawConnection listener = server.connect()) {
            listener.request("GET", "/listen.bt").readHead();
            assertThat(server.get("/accept.bt").body()).isEqualTo("accepted");
            CompletableFuture<Reply> slow = beginSlowPage(new Client(server.url()));

            server.process().signalStop();
            listener.input().readAllBytes();
            Folders.write(data.resolve("go"), "");

            assertThat(slow.join().bytes()).hasSize(3_000_000);
            server.process().awaitExit();
            assertThat(done()).isEqualTo(80);
            assertThat(server.process().output()).doesNotContain("WARNING", "SEVERE");
        }
    }

    @Test
    void aSiteOfNetListenFinishesItsWorkToo() throws IOException {
        FILES.forEach((name, text) -> Folders.write(site.resolve(name), text));
        Folders.write(site.resolve("main.bt"), "include('accept.bt')\ninclude('listen.bt')");
        Path script = Folders.write(
                site.resolve("server.bt"), "net.listen({type: 'web', bind: '127.0.0.1:0', sites: [{root: '.'}]})");
        List<String> options = List.of(
                "-XX:TieredStopAtLevel=1",
                "-DBT_DATA_DIR=" + data,
                "-DBT_DRAIN_TIMEOUT_MS=600000",
                "-DBT_IO_SHUTDOWN_TIMEOUT_MS=1");
        try (ChildProcess server = new ChildProcess(ChildProcess.btMain(options, "run", script.toString()));
                RawConnection listener = new RawConnection(Integer.parseInt(
                        server.awaitOutput("Web service: .*:(\\d+)\n").group(1)))) {
            assertThat(listener.request("GET", "/").readHead().status()).isEqualTo(200);
            server.signalStop();
            listener.input().readAllBytes();
            Folders.write(data.resolve("go"), "");
            server.awaitExit();
            assertThat(done()).isEqualTo(80);
        }
    }

    @Test
    void theLogCountsWhatIsDroppedAndSessionsOutliveTheServer() {
        Client visitor;
        try (Served server = serve(50)) {
            visitor = new Client(server.url());
            assertThat(visitor.get("/count.bt").body()).isEqualTo("1");
            assertThat(visitor.get("/peek.bt").status()).isEqualTo(500);
            server.get("/accept.bt");
            CompletableFuture<Reply> slow = beginSlowPage(visitor);
            server.process().stop();
            assertThat(slow.join().status()).isEqualTo(503);
            assertThat(server.process().output())
                    .containsPattern("WARNING Shutdown drops .*Tasks and worker jobs: 60. Requests: 1.");
        }
        try (Served server = serve(50)) {
            assertThat(visitor.at(server.url()).get("/count.bt").body()).isEqualTo("2");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void acceptedWorkSurvivesUndeploy(Container container) {
        try (Site running = webapp().setting("BT_DRAIN_TIMEOUT_MS", 600_000).start(container);
                RawConnection listener = running.connect()) {
            listener.request("GET", "/listen.bt").readHead();
            assertThat(running.get("/accept.bt").body()).isEqualTo("accepted");
            CompletableFuture<Reply> slow = beginSlowPage(running.client());

            CompletableFuture<Void> undeploy =
                    CompletableFuture.runAsync(running::close, work -> new Thread(work).start());
            listener.readUntil("0\r\n\r\n");
            Folders.write(data.resolve("go"), "");

            assertThat(slow.join().bytes()).hasSize(3_000_000);
            undeploy.join();
            assertThat(done()).isEqualTo(80);
        }
    }
}
