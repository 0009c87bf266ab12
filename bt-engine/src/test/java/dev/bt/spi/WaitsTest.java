package dev.bt.spi;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.bt.spi.host.Embedding;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script that blocks says so first, whatever it waits for. */
class WaitsTest {
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private BooleanSupplier isListening = () -> true;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sleep(1)",
                "timer = set_timeout(fn() {}, 300); vwait()",
                "rpc(defworker('worker.bt'), 'slow')",
                "task(fn() { sleep(300) }).await()",
                "process('sleep').arg('0.1').status()",
                "try { net.connect({type: 'tcp', host: '127.0.0.1', port: SILENT, timeout: 200}).read() } catch e {}",
                "reqwest('http://127.0.0.1:HTTP/').send()",
                "task(fn() { fs('n').update(fn(t) { fs('held').write(''); sleep(500); 'a' }) })\n"
                        + "for i in 5000000 { if fs('held').is_exists() { break } }\nfs('n').update(fn(t) { 'b' })"
            })
    void eachKindOfWaitIsAnnouncedAndEnded(String source) throws IOException {
        InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        HttpServer http = HttpServer.create(loopback, 0);
        http.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        http.start();
        try (ServerSocket silent = new ServerSocket(0, 1, loopback.getAddress())) {
            run(source.replace("SILENT", "" + silent.getLocalPort())
                    .replace("HTTP", "" + http.getAddress().getPort()));
        } finally {
            http.stop(0);
        }
        assertThat(String.join("", heard)).matches("(<>)+");
    }

    @Test
    void computingIsNoWait() throws IOException {
        run("n = 0; for i in 100000 { n += i }; fs('a').write(n); print fs('a').read()");
        assertThat(heard).isEmpty();
    }

    @Test
    void anUnannouncedWaitIsHeardOnlyIfItIsAnnouncedInTime() {
        Deadline deadline = deadline();
        deadline.beginUnannouncedWait().close();
        deadline.announceWait();
        assertThat(heard).isEmpty();
        try (Deadline.Wait ignored = deadline.beginUnannouncedWait()) {
            deadline.announceWait();
            deadline.sleep(1);
            assertThat(heard).containsExactly("<");
        }
        assertThat(heard).containsExactly("<", ">");
    }

    @Test
    void aQuickQueryThatTurnsSlowIsAnnounced() throws IOException {
        isListening = () -> Files.exists(folder.resolve("warm"));
        run("""
                file = db.open('sqlite:quick.db')
                count = 'with recursive n(i) as (select 1 union all select i + 1 from n where i < ?) select count(*) from n'
                for 2000 { file.value(count, 1) }
                fs('warm').write('')
                file.value(count, 3000000)""");
        assertThat(heard).containsExactly("<", ">");
    }

    @Test
    void nestedWaitsCountAsOne() {
        Deadline deadline = deadline();
        try (Deadline.Wait ignored = deadline.beginWait()) {
            deadline.sleep(1);
            assertThat(heard).containsExactly("<");
        }
        assertThat(heard).containsExactly("<", ">");
    }

    private void run(String source) throws IOException {
        Path main = Files.writeString(folder.resolve("main.bt"), source);
        Files.writeString(folder.resolve("worker.bt"), "pub fn slow() { sleep(300) }");
        Embedding engine = new Embedding();
        PrintStream console = new PrintStream(OutputStream.nullOutputStream());
        try (ScriptRuntime runtime =
                        engine.start(engine.settings(Map.of(), Map.of()), System.getenv(), List.of(), console);
                ScriptRun run = runtime.newRun(RunPlan.buffered(Project.unconfined(folder), deadline()))) {
            Outcome outcome = CompletableFuture.supplyAsync(
                            () -> run.attempt(
                                    () -> run.files().runEntry(run.files().load(main), main)),
                            work -> runtime.newThread("script", work).start())
                    .join();
            assertThat(
                            outcome instanceof Outcome.Failed failed
                                    ? Embedding.diagnose(failed.cause()).text()
                                    : "")
                    .isEmpty();
        }
    }

    private void hear(String event) {
        if (isListening.getAsBoolean()) {
            heard.add(event);
        }
    }

    private Deadline deadline() {
        return Deadline.after(60_000, new WaitListener() {
            @Override
            public void waitBegan() {
                hear("<");
            }

            @Override
            public void waitEnded() {
                hear(">");
            }
        });
    }
}
